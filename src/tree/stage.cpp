#include "tree/stage.hpp"

#include "assets/access.hpp"
#include "assets/library.hpp"

#include <utility>

namespace puck::detail {
namespace {

constexpr std::int64_t ticks_between_tidyings = 512;

}  // namespace

Stage::Stage(Services& app_services) : services{app_services}, id_{app_services.next_stage_id++} {}

Stage::~Stage() {
    if (services.assets != nullptr) AssetsAccess::library(*services.assets).has_scene_ended = true;
    if (nodes.capacity() > 0) {
        destroy_descendants();
        destroy_nodes({&root_slot, 1});
        release_nodes({&root_slot, 1});
    }
    // A system is younger than those that its constructor asked for, and so goes before them.
    while (!systems_.empty()) {
        const OwnedSystem youngest = std::move(systems_.back());
        systems_.pop_back();
    }
}

void Stage::set_painter(Slot slot, Part& painter, Grouping grouping) {
    nodes.extras(slot).painter = &painter;
    nodes.record[slot].grouping = grouping;
    nodes.set_look(slot, painted_look);
    nodes.set_quad(slot, {.extent = {1, 1}});
    nodes.set_tint(slot, colors::white.to_pixel());
    refresh_ranks(slot);
}

void Stage::reshape(Slot slot) {
    nodes.redraw(slot);
    if (nodes.blocks[slot / block_size].colliders == 0) return;
    if (nodes.collider[slot] != collision::ColliderId::none) tell(&TreeListener::on_reshaped, slot);
}

void Stage::begin_tick() {
    end_freshness();
    nodes.remember_poses();
    last_tick_ = services.ticks + 1;
}

void Stage::end_tick() {
    // A scene that stood still must forget its last motion, or it would ask for frames for ever.
    if (!runs_in_this_tick()) nodes.remember_poses();
    end_freshness();
    destroy_removed();
    if (services.ticks % ticks_between_tidyings == 0) {
        interactive.tidy();
        input_filters.tidy();
    }
}

void Stage::jump(Slot slot, std::uint16_t parts) {
    if (nodes.jump(slot, parts)) tell(&TreeListener::on_jump, slot);
}

void Stage::jump_fresh(Slot slot, std::uint16_t parts) {
    // What it has moved in this tick is still to be swept, once.
    jump(slot, is_sweep_due ? parts : change::pose);
}

void Stage::jump_to_start(Slot slot, Vec2 start) {
    nodes.jump_to_start(slot, start);
    tell(&TreeListener::on_jump, slot);
}

void Stage::make_fresh(Slot slot) {
    is_fresh_.grow_to(nodes.capacity());
    if (is_fresh(slot)) return;
    is_fresh_.insert(slot);
    fresh_.push_back(slot);
}

void Stage::end_freshness() {
    for (const Slot slot : fresh_) {
        is_fresh_.erase(slot);
    }
    clear_and_trim(fresh_);
}

void Stage::note_if_far(Slot slot, Vec2 step) {
    if (length_squared(step) <= far_placement * far_placement) return;
    placed_far->grow_to(nodes.capacity());
    placed_far->insert(slot);
}

}  // namespace puck::detail
