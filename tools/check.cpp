#include "commands.hpp"
#include "scenes.hpp"
#include "survey.hpp"
#include "terminal.hpp"

#include "assets/loaders.hpp"
#include "core/format.hpp"
#include "formats/catalog.hpp"
#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "formats/document/unicode.hpp"
#include "formats/po/po.hpp"
#include "formats/sound/decoder.hpp"
#include "particles/from_file.hpp"
#include "platform/files.hpp"

#include <puck/app/app.hpp>
#include <puck/scene/sprite.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace puck::tool {
namespace {

using formats::FileKind;

class Checker {
public:
    explicit Checker(const std::string& root) : root_{std::filesystem::absolute(root).string()} {}

    /// Gathers the files at or below a path, in order, but for hidden ones.
    void gather(const std::string& path) {
        std::error_code error;
        if (!std::filesystem::is_directory(path, error)) {
            files_.push_back(path);
            return;
        }
        if (!folders_.insert(platform::canonical_path(path)).second) return;  // a link has led back
        if (const std::filesystem::directory_iterator readable{path, error}; error) report({path, "", error.message()});
        for (const std::string& name : assets::names_in(path)) {
            if (name != "__MACOSX") gather((std::filesystem::path{path} / name).string());
        }
    }

    /// Returns the number of problems.
    std::size_t run() {
        std::size_t checked = 0;
        for (std::size_t index = 0; index < files_.size(); ++index) {
            print_line(stderr, format_text("[{}/{}] {}", index + 1, files_.size(), files_[index]));
            try {
                if (!load(files_[index])) {
                    print_line(stdout, format_text("{}: passed over, as it is nothing that Puck reads", files_[index]));
                    continue;
                }
            } catch (const FileError& error) {
                report(error);
            } catch (const std::exception& error) {
                report({files_[index], "", error.what()});
            }
            ++checked;
        }
        const auto counted = [](std::size_t count, const char* noun) {
            return format_text("{} {}{}", count, noun, count == 1 ? "" : "s");
        };
        print_line(stdout, format_text("{} checked, {} passed over, {}", counted(checked, "file"),
                                       files_.size() - checked, counted(problems_.size(), "problem")));
        return problems_.size();
    }

private:
    /// A damaged image is one problem, however many files use it.
    void report(const FileError& error) {
        const std::string key = platform::canonical_path(error.file()) + error.place() + error.cause();
        if (problems_.insert(key).second) print_line(stdout, error.what());
    }

    /// A README may well start as XML or JSON does, so only a descriptor's extension makes that a problem.
    static FileKind kind_if_asset(const std::string& path) {
        try {
            return kind_of_file(path);
        } catch (const FileError&) {
            const auto is_used = [&](std::string_view extension) { return assets::has_extension(path, extension); };
            const bool is_asset = std::ranges::any_of(descriptor_extensions, is_used) ||
                                  std::ranges::any_of(assets::image_kind.extensions, is_used) ||
                                  std::ranges::any_of(assets::sound_kind.extensions, is_used) ||
                                  std::ranges::any_of(assets::font_kind.extensions, is_used);
            if (is_asset) throw;
            return FileKind::unknown;
        }
    }

    /// False for a file that is none of Puck's business.
    bool load(const std::string& path) {
        const std::string folded = formats::fold_case(std::filesystem::absolute(path).generic_string());
        if (folded.ends_with("/contents.json") && folded.find(".xcassets/") != std::string::npos) {
            load_catalog_folder(path);
            return true;
        }
        if (assets::has_extension(path, "glsl") || assets::has_extension(path, "frag") ||
            assets::has_extension(path, "fsh")) {
            compile_shader(path);
            return true;
        }
        if (assets::has_extension(path, "po")) {
            for (const FileError& warning : formats::parse_po(platform::read_file(path), path).warnings) {
                report(warning);
            }
            return true;
        }
        const FileKind kind = kind_if_asset(path);
        if (kind == FileKind::unknown) {
            // Nothing is left of a descriptor that is empty or is not even text.
            const auto is_used = [&](std::string_view extension) { return assets::has_extension(path, extension); };
            if (std::ranges::any_of(descriptor_extensions, is_used)) formats::read_document(path);
            return false;
        }
        if (kind == FileKind::level && formats::detect_file_kind(path) == kind) return true;  // its project reads it
        const Survey found = survey({.file = path, .roots = {root_}});
        for (const FileError& warning : found.warnings) {
            report(warning);
        }
        if (found.warnings.empty()) load_as_a_game_does(path, kind);
        return true;
    }

    void load_catalog_folder(const std::string& path) {
        for (const formats::CatalogFile& file : formats::read_catalog_folder(path).files) {
            if (file.path.empty()) report({path, file.place, formats::excerpt(file.name) + " was not found"});
        }
        const std::string folder = std::filesystem::absolute(path).parent_path().string();
        if (assets::has_extension(folder, "imageset")) assets::files_of_set(folder, assets::image_kind);
    }

    static void compile_shader(const std::string& path) {
        App app{{.size = {8, 8}, .headless = true}};
        app.start()->add<Sprite>(colors::white, Vec2{8, 8})->set_shader(Shader{platform::read_file(path), path});
        app.render();
    }

    void load_as_a_game_does(const std::string& path, FileKind kind) const {
        if (kind == FileKind::sheet) {
            std::vector<std::string> images;
            assets::load_sheet(std::vector<assets::FoundFile>{{path}}, {}, images);
        } else if (kind == FileKind::emitter) {
            particles::options_from_file(assets::load_emitter(path));
        } else if (kind == FileKind::scene) {
            try_scene({.file = path, .roots = {root_}});
        } else if (kind == FileKind::sound) {
            const auto bytes = std::make_shared<const std::string>(platform::read_file(path));
            const auto decoder = formats::open_sound({path, bytes, assets::aac_module});
            std::vector<float> samples(std::size_t{4096} * decoder->info().channels);
            while (decoder->read(samples) > 0) {
            }
        }
    }

    static constexpr std::string_view descriptor_extensions[] = {"json", "xml", "atlas", "plist", "sks",
                                                                 "pex",  "tmx", "tmj",   "tsx",   "tsj",
                                                                 "tx",   "tj",  "ldtk",  "ldtkl", "world"};

    std::string root_;
    std::vector<std::string> files_;
    std::set<std::string> folders_;
    std::set<std::string> problems_;
};

}  // namespace

int check(const std::string& folder) {
    if (std::error_code error; !std::filesystem::exists(folder, error)) throw FileError{folder, "", "no such folder"};
    Checker checker{folder};
    checker.gather(folder);
    return checker.run() == 0 ? 0 : 1;
}

}  // namespace puck::tool
