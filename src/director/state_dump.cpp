// What `--dump` writes. It shows all that the hash covers, so that `puck diff` can explain any hash that differs.

#include "contacts/contacts.hpp"
#include "core/format.hpp"
#include "core/type_name.hpp"
#include "director/scene_stack.hpp"
#include "director/state_hash.hpp"
#include "formats/json.hpp"
#include "runner/action_runner.hpp"

#include <map>

#include <puck/assets/languages.hpp>

namespace puck::detail {
namespace {

using formats::Json;

std::string class_name(const Node& node) {
    return short_type_name(typeid(node));
}

/// One scene's nodes as JSON.
class StageDump {
public:
    explicit StageDump(Stage& stage) : stage_{&stage} {
        stage.timers.for_each_pending([this](const Timers::Entry& timer) { add_timer(timer); });
        stage.system<ActionRunner>().for_each_running([this](const ActionRunner::Progress& run) { add_action(run); });
    }

    /// Adds `root` and `nodes`.
    void move_into(Json& scene) {
        Json nodes = Json::array();
        stage_->nodes.for_subtree(root_slot, [&](Slot slot) {
            if (slot != root_slot && !stage_->is_unused(slot)) nodes.add(take_node(slot));
        });
        scene.field("root", take_node(root_slot)).field("nodes", std::move(nodes));
    }

private:
    using Lists = std::map<Slot, Json>;

    static Json& list_of(Lists& lists, Slot slot) { return lists.try_emplace(slot, Json::array()).first->second; }

    void add_timer(const Timers::Entry& timer) {
        Json fields = Json::object().field("remaining", timer.remaining).field("interval", timer.interval);
        if (timer.calls_left != Timers::endless) fields.field("calls_left", timer.calls_left);
        if (timer.ignores_time_scale) fields.field("ignores_time_scale", true);
        list_of(timers_, timer.slot).add(std::move(fields));
    }

    void add_action(const ActionRunner::Progress& run) {
        list_of(actions_, run.slot)
            .add(Json::object().field("key", run.key).field("elapsed", run.elapsed).field("duration", run.duration));
    }

    Json take_node(Slot slot) {
        const Node& node = stage_->node(slot);
        Json json = Json::object().field("id", node.id());
        if (slot != root_slot) json.field("parent", node.parent()->id());
        json.field("type", class_name(node)).field("name", node.name()).field("tag", node.tag());
        json.field("position", node.position()).field("world_position", node.world_position());
        // Two angles may have the same degrees.
        json.field("rotation", node.rotation().degrees()).field("radians", node.rotation().radians());
        json.field("scale", node.scale()).field("velocity", node.velocity());
        json.field("z", node.z()).field("alpha", node.alpha()).field("hidden", node.is_hidden());
        json.field("active", node.is_active()).field("speed", node.effective_speed());
        if (slot != root_slot) json.field("sibling_order", stage_->nodes.rank[slot].sequence);
        json.field("actions", node.action_count());
        if (auto runs = actions_.extract(slot)) json.field("running_actions", std::move(runs.mapped()));
        if (auto timers = timers_.extract(slot)) json.field("timers", std::move(timers.mapped()));
        if (node.has_body()) stage_->system<Contacts>().dynamics->describe(slot, json);
        if (const NodeExtras* extras = stage_->nodes.record[slot].extras.get()) {
            for (const std::unique_ptr<Part>& part : extras->parts) {
                part->describe(json);
            }
        }
        return json;
    }

    Stage* stage_;
    Lists timers_;
    Lists actions_;
};

}  // namespace

std::string state_json(const SceneStack& stack) {
    Stage* top = stack.top();
    Json json = Json::object().field("tick", stack.services().ticks);
    json.field("scene", top != nullptr ? class_name(top->scene()) : "");
    json.field("state_hash", format_text("{:016x}", state_hash(stack)));
    json.field("random", format_text("{:016x}", Rng{stack.services().rng}.bits()));
    if (const std::string language = stack.services().languages->current(); !language.empty()) {
        json.field("language", language);
    }
    if (top != nullptr) {
        StageDump{*top}.move_into(json);
    } else {
        json.field("nodes", Json::array());
    }

    Json covered = Json::array();
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        if (stage.get() == top) break;
        Json scene = Json::object().field("scene", class_name(stage->scene()));
        StageDump{*stage}.move_into(scene);
        covered.add(std::move(scene));
    }
    return json.field("covered_scenes", std::move(covered)).text();
}

}  // namespace puck::detail
