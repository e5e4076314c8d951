#pragma once

// What a dump and the inspector show of a node, and how an edit reaches it.

#include "assets/library.hpp"
#include "input/event.hpp"
#include "runner/action_runner.hpp"
#include "tree/stage.hpp"

#include <puck/scene/inspection.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace puck::detail {

class SceneStack;

/// Tells of a scene's nodes. It is good until the scene next changes.
class NodeFacts {
public:
    /// Costs a step for each timer and action of the scene, and for each loaded asset.
    explicit NodeFacts(Stage& stage, std::optional<Slot> only = std::nullopt);

    /// Calls the game's on_inspect too.
    void show(Slot slot, Inspection& show);

private:
    void show_schedule(Slot slot, Inspection& show);
    void show_sprite(Node& node, Inspection& show) const;
    void show_sounds(Slot slot, Inspection& show) const;

    Stage* stage_;
    std::map<Slot, std::vector<Timers::Entry*>> timers_;
    std::map<Slot, std::vector<ActionRunner::Progress>> actions_;
    assets::AssetNames names_;
};

/// Knows each fact by its path, such as "collider/category" or "timers/0/interval".
class PathInspection : public Inspection {
protected:
    ~PathInspection() = default;

    virtual const Fact* visit_at(const std::string& path, std::string_view name, const Fact& fact,
                                 bool is_editable) = 0;
    virtual void open_at(const std::string& /*path*/, std::string_view /*name*/) {}
    /// How many groups are open.
    std::size_t depth() const { return groups_.size() - 1; }

private:
    struct Group {
        std::string prefix;
        /// Set in a list.
        std::optional<int> count;
    };

    const Fact* visit(std::string_view name, const Fact& fact, bool is_editable) final;
    void open(std::string_view name, bool is_list) final;
    void close() final { groups_.pop_back(); }
    std::string next_name(std::string_view name);

    std::vector<Group> groups_{1};
};

/// Null if no scene has it. Costs a step for each node.
Node* find_by_id(const SceneStack& stack, std::uint64_t id);

/// Does nothing if the node or the field is not there, as after a change of the game's code. Throws what the setter
/// does.
void apply_edit(const SceneStack& stack, const input::NodeEdit& edit);

}  // namespace puck::detail
