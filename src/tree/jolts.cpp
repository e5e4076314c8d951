#include "tree/jolts.hpp"

#include "tree/stage.hpp"

#include <ranges>

namespace puck::detail {
namespace {

Vec2 shifted(Vec2 position, Vec2 offset) {
    return {kept_finite(position.x + offset.x), kept_finite(position.y + offset.y)};
}

}  // namespace

Jolt::Jolt(Stage& stage, Slot slot) : stage_{&stage}, node_{stage.node(slot)}, slot_{slot}, index_{stage.jolts.size()} {
    stage.jolts.push_back(this);
}

Jolt::~Jolt() {
    std::vector<Jolt*>& jolts = stage_->jolts;
    jolts[index_] = jolts.back();
    jolts[index_]->index_ = index_;
    jolts.pop_back();
    stage_->nodes.blocks[slot_ / block_size].note(change::redraw);
}

void Jolt::set(Vec2 offset) {
    if (std::exchange(tick_, stage_->services.ticks) != stage_->services.ticks) before_ = now_;
    now_ = offset;
    stage_->nodes.blocks[slot_ / block_size].note(change::position | change::redraw);
}

void Jolt::redraw_all(Stage& stage) {
    for (const Jolt* jolt : stage.jolts) {
        stage.nodes.blocks[jolt->slot_ / block_size].note(change::redraw);
    }
}

ShownJolts::ShownJolts(Stage& stage) : stage_{&stage} {
    NodeTable& nodes = stage.nodes;
    Jolt::redraw_all(stage);
    for (Jolt* jolt : stage.jolts) {
        if (!jolt->node_) continue;
        jolt->rest_before_ = nodes.before.position[jolt->slot_];
        jolt->rest_now_ = nodes.now.position[jolt->slot_];
        const Vec2 before = jolt->tick_ + 1 == stage.services.ticks ? jolt->before_ : jolt->now_;
        nodes.show_at(jolt->slot_, shifted(jolt->rest_before_, before), shifted(jolt->rest_now_, jolt->now_));
    }
}

// From the last, as several may be one node's.
ShownJolts::~ShownJolts() {
    for (const Jolt* jolt : stage_->jolts | std::views::reverse) {
        if (jolt->node_) stage_->nodes.show_at(jolt->slot_, jolt->rest_before_, jolt->rest_now_);
    }
}

}  // namespace puck::detail
