#include "tree/jolts.hpp"

#include "tree/stage.hpp"

namespace puck::detail {

Jolt::Jolt(Stage& stage, Slot slot) : stage_{&stage}, node_{stage.node(slot)}, slot_{slot}, index_{stage.jolts.size()} {
    stage.jolts.push_back(this);
}

Jolt::~Jolt() {
    std::vector<Jolt*>& jolts = stage_->jolts;
    jolts[index_] = jolts.back();
    jolts[index_]->index_ = index_;
    jolts.pop_back();
    mark(change::redraw);
}

void Jolt::mark(std::uint16_t changes) const {
    stage_->nodes.blocks[slot_ / block_size].note(changes);
    const Node* hud = stage_->screen.hud.get();
    if (slot_ == root_slot && hud != nullptr) stage_->nodes.blocks[slot_of(*hud) / block_size].note(changes);
}

void Jolt::set(Vec2 offset) {
    if (std::exchange(tick_, stage_->services.ticks) != stage_->services.ticks) before_ = now_;
    now_ = offset;
    mark(change::position | change::redraw);
}

void Jolt::redraw_all(Stage& stage) {
    for (const Jolt* jolt : stage.jolts) {
        jolt->mark(change::redraw);
    }
}

// A scene would carry its camera along. So its own jolt moves the views instead, and the HUD, which they leave still.
Slot ShownJolts::displaced_by(const Jolt& jolt) const {
    const Node* node = jolt.slot_ == root_slot ? stage_->screen.hud.get() : jolt.node_.get();
    return node != nullptr ? slot_of(*node) : no_slot;
}

ShownJolts::ShownJolts(Stage& stage, float blend) : stage_{&stage} {
    Jolt::redraw_all(stage);
    for (const Jolt* jolt : stage.jolts) {
        const float moment = jolt->tick_ + 1 == stage.services.ticks ? blend : 1;
        const Vec2 offset = jolt->before_ * (1 - moment) + jolt->now_ * moment;
        if (jolt->slot_ == root_slot) stage.screen.jolt += offset;
        if (const Slot slot = displaced_by(*jolt); slot != no_slot) stage.nodes.displace(slot, offset);
    }
}

ShownJolts::~ShownJolts() {
    stage_->screen.jolt = {};
    for (const Jolt* jolt : stage_->jolts) {
        stage_->nodes.put_back(displaced_by(*jolt));
    }
}

}  // namespace puck::detail
