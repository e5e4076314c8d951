#include "commands.hpp"
#include "pack_folder.hpp"
#include "pack_images.hpp"
#include "pack_projects.hpp"
#include "pack_sound.hpp"
#include "survey.hpp"
#include "terminal.hpp"

#include "assets/bundles.hpp"
#include "core/format.hpp"
#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "formats/image_codec.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

namespace puck::tool {
namespace {

/// Whether `path` is `folder` or below it, wherever links lead. Neither need exist.
bool lies_within(const std::string& path, const std::string& folder) {
    const auto real = [](const std::string& name) {
        return (std::filesystem::weakly_canonical(std::filesystem::absolute(name)) / "").generic_string();
    };
    return real(path).starts_with(real(folder));
}

/// What editors and file managers leave about, besides hidden files.
bool is_litter(std::string_view name) {
    return name.ends_with('~') || (name.starts_with('#') && name.ends_with('#')) || name == "__MACOSX" ||
           formats::same_ignoring_case(name, "Thumbs.db") || formats::same_ignoring_case(name, "desktop.ini");
}

/// A layer says so, and an emitter's image starts with zstd's mark, as it is or in base64.
bool holds_zstd(const formats::Value& value) {
    using formats::ValueKind;
    const std::string_view data = formats::trim_space(value.raw());
    if (value.is("zstd") || data.starts_with("\x28\xB5\x2F\xFD") || data.starts_with("KLUv/")) return true;
    const ValueKind kind = value.kind();
    const bool has_members = kind == ValueKind::list || kind == ValueKind::dictionary || kind == ValueKind::element;
    return has_members && std::ranges::any_of(value.members(), holds_zstd);
}

class Packer {
public:
    explicit Packer(const PackOptions& options) : options_{options} {}

    /// Returns whether every file could be packed.
    bool run() {
        gather(options_.assets, "");
        PackFolder folder{options_.output};
        bool is_whole = true;
        for (const std::string& name : names_) {
            try {
                pack_file(folder, name, options_.assets + '/' + name);
            } catch (const FileError& error) {
                print_line(stderr, format_text("puck: {}", error.what()));
                is_whole = false;
            }
        }
        if (!is_whole) return false;
        pack_tiled_projects(folder, options_.assets, tiled_files_);
        pack_fonts(folder, options_.assets, names_, options_.fonts);
        folder.remove_stale();
        if (!options_.uses.empty()) write_uses();
        return true;
    }

private:
    /// Lists the files below a folder, in order, through any links. `prefix` is its name among the assets.
    void gather(const std::string& folder, const std::string& prefix) {
        if (!open_folders_.insert(platform::canonical_path(folder)).second) {
            throw FileError{folder, "", "this link leads back to a folder that holds it"};
        }
        std::error_code error;
        if (const std::filesystem::directory_iterator readable{folder, error}; error) {
            throw FileError{folder, "", "cannot be read: " + error.message()};
        }
        for (const std::string& name : assets::names_in(folder)) {
            if (is_litter(name)) continue;
            const std::string path = format_text("{}/{}", folder, name);
            const bool is_folder = std::filesystem::is_directory(path, error);
            if (std::filesystem::is_symlink(path)) {
                if (error) throw FileError{path, "", "this link leads nowhere: " + error.message()};
                if (lies_within(path, options_.output) || lies_within(options_.output, path)) {
                    throw FileError{path, "", "this link leads to the output folder, " + options_.output};
                }
            }
            if (is_folder) {
                gather(path, prefix + name + '/');
            } else {
                names_.push_back(prefix + name);
            }
        }
        open_folders_.erase(platform::canonical_path(folder));
    }

