#include "scene/snapshot.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/type_name.hpp"
#include "formats/json_writer.hpp"
#include "scene/bodies.hpp"
#include "scene/scene_stack.hpp"

namespace puck::detail {
namespace {

void hash_node(const Stage& stage, Slot slot, Hasher& hasher) {
    const NodeTable& nodes = stage.nodes;
    const NodeRecord& record = nodes.record[slot];
    hasher.add_word(record.depth);
    hasher.add(nodes.now.position[slot]);
    hasher.add(nodes.now.scale[slot]);
    hasher.add(nodes.velocity[slot]);
    hasher.add(Vec2{nodes.now.rotation[slot], nodes.alpha[slot]});
    hasher.add(Vec2{record.z, nodes.rate[slot]});
    hasher.add_word(std::uint64_t{static_cast<std::uint32_t>(record.tag)} << 1 | nodes.shown[slot]);
    if (record.has_body) stage.find_bodies()->hash(slot, hasher);
    if (!record.extras) return;
    if (!record.extras->name.empty()) hasher.add(record.extras->name);
    for (const std::unique_ptr<Part>& part : record.extras->parts) {
        part->hash(hasher);
    }
}

void describe_node(const Stage& stage, Slot slot, formats::JsonWriter& json) {
    const Node& node = stage.node(slot);
    json.begin_object().field("id", node.id()).field("parent", node.parent()->id()).field("type", class_name(node));
    json.field("name", node.name()).field("tag", node.tag());
    json.field("position", node.position()).field("world_position", node.world_position());
    json.field("rotation", node.rotation().degrees()).field("scale", node.scale()).field("velocity", node.velocity());
    json.field("z", node.z()).field("alpha", node.alpha()).field("hidden", node.is_hidden());
    json.field("active", node.is_active()).field("actions", node.action_count());
    if (const NodeExtras* extras = stage.nodes.record[slot].extras.get()) {
        for (const std::unique_ptr<Part>& part : extras->parts) {
            part->describe(json);
        }
    }
    json.end_object();
}

}  // namespace

std::string class_name(const Node& node) {
    return short_type_name(typeid(node));
}

std::uint64_t state_hash(const SceneStack& stack) {
    Hasher hasher;
    hasher.add_word(static_cast<std::uint64_t>(stack.services().ticks));
    hasher.add_word(Rng{stack.services().rng}.bits());
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        stage->nodes.for_subtree(root_slot, [&](Slot slot) { hash_node(*stage, slot, hasher); });
    }
    return hasher.value();
}

std::string state_json(const SceneStack& stack) {
    const Stage* stage = stack.top();
    formats::JsonWriter json;
    json.begin_object().field("tick", stack.services().ticks);
    json.field("scene", stage != nullptr ? class_name(stage->scene()) : "");
    json.field("state_hash", format_text("{:016x}", state_hash(stack)));
    json.key("nodes").begin_array();
    if (stage != nullptr) {
        stage->nodes.for_subtree(root_slot, [&](Slot slot) {
            if (slot != root_slot) describe_node(*stage, slot, json);
        });
    }
    return json.end_array().end_object().text();
}

}  // namespace puck::detail
