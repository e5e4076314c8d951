#include "spritekit/linker.hpp"

#include "assets/loaders.hpp"
#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/limits.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "text/font_library.hpp"

#include <algorithm>
#include <set>

namespace puck::spritekit {
namespace {

using formats::excerpt;

constexpr std::string_view sks_extensions[] = {"sks"};
constexpr formats::AssetKind sks_kind{.noun = "scene", .extensions = sks_extensions};

std::string path_of_scene(Assets& assets, std::string_view name) {
    std::string path = platform::with_forward_slashes(name);
    if (platform::is_absolute(path) && platform::is_file(path)) return path;
    if (!assets::has_extension(path, "sks")) path += ".sks";
    const std::string found = assets.has(path) ? "" : FileIndex{assets.folders()}.find(path, sks_kind);
    return found.empty() ? assets.path(path) : found;
}

std::vector<std::string> with_folder_of(std::vector<std::string> folders, const std::string& file) {
    if (!file.empty()) folders.emplace_back(platform::folder_of(file));
    return folders;
}

class Linker {
public:
    Linker(Assets& assets, const std::string& first_file)
        : assets_{assets}, index_{with_folder_of(assets.folders(), first_file)} {}

    Linked of_file(const std::string& path) {
        const sks::File& file = use(path);
        linked_.has_nodes = file.root.has_value();
        linked_.root = file.root.value_or(sks::Node{.file = path});
        for (const auto& [name, named] : file.actions) {
            linked_.root.actions.emplace_back(name, named.action);
        }
        for (const sks::TileSet& set : file.tile_sets) {
            linked_.root.children.push_back({.file = path, .content = sks::TileMap{.set = set}});
        }
        open_files_.push_back(platform::canonical_path(path));
        link(linked_.root, 0);
        return std::move(linked_);
    }

    Linked of_action(const std::string& name) {
        const std::string path = file_with_action(name);
        if (path.empty() && !linked_.problems.empty()) throw FileError{linked_.problems.front()};
        if (path.empty()) throw FileError{name, "", "no .sks file among the assets has an action of this name"};
        linked_.root = {.file = path, .actions = {{"", {.kind = sks::ActionKind::named, .name = name}}}};
        link(linked_.root, 0);
        return std::move(linked_);
    }

private:
    const sks::File& read(const std::string& path) {
        auto known = files_.find(path);
        if (known == files_.end()) known = files_.emplace(path, sks::read_sks(path)).first;
        return known->second;
    }

    const sks::File& use(const std::string& path) {
        const sks::File& file = read(path);
        if (std::ranges::find(linked_.files, path) == linked_.files.end()) {
            linked_.files.push_back(path);
            linked_.omissions.insert(linked_.omissions.end(), file.omissions.begin(), file.omissions.end());
        }
        return file;
    }

    void report(std::vector<FileError>& list, const FileError& error) {
        if (reported_.insert(error.file() + error.cause()).second) list.push_back(error);
    }

    void report_missing(const sks::Node& user, std::string_view noun, std::string_view name) {
        report(linked_.problems, {user.file, user.place, format_text("the {} {} was not found", noun, excerpt(name))});
    }

    void weigh(const sks::Node& user, std::size_t values, int depth) {
        namespace limits = formats::limits;
        weight_ += values;
        if (depth > limits::nesting_depth) {
            throw FileError{user.file, user.place,
                            format_text("references are nested deeper than the limit of {}", limits::nesting_depth)};
        }
        if (weight_ > limits::linked_scene_values) {
            throw FileError{user.file, user.place,
                            format_text("with what it refers to, the scene has more values than the limit of {}",
                                        limits::linked_scene_values)};
        }
    }

    /// The files that have objects of a class. SpriteKit too looks through all of them for a name.
    const std::vector<std::string>& files_with(const std::string& class_name) {
        const auto [known, is_new] = files_by_class_.try_emplace(class_name);
        for (const std::string& path : is_new ? index_.with_extension("sks") : std::vector<std::string>{}) {
            try {
                if (platform::read_file(path, formats::limits::descriptor_bytes).find(class_name) == std::string::npos)
                    continue;
                read(path);
                known->second.push_back(path);
            } catch (const FileError& error) {
                report(linked_.problems, error);
            }
        }
        return known->second;
    }

    std::string file_with_action(const std::string& name) {
        for (const std::string& path : files_with("SKActionTable")) {
            if (read(path).actions.contains(name)) return path;
        }
        return {};
    }

    void link(sks::Node& node, int depth) {
        if (auto* reference = std::get_if<sks::Reference>(&node.content)) {
            link_children(node, depth);
            link_reference(node, reference->file, depth);
        } else {
            std::visit([&](auto& content) { link_content(node, content); }, node.content);
            link_children(node, depth);
        }
        for (auto& [key, action] : node.actions) {
            link(node, action, 0);
        }
    }

    void link_children(sks::Node& node, int depth) {
        for (sks::Node& child : node.children) {
            weigh(child, 0, depth + 1);
            link(child, depth + 1);
        }
    }

    void link_reference(sks::Node& node, const std::string& name, int depth) {
        if (name.empty()) return;
        const std::string path = index_.find(name, sks_kind, node.file);
        if (path.empty()) return report_missing(node, "file", name);
        const std::string canonical = platform::canonical_path(path);
        if (std::ranges::find(open_files_, canonical) != open_files_.end()) {
            throw FileError{node.file, node.place, format_text("the reference to {} leads in a circle", excerpt(name))};
        }
        const sks::File& file = use(path);
        if (!file.root) throw FileError{node.file, node.place, excerpt(name) + " has no nodes to refer to"};
        weigh(node, file.weight, depth + 1);
        sks::Node root = *file.root;
        open_files_.push_back(canonical);
        link(root, depth + 1);
        open_files_.pop_back();
        if (std::holds_alternative<sks::Scene>(root.content)) {
            std::ranges::move(root.children, std::back_inserter(node.children));
        } else {
            node.children.push_back(std::move(root));
        }
    }

