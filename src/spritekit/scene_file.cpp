#include <puck/spritekit/scene_file.hpp>

#include "assets/access.hpp"
#include "assets/library.hpp"
#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "platform/files.hpp"
#include "spritekit/layout.hpp"

#include <algorithm>

namespace puck {
namespace spritekit {
namespace {

const sks::Node* descendant_named(const sks::Node& node, std::string_view name) {
    const auto child = std::ranges::find(node.children, name, &sks::Node::name);
    if (child != node.children.end()) return &*child;
    for (const sks::Node& inner : node.children) {
        if (const sks::Node* found = descendant_named(inner, name)) return found;
    }
    return nullptr;
}

const sks::Node& part_of(const Linked& linked, std::string_view part) {
    if (!linked.has_nodes) throw FileError{linked.root.file, "", "this file has actions or tile sets, and no nodes"};
    const sks::Node* node = &linked.root;
    for (std::string_view rest = part; !rest.empty();) {
        const std::string_view step = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(rest.size(), step.size() + 1));
        if (!step.empty() && step != ".") node = descendant_named(*node, step);
        if (node == nullptr) throw FileError{linked.root.file, "", "it has no node " + formats::excerpt(part)};
    }
    return *node;
}

/// What an App knows of its .sks files and of the nodes that came from them.
class SceneFiles {
public:
    explicit SceneFiles(Assets& assets) : assets_{&assets} {}

    static SceneFiles& of(Assets& assets) {
        std::shared_ptr<void>& kept = detail::AssetsAccess::library(assets).scene_files;
        if (!kept) kept = std::make_shared<SceneFiles>(assets);
        return *static_cast<SceneFiles*>(kept.get());
    }

    using Link = Linked (*)(Assets&, std::string_view);

    /// Read again, and warned of again, only if a file has changed.
    std::shared_ptr<const Linked> linked(Link link, std::string_view name) {
        const std::pair key{link == link_action, std::string{name}};
        const auto known = cache_.find(key);
        if (known != cache_.end() && known->second.stamps == stamps_of(*known->second.linked))
            return known->second.linked;
        auto fresh = std::make_shared<const Linked>(link(*assets_, name));
        cache_[key] = {fresh, stamps_of(*fresh)};
        for (const auto* warnings : {&fresh->problems, &fresh->omissions}) {
            for (const FileError& warning : *warnings) {
                warn("{}", warning.what());
            }
        }
        return fresh;
    }

    /// Has a layout follow its files for as long as its root lives.
    void keep(const std::shared_ptr<Layout>& layout, const Linked& from, std::string file, std::string part) {
        layout->watch = detail::AssetsAccess::watcher(*assets_).watch(
            from.files, [this, weak = std::weak_ptr{layout}, file = std::move(file), part = std::move(part)] {
                const std::shared_ptr<Layout> alive = weak.lock();
                if (!alive || !alive->root()) return std::vector<std::string>{};
                const std::shared_ptr<const Linked> fresh = linked(link_file, file);
                alive->update(fresh, part_of(*fresh, part));
                return fresh->files;
            });
        layouts_.push_back(layout);
        if (layouts_.size() + notes.by_node.size() >= next_sweep_) forget_the_removed();
    }

    void forget_the_removed() {
        std::erase_if(layouts_, [](const auto& layout) { return !layout->root(); });
        std::erase_if(notes.by_node, [](const auto& entry) { return !entry.second.node; });
        next_sweep_ = 2 * (layouts_.size() + notes.by_node.size()) + 16;
    }

    void forget_unused_files() {
        forget_the_removed();
        std::erase_if(cache_, [](const auto& entry) { return entry.second.linked.use_count() == 1; });
    }

    NodeNotes notes;

private:
    struct Cached {
        std::shared_ptr<const Linked> linked{};
        std::vector<platform::FileInfo> stamps{};
    };

    static std::vector<platform::FileInfo> stamps_of(const Linked& linked) {
        std::vector<platform::FileInfo> stamps;
        std::ranges::transform(linked.files, std::back_inserter(stamps), platform::file_info);
        return stamps;
    }

    Assets* assets_;
    /// By whether it is an action, and by name.
    std::map<std::pair<bool, std::string>, Cached> cache_;
    std::vector<std::shared_ptr<Layout>> layouts_;
    std::size_t next_sweep_ = 0;
};

}  // namespace
}  // namespace spritekit

void load_scene(Scene& scene, std::string_view file, const NodeClasses& classes) {
    using namespace spritekit;
    SceneFiles& files = SceneFiles::of(scene.assets());
    const std::shared_ptr<const Linked> linked = files.linked(link_file, file);
    files.forget_unused_files();
    const sks::Node& root = part_of(*linked, {});
    if (!std::holds_alternative<sks::Scene>(root.content)) {
        throw FileError{root.file, root.place, "this is a node and not a scene, so use load_node"};
    }
    const auto layout = std::make_shared<Layout>(files.notes, classes);
    layout->fill(scene, linked, root);
    files.keep(layout, *linked, std::string{file}, {});
}

Ref<Node> load_node(Node& parent, std::string_view file, const NodeClasses& classes) {
    return load_node(parent, file, {}, classes);
}

Ref<Node> load_node(Node& parent, std::string_view file, std::string_view part, const NodeClasses& classes) {
    using namespace spritekit;
    SceneFiles& files = SceneFiles::of(parent.assets());
    const std::shared_ptr<const Linked> linked = files.linked(link_file, file);
    const auto layout = std::make_shared<Layout>(files.notes, classes);
    layout->add_to(parent, linked, part_of(*linked, part));
    files.keep(layout, *linked, std::string{file}, std::string{part});
    return layout->root();
}

Action load_action(Assets& assets, std::string_view name) {
    using namespace spritekit;
    const std::shared_ptr<const Linked> linked = SceneFiles::of(assets).linked(link_action, name);
    try {
        return action_of(assets, linked->root.actions.front().second, nullptr);
    } catch (const Error& error) {
        throw FileError{linked->root.file, "the action " + formats::excerpt(name), error.what()};
    }
}

Properties user_data(const Node& node) {
    const auto& by_node = spritekit::SceneFiles::of(node.assets()).notes.by_node;
    const auto found = by_node.find(node.id());
    return found == by_node.end() ? Properties{} : found->second.user_data;
}

}  // namespace puck
