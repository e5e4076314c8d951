#include "scenes.hpp"

#include "terminal.hpp"

#include "assets/bundles.hpp"
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "spritekit/linker.hpp"

#include <puck/app/app.hpp>
#include <puck/particles/emitter.hpp>
#include <puck/scene/camera.hpp>
#include <puck/scene/sprite.hpp>
#include <puck/spritekit/scene_file.hpp>

#include <algorithm>
#include <cmath>

namespace puck::tool {
namespace {

namespace sks = formats::sks;

constexpr int farthest_project_folder = 4;
constexpr float largest_scene_picture = 4096;
constexpr Seconds latest_scene_time{600};

std::string whole_path_of(const Subject& subject) {
    return platform::normal_path(platform::absolute_path(subject.file));
}

void for_each_node(const sks::Node& node, const std::function<void(const sks::Node&)>& visit) {
    visit(node);
    for (const sks::Node& child : node.children) {
        for_each_node(child, visit);
    }
}

/// Null unless the file's root is a scene.
const sks::Scene* scene_in(const sks::File& file) {
    return file.root ? std::get_if<sks::Scene>(&file.root->content) : nullptr;
}

AppOptions headless_for(const Subject& subject) {
    AppOptions options;
    options.headless = true;
    options.assets = assets_folder_of(subject);
    return options;
}

void survey_nodes(const sks::Node& root, Survey& survey) {
    std::int64_t count = 0;
    std::set<std::string> names;
    std::set<std::string> classes;
    for_each_node(root, [&](const sks::Node& node) {
        ++count;
        if (!node.name.empty()) names.insert(node.name);
        if (!node.custom_class.empty()) classes.insert(node.custom_class);
    });
    if (const auto* scene = std::get_if<sks::Scene>(&root.content)) {
        survey.facts.emplace_back("width", double{scene->size.x});
        survey.facts.emplace_back("height", double{scene->size.y});
    }
    survey.facts.emplace_back("nodes", count);
    survey.facts.emplace_back("node_names", std::vector(names.begin(), names.end()));
    survey.facts.emplace_back("custom_classes", std::vector(classes.begin(), classes.end()));
}

}  // namespace

std::string assets_folder_of(const Subject& subject) {
    if (!subject.roots.empty() && platform::is_folder(subject.roots.front())) return subject.roots.front();
    std::string folder{platform::folder_of(whole_path_of(subject))};
    std::string outermost_with_catalog = folder;
    for (int step = 0; step <= farthest_project_folder; ++step) {
        const std::vector<std::string> names = assets::names_in(folder);
        const auto holds = [&](std::string_view extension) {
            return std::ranges::any_of(names,
                                       [&](const std::string& name) { return assets::has_extension(name, extension); });
        };
        if (holds("xcodeproj") || folder.ends_with("assets")) return folder;
        if (holds("xcassets")) outermost_with_catalog = folder;
        folder = std::string{platform::folder_of(folder)};
    }
    return outermost_with_catalog;
}

void survey_scene(const Subject& subject, Survey& survey) {
    const sks::File file = sks::read_sks(subject.file);
    Assets assets{assets_folder_of(subject)};
    const spritekit::Linked linked = spritekit::link_file(assets, whole_path_of(subject));
    std::vector<std::string> names;
    if (file.root) {
        survey_nodes(linked.root, survey);
    } else if (file.tile_sets.empty()) {
        std::ranges::transform(file.actions, std::back_inserter(names), [](const auto& entry) { return entry.first; });
        survey.facts.emplace_back("actions", names);
    } else {
        std::ranges::transform(file.tile_sets, std::back_inserter(names), &sks::TileSet::name);
        survey.facts.emplace_back("tile_sets", names);
    }
    survey.facts.emplace_back("refers_to", std::vector(linked.files.begin() + 1, linked.files.end()));
    std::vector<std::string> omissions;
    std::ranges::transform(linked.omissions, std::back_inserter(omissions), &FileError::cause);
    survey.facts.emplace_back("left_out", omissions);
    survey.warnings = linked.problems;
}

void try_scene(const Subject& subject) {
    const sks::File file = sks::read_sks(subject.file);
    App app{headless_for(subject)};
    if (file.root) load_node(*app.start(), whole_path_of(subject));
    for (const auto& [name, action] : file.actions) {
        load_action(app.assets(), name);
    }
}

void add_scene(Node& parent, const Subject& subject) {
    const sks::File file = sks::read_sks(subject.file);
    if (const sks::Scene* scene = scene_in(file)) {
        const Ref<Sprite> ground = parent.add<Sprite>(scene->background, scene->size);
        ground->set_anchor(scene->anchor);
        ground->set_z(-1e6);
        parent.scene().physics().set_gravity(scene->gravity);
    }
    load_node(parent, whole_path_of(subject));
}

Image draw_scene(const Subject& subject, std::optional<Seconds> time) {
    if (time > latest_scene_time) fail("--at is at most {} s for a scene", latest_scene_time.count());
    const sks::File file = sks::read_sks(subject.file);
    App app{headless_for(subject)};
    const Ref<Scene> scene = app.start();
    if (scene_in(file) != nullptr && !subject.is_whole) {
        load_scene(*scene, whole_path_of(subject));
        if (!scene->visible_rect().expanded(1).contains(scene->accumulated_bounds())) {
            print_line(stderr, "puck: some of the scene lies outside its screen; --whole draws all of it");
        }
    } else {
        scene->set_background(scene_in(file) != nullptr ? scene_in(file)->background : colors::clear);
        const Ref<Node> content = scene->add();
        add_scene(*content, subject);
        const Rect box = content->accumulated_bounds();
        scene->set_size({std::max(std::round(box.width()), 1.0f), std::max(std::round(box.height()), 1.0f)});
        scene->camera().teleport(box.center());
    }
    const Vec2 size =
        scene->size() * std::min(1.0f, largest_scene_picture / std::max(scene->size().x, scene->size().y));
    app.resize({std::max(std::round(size.x), 1.0f), std::max(std::round(size.y), 1.0f)});
    scene->set_scale_mode(ScaleMode::fill);
    for (const Ref<Emitter>& emitter : time ? std::vector<Ref<Emitter>>{} : scene->find_all<Emitter>()) {
        emitter->advance(emitter->options().lifetime.mean);
    }
    for (auto ticks = std::lround(time.value_or(Seconds{}) / scene->director().tick_duration()); ticks > 0; --ticks) {
        app.tick();
    }
    scene->set_paused(true);
    app.tick();
    return app.screenshot();
}

SceneText text_of_scene(const std::string& path) {
    sks::File file;
    try {
        file = sks::read_sks(path);
    } catch (const FileError&) {
        return {};
    }
    SceneText text;
    for_each_node(file.root.value_or(sks::Node{}), [&](const sks::Node& node) {
        const auto* label = std::get_if<sks::Label>(&node.content);
        if (label == nullptr) return;
        const spritekit::FontName font = spritekit::parse_font_name(label->font);
        text.words += label->text + '\n';
        text.families.insert(font.families.begin(), font.families.end());
        text.families.insert(font.stand_in);
    });
    text.families.erase("");
    return text;
}

}  // namespace puck::tool
