#pragma once

#include <puck/audio/sound.hpp>
#include <puck/gfx/shader.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/text/font.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

/// A game's files, by name. Each App has one, and one thread uses it at a time.
///
/// A name is a path below the assets folder, such as "enemies/bat". The extension may be left out, `\` is as good as
/// `/`, and the letter case matters only between files that differ in nothing else. Everything is loaded on first use
/// and then kept: asking again costs one hash lookup. A file that is damaged or missing throws FileError; for a missing
/// one it names the places searched and the nearest match.
class Assets {
public:
    /// An absolute `folder` is used as it is. A relative one is looked for beside the program, and then in the working
    /// directory of this moment. With none, "<program>_assets", "assets" and "../share/<program>/assets" are looked
    /// for beside the program.
    explicit Assets(std::string_view folder = {});
    ~Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// PNG, JPEG, WebP, SVG, GIF, BMP or TIFF, preferred in that order. "star@2x" and "star@3x" are versions of "star"
    /// with the same size in points. They, like an SVG, are drawn at the density that suits the display.
    Texture texture(std::string_view name);
    /// WAV, Ogg, Opus, FLAC, MP3, CAF, m4a or AIFF, decoded into memory, which is the cheapest to play.
    Sound sound(std::string_view name);
    /// As sound(), but decoded while it plays, which saves memory and loading time.
    Sound music(std::string_view name);
    /// A font file among the assets, or else the installed family of that name. A name with a folder or an extension
    /// must be a file.
    Font font(std::string_view name);
    /// A ".glsl", ".frag", ".fsh" or ".fs" file. Each call gives a Shader with uniforms of its own, so keep the result.
    Shader shader(std::string_view name);

    /// The absolute path of any file.
    std::string path(std::string_view name);
    /// The bytes of any file.
    std::string read(std::string_view name);
    /// Whether there is a file, or an added texture, of that name. A miss looks at the disk every time.
    bool contains(std::string_view name);

    /// From now on, texture() gives `texture` for exactly this name, whatever the files are. It is never released.
    /// Throws Error for an empty name or no texture.
    void add_texture(std::string_view name, Texture texture);

    /// Forgets the files that nothing else holds, and returns how many. They load again when asked for.
    std::size_t release_unused();

    /// The places that are searched, in order, whether or not they exist.
    std::vector<std::string> folders() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck
