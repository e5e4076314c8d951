#include "director/node_facts.hpp"

#include "assets/access.hpp"
#include "contacts/contacts.hpp"
#include "core/type_name.hpp"
#include "director/scene_stack.hpp"
#include "geometry/shape_data.hpp"
#include "nodes/voices.hpp"

#include <puck/scene/sprite.hpp>

#include <array>
#include <functional>

namespace puck::detail {
namespace {

void show_box(std::string_view name, Rect box, Inspection& show) {
    show.group(name, [&] { show("min", box.min)("max", box.max); });
}

void show_place(Node& node, Inspection& show) {
    const auto with = [&node](auto setter) { return std::bind_front(setter, &node); };
    show("id", node.id());
    if (node.parent()) show("parent", node.parent());
    show("type", short_type_name(typeid(node)));
    show("name", node.name(), with(&Node::set_name));
    show("tag", node.tag(), with(&Node::set_tag));
    show("position", node.position(), with(&Node::teleport));
    show("world_position", node.world_position());
    // Two angles may have the same degrees.
    show("rotation", node.rotation(), with(&Node::set_rotation))("radians", node.rotation().radians());
    show("scale", node.scale(), [&node](Vec2 scale) { node.set_scale(scale); });
    show("velocity", node.velocity(), with(&Node::set_velocity));
    show("z", node.z(), with(&Node::set_z));
    show("alpha", node.alpha(), with(&Node::set_alpha));
    show("hidden", node.is_hidden(), with(&Node::set_hidden));
    show("active", node.is_active(), with(&Node::set_active));
    show("speed", node.effective_speed());
    show("own_speed", node.speed(), with(&Node::set_speed));
    show("paused", node.is_paused(), with(&Node::set_paused));
}

void show_shape(const Collider& collider, Inspection& show) {
    const Shape shape = collider.shape();
    const Rect box = shape.bounds();
    const float radius = ShapeAccess::radius(shape);
    if (shape.empty() || ShapeAccess::data(shape) != nullptr) {
        show("shape", shape.empty() ? "none" : "other")("center", box.center())("size", box.size());
        return;
    }
    show("shape", radius > 0 ? "circle" : "box");
    show("center", box.center(), [&](Vec2 center) { collider.set_shape(shape.moved(center - box.center())); });
    if (radius > 0) {
        show("radius", radius, [&](float edited) { collider.set_shape(Shape::circle(edited, box.center())); });
    } else {
        show("size", box.size(), [&](Vec2 edited) { collider.set_shape(Shape::box(edited, box.center())); });
    }
}

void show_collider(Node& node, Inspection& show) {
    const Collider collider = node.collider();
    const auto with = [&collider](auto setter) { return std::bind_front(setter, collider); };
    show("enabled", node.is_collider_enabled(), [&node](bool enabled) { node.set_collider_enabled(enabled); });
    show_shape(collider, show);
    show("category", collider.category(), with(&Collider::set_category));
    show("contacts_with", collider.contacts_with(), with(&Collider::set_contacts_with));
    show("precise", collider.is_precise(), with(&Collider::set_precise));
    show("one_way", collider.is_one_way(), with(&Collider::set_one_way));
}

void show_handlers(Stage& stage, Slot slot, Inspection& show) {
    constexpr std::array moments{"contact", "contact_stay", "contact_end"};
    stage.system<Contacts>().handlers().for_each_of(slot, [&](ContactMoment moment, const ContactSubject& subject) {
        show.group({}, [&] {
            show("on", moments.at(static_cast<std::size_t>(moment)));
            if (subject.is_by_class) {
                show("by_class", true);
                return;
            }
            if (!subject.is_own) show("of", subject.a);
            show("with", subject.b);
        });
    });
    const NodeRecord& record = stage.nodes.record[slot];
    if (record.interactive) show.group({}, [&] { show("on", "pointer"); });
}

class Editing final : public PathInspection {
public:
    explicit Editing(const input::NodeEdit& edit) : edit_{&edit} {}

private:
    const Fact* visit_at(const std::string& path, std::string_view /*name*/, const Fact& fact,
                         bool is_editable) override {
        if (edit_ == nullptr || !is_editable || path != edit_->field || fact.index() != edit_->value.index()) {
            return nullptr;
        }
        return &std::exchange(edit_, nullptr)->value;
    }

