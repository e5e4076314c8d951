#pragma once

#include <puck/assets/preload.hpp>
#include <puck/assets/sprite_sheet.hpp>
#include <puck/audio/sound.hpp>
#include <puck/formats/json_value.hpp>
#include <puck/gfx/shader.hpp>
#include <puck/gfx/texture.hpp>
#include <puck/text/font.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
struct AssetsAccess;
}

/// A game's files, by name. Each App has one, and one thread uses it at a time.
///
/// A name is a path below the assets folder, such as "enemies/bat". The extension may be left out, `\` is as good as
/// `/`, and the letter case matters only between files that differ in nothing else. What lies in an Xcode catalog or
/// ".atlas" folder is known by its bare name. Everything is loaded on first use and then kept, until a scene ends while
/// nothing holds it: asking again costs one hash lookup. A file that is damaged or missing throws FileError; for a
/// missing one it names the places searched and the nearest match.
class Assets {
public:
    /// An absolute `folder` is used as it is. A relative one is looked for beside the program, and then in the working
    /// directory of this moment. With none, "<program>_assets", "assets" and "../share/<program>/assets" are looked
    /// for beside the program.
    explicit Assets(std::string_view folder = {});
    ~Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// PNG, JPEG, WebP, SVG, GIF, BMP, TIFF, TGA or Aseprite, preferred in that order. "star@2x" and "star@3x" are
    /// versions of "star" with the same size in points. They, like an SVG, are drawn at the density that suits the
    /// display. Unless there is such a file, "hero/run1" is the frame "run1" of the sheet "hero".
    Texture texture(std::string_view name);
    /// A Cocos, TexturePacker, PixiJS, Aseprite, Starling, Kenney or libGDX sheet with its "@2x" versions, an ".atlas"
    /// folder, or else an Aseprite file or a GIF.
    /// `image` names a picture to use in place of the one that the sheet names.
    SpriteSheet sheet(std::string_view name, std::string_view image = {});
    /// WAV, Ogg, Opus, FLAC, MP3, CAF, m4a or AIFF, decoded into memory, which is the cheapest to play.
    Sound sound(std::string_view name);
    /// As sound(), but decoded while it plays, which saves memory and loading time.
    Sound music(std::string_view name);
    /// A TrueType, OpenType, WOFF or BMFont file among the assets, or else the installed family of that name. A name
    /// with a folder or an extension must be a file.
    Font font(std::string_view name);
    /// A ".glsl", ".frag", ".fsh" or ".fs" file. Each call gives a Shader with uniforms of its own, so keep the result.
    Shader shader(std::string_view name);

    /// The absolute path of any file.
    std::string path(std::string_view name);
    /// The bytes of any file.
    std::string read(std::string_view name);
    /// A text file as UTF-8, with "\n" for its line ends and no byte order mark, however it was saved.
    std::string text(std::string_view name);
    /// A JSON file, which is parsed at each call, so keep the result.
    JsonValue json(std::string_view name);
    /// Whether there is a file, a frame, or something added, of that name. A miss looks at the disk every time.
    bool has(std::string_view name);

    /// From now on, texture() gives `texture` for exactly this name, whatever the files are. It is never released.
    /// Throws Error for an empty name or no texture.
    void add_texture(std::string_view name, Texture texture);
    /// The same for sheet(), and so for the names of its frames.
    void add_sheet(std::string_view name, SpriteSheet sheet);

    /// Starts loading on another thread. What it loads is kept at least until it is first asked for, and asking early
    /// only loads it at once. Throws FileError, and starts nothing, if a name stands for no file.
    Preload preload(const PreloadList& list);

    /// Forgets the files that nothing else holds, and returns how many. They load again when asked for.
    int release_unused();

    /// The places that are searched, in order, whether or not they exist.
    std::vector<std::string> folders() const;

private:
    friend struct detail::AssetsAccess;
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck
