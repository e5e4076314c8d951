// What `--dump` writes. It shows all that the hash covers, so that `puck diff` can explain any hash that differs.

#include "core/format.hpp"
#include "core/type_name.hpp"
#include "director/node_facts.hpp"
#include "director/scene_stack.hpp"
#include "director/state_hash.hpp"
#include "formats/json.hpp"

#include <bit>
#include <vector>

#include <puck/assets/languages.hpp>

namespace puck::detail {
namespace {

using formats::Json;

std::string class_name(const Node& node) {
    return short_type_name(typeid(node));
}

/// Writes facts as JSON. A group that shows nothing is left out.
class JsonInspection final : public Inspection {
public:
    JsonInspection() { open({}, /*is_list=*/false); }

    Json take() { return std::move(groups_.front().json); }

private:
    struct Group {
        std::string name;
        Json json;
        bool is_list = false;
        bool is_empty = true;
    };

    template <class Value>
    static Json json_of(const Value& value) {
        return value;
    }

    static Json json_of(const Color& color) {
        Json channels = Json::array();
        for (const float channel : {color.r, color.g, color.b, color.a}) {
            channels.add(channel);
        }
        return channels;
    }

    static Json json_of(const Categories& categories) {
        Json bits = Json::array();
        for (auto rest = static_cast<std::uint32_t>(categories); rest != 0; rest &= rest - 1) {
            bits.add(std::countr_zero(rest));
        }
        return bits;
    }

    void add(std::string_view name, Json value) {
        Group& group = groups_.back();
        group.is_empty = false;
        if (group.is_list) return group.json.add(std::move(value));
        group.json.field(name, std::move(value));
    }

    const Fact* visit(std::string_view name, const Fact& fact, bool /*is_editable*/) override {
        add(name, std::visit([](const auto& value) { return json_of(value); }, fact));
        return nullptr;
    }

    void open(std::string_view name, bool is_list) override {
        groups_.push_back({std::string{name}, is_list ? Json::array() : Json::object(), is_list});
    }

    void close() override {
        Group group = std::move(groups_.back());
        groups_.pop_back();
        if (!group.is_empty) add(group.name, std::move(group.json));
    }

    std::vector<Group> groups_;
};

/// Adds `root` and `nodes`.
void dump_stage(Stage& stage, Json& scene) {
    NodeFacts facts{stage};
    const auto json_of = [&facts](const Node& node) {
        JsonInspection json;
        facts.show(slot_of(node), json);
        return json.take();
    };
    Json nodes = Json::array();
    for (const Ref<Node>& node : stage.scene().find_all()) {
        if (node) nodes.add(json_of(*node));
    }
    scene.field("root", json_of(stage.scene())).field("nodes", std::move(nodes));
}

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
        dump_stage(*top, json);
    } else {
        json.field("nodes", Json::array());
    }

    Json covered = Json::array();
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        if (stage.get() == top) break;
        Json scene = Json::object().field("scene", class_name(stage->scene()));
        dump_stage(*stage, scene);
        covered.add(std::move(scene));
    }
    return json.field("covered_scenes", std::move(covered)).text();
}

}  // namespace puck::detail