    void pack_file(PackFolder& folder, const std::string& name, const std::string& source) {
        const auto format = formats::detect_image_format(platform::read_file_start(source, formats::image_mark_reach));
        if (format == formats::ImageFormat::tiff) return pack_tiff(folder, name, source);
        if (format == formats::ImageFormat::svg) pack_svg_drawings(folder, name, source, options_.fonts.for_web);
        if (format == formats::ImageFormat::webp) uses_.insert("webp");
        if (format == formats::ImageFormat::aseprite) uses_.insert("aseprite");
        if (format == formats::ImageFormat::gif) uses_.insert("sheet");
        if (const auto decoder = format ? std::nullopt : pack_sound(folder, name, source)) {
            if (!decoder->empty()) uses_.emplace(*decoder);
            return;
        }
        if (options_.fonts.for_web && pack_woff2(folder, name, source)) return;
        if (!format) pack_contents(folder, name, source);
        folder.copy(name, source);
    }

    /// Sees to the images of a descriptor.
    void pack_contents(PackFolder& folder, const std::string& name, const std::string& source) {
        for (const formats::ImageRef& image : look_inside(source)) {
            if (!image.path.empty()) warn_if_outside(source, image.path);
            const auto format = formats::detect_image_format(image.embedded);
            if (!format || image.holder != source) continue;  // a tileset's own file has its turn
            if (format == formats::ImageFormat::webp) uses_.insert("webp");
            if (!formats::needs_image_plugin(*format)) continue;
            try {
                pack_embedded_image(folder, name, image);
            } catch (const FileError& error) {
                // A damaged one is as damaged for the developer, whose game goes on without it.
                if (!formats::has_image_plugin()) throw;
                print_line(stderr, format_text("puck: warning: {}", error.what()));
            }
        }
    }

    void warn_if_outside(const std::string& descriptor, const std::string& image) const {
        const auto spelled = [](const std::string& path) {
            return platform::normal_path(platform::absolute_path(path));
        };
        if (spelled(image).starts_with(spelled(options_.assets) + '/')) return;
        print_line(stderr, format_text("puck: warning: {}: players will lack {}, which is outside the assets folder",
                                       descriptor, image));
    }

    /// A file that Puck cannot read may be the game's own, so it is only copied.
    std::vector<formats::ImageRef> look_inside(const std::string& source) {
        using formats::FileKind;
        FileKind kind = FileKind::unknown;
        try {
            kind = formats::detect_file_kind(source);
            constexpr std::array with_images{FileKind::map, FileKind::world, FileKind::tileset, FileKind::sheet,
                                             FileKind::emitter};
            if (std::ranges::find(with_images, kind) == with_images.end()) return {};
            if (kind == FileKind::sheet) uses_.insert("sheet");
            if (holds_zstd(formats::read_document(source).root())) uses_.insert("zstd");
            std::vector<formats::ImageRef> images = images_used_by(source);
            if (kind == FileKind::map || kind == FileKind::tileset) tiled_files_.push_back(source);
            return images;
        } catch (const FileError& error) {
            if (kind != FileKind::unknown) print_line(stderr, format_text("puck: warning: {}", error.what()));
            return {};
        }
    }

    /// A build links again whenever the file's time changes.
    void write_uses() const {
        std::string lines;
        for (const std::string& word : uses_) {
            lines += word + '\n';
        }
        if (std::filesystem::exists(options_.uses) && platform::read_file(options_.uses) == lines) return;
        platform::write_file(options_.uses, lines);
    }

    const PackOptions& options_;
    std::vector<std::string> names_;
    /// The maps and tilesets.
    std::vector<std::string> tiled_files_;
    std::set<std::string> open_folders_;
    std::set<std::string> uses_;
};

}  // namespace

int pack(const PackOptions& options) {
    if (!std::filesystem::is_directory(options.assets)) throw FileError{options.assets, "", "no such folder"};
    if (options.output.empty()) fail("the output folder has no name");
    for (const std::string& written : {options.output, options.uses}) {
        if (written.empty() || !lies_within(written, options.assets)) continue;
        throw FileError{written, "", "is inside the assets folder, which packing never changes"};
    }
    if (lies_within(options.assets, options.output)) throw FileError{options.output, "", "holds the assets folder"};
    return Packer{options}.run() ? 0 : 1;
}

}  // namespace puck::tool
