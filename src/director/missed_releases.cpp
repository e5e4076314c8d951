#include "director/missed_releases.hpp"

#include <utility>

namespace puck::detail {
namespace {

/// While it lasts, Input's queries give the releases of a list.
class RepeatedReleases {
public:
    RepeatedReleases(Input& input, const ButtonList* down) : input_{&input} {
        if (down == nullptr) return;
        released_ = *down;
        InputAccess::repeat_releases(input, released_);
    }
    ~RepeatedReleases() { InputAccess::take_back_releases(*input_, released_); }
    RepeatedReleases(const RepeatedReleases&) = delete;
    RepeatedReleases& operator=(const RepeatedReleases&) = delete;

private:
    Input* input_;
    ButtonList released_;
};

}  // namespace

MissedReleases::MissedReleases(Stage& stage) : stage_{&stage} {
    stage.listen(*this);
}

void MissedReleases::suspend() {
    // It may be covered again before it has run.
    if (down_when_covered_.empty()) down_when_covered_ = InputAccess::list_down(*stage_->services.input);
}

void MissedReleases::begin_tick() {
    ++tick_;
    InputAccess::repeat_releases(*stage_->services.input, down_when_covered_);
    down_when_covered_.clear();
    down_before_.reset();
    const bool scene_runs = stage_->nodes.rate[root_slot] != 0;
    owed_to_scene_ = scene_runs ? take(root_slot) : nullptr;
    if (!scene_runs) skip(root_slot);
}

void MissedReleases::begin_absence(Slot slot) {
    skipped_in_.resize(stage_->nodes.capacity());
    skipped_in_[slot] = tick_;
    if (stage_->nodes.record[slot].parked) return;
    if (!down_before_) {
        ButtonList down = InputAccess::list_was_down(*stage_->services.input);
        down_before_ = down.empty() ? nullptr : std::make_shared<const ButtonList>(std::move(down));
    }
    if (*down_before_) owed_.emplace(slot, *down_before_);
}

MissedReleases::Owed MissedReleases::take(Slot slot) {
    const auto found = owed_.extract(slot);
    return found ? found.mapped() : nullptr;
}

void MissedReleases::update(Node& node, Seconds dt) {
    const Slot slot = slot_of(node);
    const Owed owed = slot == root_slot && owed_to_scene_ ? owed_to_scene_ : take(slot);
    const RepeatedReleases repeated{*stage_->services.input, owed.get()};
    node.on_update(dt);
}

void MissedReleases::call_scene(void (Scene::*hook)()) {
    const RepeatedReleases repeated{*stage_->services.input, owed_to_scene_.get()};
    (stage_->scene().*hook)();
}

// A node that comes back from a pool starts afresh.
void MissedReleases::on_presence_change(Slot slot) {
    if (!owed_.empty() && stage_->nodes.record[slot].parked) owed_.erase(slot);
}

void MissedReleases::on_releasing(std::span<const Slot> slots) {
    if (skipped_in_.empty()) return;
    for (const Slot slot : slots) {
        if (slot < skipped_in_.size() && std::exchange(skipped_in_[slot], 0) != 0) owed_.erase(slot);
    }
}

}  // namespace puck::detail