    const input::NodeEdit* edit_;
};

}  // namespace

NodeFacts::NodeFacts(Stage& stage, std::optional<Slot> only)
    : stage_{&stage}, names_{AssetsAccess::library(*stage.services.assets)} {
    stage.timers.for_each_pending([&](Timers::Entry& timer) {
        if (!only || only == timer.slot) timers_[timer.slot].push_back(&timer);
    });
    stage.system<ActionRunner>().for_each_running([&](const ActionRunner::Progress& run) {
        if (!only || only == run.slot) actions_[run.slot].push_back(run);
    });
}

// What the hash covers comes first, so that `puck diff` names a cause before its effects.
void NodeFacts::show(Slot slot, Inspection& show) {
    Node& node = stage_->node(slot);
    show_place(node, show);
    if (slot != root_slot) show("sibling_order", std::uint64_t{stage_->nodes.rank[slot].sequence});
    show_schedule(slot, show);
    if (node.has_body()) stage_->system<Contacts>().dynamics->describe(slot, show);
    if (const NodeExtras* extras = stage_->nodes.record[slot].extras.get()) {
        for (const std::unique_ptr<Part>& part : extras->parts) {
            part->describe(show);
        }
    }
    show_sprite(node, show);
    if (node.local_bounds().size() != Vec2{}) show_box("bounds", node.world_bounds(), show);
    if (node.has_collider()) show.group("collider", [&] { show_collider(node, show); });
    show.list("handlers", [&] { show_handlers(*stage_, slot, show); });
    show.list("sounds", [&] { show_sounds(slot, show); });
    show.group("members", [&] { node.on_inspect(show); });
}

void NodeFacts::show_schedule(Slot slot, Inspection& show) {
    show("actions", stage_->node(slot).action_count());
    show.list("running_actions", [&] {
        for (const ActionRunner::Progress& run : actions_[slot]) {
            show.group({}, [&] { show("key", run.key)("elapsed", run.elapsed)("duration", run.duration); });
        }
    });
    const auto show_timer = [&](Timers::Entry& timer) {
        const double shortest = std::min(timer.interval, stage_->services.tick_duration.count());
        show("remaining", timer.remaining, [&](double seconds) { timer.remaining = std::max(seconds, 0.0); });
        show("interval", timer.interval, [&](double seconds) { timer.interval = std::max(seconds, shortest); });
        if (timer.calls_left != Timers::endless) show("calls_left", std::as_const(timer.calls_left));
        if (timer.ignores_time_scale) show("ignores_time_scale", true);
    };
    show.list("timers", [&] {
        for (Timers::Entry* timer : timers_[slot]) {
            show.group({}, [&] { show_timer(*timer); });
        }
    });
}

void NodeFacts::show_sprite(Node& node, Inspection& show) const {
    auto* sprite = dynamic_cast<Sprite*>(&node);
    if (sprite == nullptr) return;
    const auto with = [sprite](auto setter) { return std::bind_front(setter, sprite); };
    if (sprite->texture()) show("texture", names_.of(sprite->texture()));
    show("size", sprite->size(), with(&Sprite::set_size));
    show("anchor", sprite->anchor(), with(&Sprite::set_anchor));
    show("tint", sprite->tint(), with(&Sprite::set_tint));
    show("flipped_x", sprite->is_flipped_x(), with(&Sprite::set_flipped_x));
    show("flipped_y", sprite->is_flipped_y(), with(&Sprite::set_flipped_y));
}

void NodeFacts::show_sounds(Slot slot, Inspection& show) const {
    for (const Voice& voice : stage_->system<Voices>().of(slot)) {
        const auto with = [&voice](auto setter) { return std::bind_front(setter, voice); };
        show.group({}, [&] {
            show("sound", names_.of(voice.sound()))("playing", voice.is_playing());
            show("position", voice.position(), with(&Voice::seek));
            show("volume", voice.volume(), with(&Voice::set_volume));
            show("pitch", voice.pitch(), with(&Voice::set_pitch));
        });
    }
}

std::string PathInspection::next_name(std::string_view name) {
    std::optional<int>& count = groups_.back().count;
    return count ? std::to_string((*count)++) : std::string{name};
}

const Fact* PathInspection::visit(std::string_view name, const Fact& fact, bool is_editable) {
    const std::string own = next_name(name);
    return visit_at(groups_.back().prefix + own, own, fact, is_editable);
}

void PathInspection::open(std::string_view name, bool is_list) {
    const std::string own = next_name(name);
    const std::string path = groups_.back().prefix + own;
    open_at(path, own);
    groups_.push_back({path + '/', is_list ? std::optional{0} : std::nullopt});
}

Node* find_by_id(const SceneStack& stack, std::uint64_t id) {
    for (const std::unique_ptr<Stage>& stage : stack.stages()) {
        for (const NodeRecord& record : stage->nodes.record) {
            if (record.id == id && record.node != nullptr && !record.removed) return record.node;
        }
    }
    return nullptr;
}

void apply_edit(const SceneStack& stack, const input::NodeEdit& edit) {
    const Node* node = find_by_id(stack, edit.node);
    if (node == nullptr) return;
    Editing editing{edit};
    NodeFacts{stage_of(*node), slot_of(*node)}.show(slot_of(*node), editing);
}

}  // namespace puck::detail
