// A node's properties and its place in the tree.

#include <puck/scene/node.hpp>

#include "assets/tuning.hpp"
#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "tree/stage.hpp"

namespace puck {

Ref<Node> Node::parent() const {
    if (slot_ == detail::root_slot || is_removed()) return {};
    return stage_->node(stage_->nodes.parent_of(slot_));
}

void Node::set_parent(Node& parent) {
    if (is_removed()) return;
    if (parent.stage_ != stage_) fail("Node::set_parent: the new parent is in another scene");
    if (contains(parent)) fail("Node::set_parent: the new parent is this node, or lies below it");
    if (parent.is_removed()) {
        remove();
    } else {
        stage_->reparent(slot_, parent.slot_);
    }
}

std::vector<Ref<Node>> Node::children() const {
    std::vector<Ref<Node>> found;
    stage_->nodes.for_children(slot_, [&](detail::Slot child) {
        if (!stage_->is_unused(child)) found.emplace_back(stage_->node(child));
    });
    return found;
}

int Node::child_count() const {
    int count = 0;
    stage_->nodes.for_children(slot_, [&](detail::Slot child) { count += stage_->is_unused(child) ? 0 : 1; });
    return count;
}

bool Node::contains(const Node& other) const {
    return other.stage_ == stage_ && stage_->nodes.is_within(other.slot_, slot_);
}

void Node::set_active(bool active) {
    if (active == is_active()) return;
    stage_->nodes.record[slot_].inactive = !active;
    stage_->refresh_shown(slot_);
    stage_->refresh_rates(slot_);
}

bool Node::is_active() const {
    return !stage_->nodes.record[slot_].inactive;
}

std::uint64_t Node::id() const {
    return stage_->nodes.record[slot_].id;
}

std::string Node::name() const {
    return std::string{stage_->nodes.record[slot_].name()};
}

void Node::set_name(std::string name) {
    stage_->nodes.set_name(slot_, std::move(name));
}

int Node::tag() const {
    return stage_->nodes.record[slot_].tag;
}

void Node::set_tag(int tag) {
    stage_->nodes.set_tag(slot_, tag);
}

Vec2 Node::position() const {
    return stage_->nodes.now.position[slot_];
}

void Node::set_position(Vec2 position) {
    require_finite(position, "Node::set_position: the position");
    if (stage_->placed_far) [[unlikely]] {
        stage_->note_if_far(slot_, position - stage_->nodes.now.position[slot_]);
    }
    stage_->nodes.set_position(slot_, position);
    stage_->note_placement(slot_, detail::change::position);
}

void Node::teleport(Vec2 position) {
    require_finite(position, "Node::teleport: the position");
    stage_->nodes.set_position(slot_, position);
    stage_->jump(slot_);
}

Angle Node::rotation() const {
    return stage_->nodes.rotation(slot_);
}

void Node::set_rotation(Angle rotation) {
    require_finite(rotation, "Node::set_rotation: the angle");
    stage_->nodes.set_rotation(slot_, rotation);
    stage_->note_placement(slot_, detail::change::rotation);
}

Vec2 Node::scale() const {
    return stage_->nodes.now.scale[slot_] / stage_->growth(slot_);
}

void Node::set_scale(Vec2 scale) {
    require_finite(scale, "Node::set_scale: the scale");
    stage_->nodes.set_scale(slot_, stage_->grown(slot_, scale));
    stage_->note_placement(slot_, detail::change::scale);
}

float Node::z() const {
    return stage_->nodes.record[slot_].z;
}

void Node::set_z(float z) {
    require_finite(z, "Node::set_z: z");
    if (z == this->z()) return;
    stage_->nodes.set_z(slot_, z);
    stage_->refresh_ranks(slot_);
}

float Node::alpha() const {
    return stage_->nodes.alpha[slot_];
}

void Node::set_alpha(float alpha) {
    require_finite(alpha, "Node::set_alpha: the alpha");
    stage_->nodes.set_alpha(slot_, alpha);
}

void Node::set_hidden(bool hidden) {
    stage_->nodes.record[slot_].hidden = hidden;
    stage_->nodes.record[slot_].is_blinked_out = false;
    stage_->nodes.record[slot_].awaits_touch = false;
    stage_->refresh_shown(slot_);
}

bool Node::is_hidden() const {
    return stage_->nodes.record[slot_].hidden;
}

void Node::set_paused(bool paused) {
    if (paused == is_paused()) return;
    stage_->nodes.record[slot_].paused = paused;
    stage_->refresh_rates(slot_);
}

bool Node::is_paused() const {
    return stage_->nodes.record[slot_].paused;
}

void Node::set_ignores_pause(bool ignores) {
    stage_->nodes.record[slot_].ignores_pause = ignores;
    stage_->refresh_rates(slot_);
}

bool Node::ignores_pause() const {
    return stage_->nodes.record[slot_].ignores_pause;
}

void Node::set_speed(float speed) {
    require_not_negative(speed, "Node::set_speed: the speed");
    if (speed == this->speed()) return;
    stage_->nodes.extras(slot_).speed = speed;
    stage_->refresh_rates(slot_);
}

float Node::speed() const {
    return stage_->nodes.record[slot_].speed();
}

float Node::effective_speed() const {
    return stage_->nodes.rate[slot_];
}

void Node::on_update(Seconds) {}

void Node::set_update_priority(int priority) {
    stage_->nodes.extras(slot_).update_priority = priority;
    stage_->updaters.reorder();
}

int Node::update_priority() const {
    const detail::NodeExtras* extras = stage_->nodes.record[slot_].extras.get();
    return extras != nullptr ? extras->update_priority : 0;
}

void Node::on_pointer_down(const Pointer&) {}

void Node::on_pointer_move(const Pointer&) {}

void Node::on_pointer_up(const Pointer&) {}

void Node::on_pointer_cancel(const Pointer&) {}

void Node::on_tap(std::function<void()> callback) {
    stage_->nodes.extras(slot_).on_tap = std::move(callback);
    set_interactive(true);
}

void Node::set_interactive(bool interactive) {
    detail::NodeRecord& record = stage_->nodes.record[slot_];
    record.interactive = interactive;
    if (!interactive || record.was_interactive) return;
    record.was_interactive = true;
    stage_->interactive.add(slot_);
}

bool Node::is_interactive() const {
    return stage_->nodes.record[slot_].interactive;
}

void Node::on_inspect(Inspection&) {}

float Node::tune(std::string_view name, float fallback) const {
    return std::get<float>(stage_->services.tuning->get(name, fallback));
}

double Node::tune(std::string_view name, double fallback) const {
    return std::get<double>(stage_->services.tuning->get(name, fallback));
}

int Node::tune(std::string_view name, int fallback) const {
    return static_cast<int>(std::get<std::int64_t>(stage_->services.tuning->get(name, std::int64_t{fallback})));
}

bool Node::tune(std::string_view name, bool fallback) const {
    return std::get<bool>(stage_->services.tuning->get(name, fallback));
}

Color Node::tune(std::string_view name, Color fallback) const {
    return std::get<Color>(stage_->services.tuning->get(name, fallback));
}

Scene& Node::scene() const {
    return stage_->scene();
}

AppWindow& Node::window() const {
    return stage_->services.window.face;
}

Director& Node::director() const {
    return *stage_->services.director;
}

Assets& Node::assets() const {
    return *stage_->services.assets;
}

Input& Node::input() const {
    return *stage_->services.input;
}

Audio& Node::audio() const {
    return stage_->services.mixer->audio();
}

Store& Node::store() const {
    return *stage_->services.store;
}

Languages& Node::languages() const {
    return *stage_->services.languages;
}

Rng& Node::rng() const {
    return stage_->services.rng;
}

}  // namespace puck