    void link(const sks::Node& user, sks::Action& action, int depth) {
        weigh(user, 0, depth);
        for (sks::TextureName& texture : action.textures) {
            link(user, texture);
        }
        if (action.kind == sks::ActionKind::play_sound) link_sound(user, action.name);
        if (action.kind == sks::ActionKind::named) return link_named(user, action, depth);
        for (sks::Action& part : action.parts) {
            link(user, part, depth + 1);
        }
    }

    void link_named(const sks::Node& user, sks::Action& action, int depth) {
        const std::string path = file_with_action(action.name);
        if (path.empty()) return report_missing(user, "action", action.name);
        if (!open_actions_.insert(action.name).second) {
            throw FileError{path, "", format_text("the action {} contains itself", excerpt(action.name))};
        }
        const sks::NamedAction& named = use(path).actions.at(action.name);
        weigh(user, named.weight, depth);
        action.parts = {named.action};
        link(user, action.parts.front(), depth + 1);
        open_actions_.erase(action.name);
    }

    void link(const sks::Node& user, sks::TextureName& texture) {
        if (texture.name.empty()) return;
        const std::string loose = index_.find(texture.name, assets::image_kind, user.file);
        const auto [known, is_new] = is_loadable_.try_emplace(loose.empty() ? texture.name : loose, false);
        try {
            if (is_new) known->second = static_cast<bool>(assets_.texture(known->first));
        } catch (const FileError& error) {
            // A missing asset's error has its name in place of a file.
            error.file() == known->first ? report_missing(user, "image", texture.name)
                                         : report(linked_.problems, error);
        }
        texture.name = known->second ? known->first : missing_texture;
    }

    void link_sound(const sks::Node& user, std::string& name) {
        if (name.empty()) return;
        std::string found = index_.find(name, assets::sound_kind, user.file);
        if (found.empty() && assets_.has(name)) found = name;
        if (found.empty()) report_missing(user, "sound", name);
        name = found;
    }

    Font find_font(const sks::Node& user, const std::string& name) {
        const FontName parts = parse_font_name(name);
        if (const std::string file = index_.find(name, assets::font_kind); !file.empty()) return assets_.font(file);
        for (const std::string& family : parts.families) {
            const std::string file = index_.find(family, assets::font_kind);
            if (!file.empty()) return assets_.font(file).with_style(parts.style);
            if (!text::FontLibrary::shared().family(family).members.empty())
                return Font::from_family(family, parts.style);
        }
        report(linked_.omissions, {user.file, user.place,
                                   format_text("the font {} is not among the assets or installed, so {} stands in",
                                               excerpt(name), parts.stand_in)});
        return Font::from_family(parts.stand_in, parts.style);
    }

    void link_content(const sks::Node& /*node*/, auto& /*names_nothing*/) {}

    void link_content(const sks::Node& node, sks::Sprite& sprite) {
        link(node, sprite.texture);
        link(node, sprite.normal_map);
    }

    void link_content(const sks::Node& node, sks::Shape& shape) {
        link(node, shape.fill_texture);
        link(node, shape.stroke_texture);
    }

    void link_content(const sks::Node& node, sks::Emitter& emitter) { link(node, emitter.texture); }
    void link_content(const sks::Node& node, sks::Audio& audio) { link_sound(node, audio.sound); }

    void link_content(const sks::Node& node, sks::Label& label) {
        if (linked_.fonts.contains(label.font)) return;
        linked_.fonts.emplace(label.font, label.font.empty() ? Font{} : find_font(node, label.font));
    }

    void link_content(const sks::Node& /*node*/, sks::Camera& camera) {
        if (open_files_.size() > 1) camera.is_current = false;
    }

    void link_content(const sks::Node& node, sks::TileMap& map) {
        if (!map.set_name.empty()) take_named_set(node, map);
        if (!map.set) {
            if (!map.set_name.empty()) report_missing(node, "tile set", map.set_name);
            return;
        }
        for (sks::TileDefinition& definition : map.set->definitions) {
            for (sks::TextureName& texture : definition.textures) {
                link(node, texture);
            }
        }
    }

    void take_named_set(const sks::Node& node, sks::TileMap& map) {
        for (const std::string& path : files_with("SKTileSet")) {
            const std::vector<sks::TileSet>& sets = read(path).tile_sets;
            const auto found = std::ranges::find(sets, map.set_name, &sks::TileSet::name);
            if (found == sets.end()) continue;
            weigh(node, use(path).weight, 0);
            map.set = *found;
            return;
        }
    }

    Assets& assets_;
    FileIndex index_;
    Linked linked_;
    std::map<std::string, sks::File> files_;
    std::map<std::string, std::vector<std::string>> files_by_class_;
    std::map<std::string, bool> is_loadable_;
    std::set<std::string> reported_;
    /// What is being linked, to notice circles.
    std::vector<std::string> open_files_;
    std::set<std::string> open_actions_;
    std::size_t weight_ = 0;
};

}  // namespace

Linked link_file(Assets& assets, std::string_view name) {
    const std::string path = path_of_scene(assets, name);
    return Linker{assets, path}.of_file(path);
}

Linked link_action(Assets& assets, std::string_view name) {
    return Linker{assets, {}}.of_action(std::string{name});
}

}  // namespace puck::spritekit
