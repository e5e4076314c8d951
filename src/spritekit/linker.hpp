#pragma once

// From one file to all that it needs: other scenes, named actions, tile sets, images, fonts and sounds.

#include "formats/file_name.hpp"
#include "formats/sks/sks.hpp"

#include <puck/assets/assets.hpp>
#include <puck/text/font.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace puck::spritekit {

namespace sks = formats::sks;

/// Takes the place of the name of a texture that cannot be loaded.
inline constexpr std::string_view missing_texture = "?";

struct Linked {
    /// A reference has its file's nodes as children, a named action has its action as its part, and a tile map has its
    /// set. Textures and sounds have the names that Assets knows them by; a missing sound has none.
    sks::Node root{};
    /// False for a file of actions or tile sets.
    bool has_nodes = true;
    /// By PostScript name.
    std::map<std::string, Font> fonts{};
    /// The .sks files that it was made from.
    std::vector<std::string> files{};
    /// What is missing or damaged, each once.
    std::vector<FileError> problems{};
    /// What Puck has no equal for, each kind once in a file.
    std::vector<FileError> omissions{};
};

/// `name` is an asset's, a bare name or an absolute path. Throws FileError.
Linked link_file(Assets& assets, std::string_view name);
/// The root has the one action. Throws FileError.
Linked link_action(Assets& assets, std::string_view name);

/// What a PostScript name such as "HelveticaNeue-BoldItalic" says.
struct FontName {
    /// The ways in which its family may be spelt: "HelveticaNeue" and "Helvetica Neue".
    std::vector<std::string> families{};
    FontStyle style{};
    /// The nearest of Puck's own: "sans-serif", "serif" or "monospace".
    std::string stand_in{};
};

FontName parse_font_name(std::string_view name);

/// The loose files at any depth of some folders. Xcode copies them all into one, so its files know them by bare names.
class FileIndex {
public:
    explicit FileIndex(const std::vector<std::string>& folders);

    /// The asset's name for a file of this kind: the one beside `user`, or else the least deep. Empty if there is none.
    std::string find(std::string_view name, const formats::AssetKind& kind, std::string_view user = {}) const;
    /// The paths of all with an extension, the least deep first.
    std::vector<std::string> with_extension(std::string_view extension) const;

private:
    std::vector<std::string> paths_;
    /// Indices of paths_, under the folded part of the name before its first dot, "@" or "~".
    std::multimap<std::string, std::size_t> by_start_;
};

}  // namespace puck::spritekit
