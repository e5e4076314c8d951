#include "inspector/fingerprints.hpp"

#include "director/state_hash.hpp"
#include "inspector/node_titles.hpp"

#include <algorithm>

namespace puck::inspector {
namespace {

constexpr std::size_t slots_a_tick = 256;
constexpr std::size_t prints_a_tick = 48;
constexpr std::size_t most_print_bytes = std::size_t{64} << 20;

std::string title_by_low_bits(const detail::SceneStack& stack, std::uint32_t id) {
    for (const std::unique_ptr<detail::Stage>& stage : stack.stages()) {
        for (const detail::NodeRecord& record : stage->nodes.record) {
            if (record.node != nullptr && static_cast<std::uint32_t>(record.id) == id) return title_of(*record.node);
        }
    }
    return format_text("node #{}, which is gone", id);
}

}  // namespace

/// As of the last checkpoint, by slot.
struct Fingerprints::StagePrints {
    explicit StagePrints(detail::Stage& /*stage*/) {}

    std::vector<Print> last;
};

// By id, as a look at the HUD or the camera takes a slot.
std::size_t Fingerprints::find_changes(const detail::SceneStack& stack) {
    std::size_t slots = 0;
    changed_.clear();
    for (const std::unique_ptr<detail::Stage>& stage : stack.stages()) {
        std::vector<Print>& last = stage->system<StagePrints>().last;
        last.resize(stage->nodes.capacity());
        slots += last.size();
        for (detail::Slot slot = 0; slot < last.size(); ++slot) {
            const std::uint32_t hash = detail::node_hash(*stage, slot);
            const Print now{hash != 0 ? static_cast<std::uint32_t>(stage->nodes.record[slot].id) : 0, hash};
            const Print before = std::exchange(last[slot], now);
            if (before.hash != 0 && before.id != now.id) changed_.push_back({before.id, 0});
            if (hash != 0 && before != now) changed_.push_back(now);
        }
    }
    std::ranges::sort(changed_);
    return slots;
}

void Fingerprints::observe(const detail::SceneStack& stack, bool is_rerun) {
    const std::int64_t tick = stack.services().ticks;
    if (is_rerun) {
        if (passed_ == checkpoints_.size() || checkpoints_[passed_].tick > tick) return;
        find_changes(stack);
        if (!difference_) compare(stack);
        ++passed_;
        return;
    }
    const std::size_t bytes = prints_.size() * sizeof(Print) + checkpoints_.size() * sizeof(Checkpoint);
    if (tick < next_tick_ || bytes > most_print_bytes) return;
    const std::size_t slots = find_changes(stack);
    prints_.insert(prints_.end(), changed_.begin(), changed_.end());
    checkpoints_.push_back({tick, prints_.size()});
    passed_ = checkpoints_.size();
    next_tick_ =
        tick + 1 + static_cast<std::int64_t>(std::max((slots - 1) / slots_a_tick, changed_.size() / prints_a_tick));
}

void Fingerprints::compare(const detail::SceneStack& stack) {
    const auto first = prints_.begin() + static_cast<std::ptrdiff_t>(prints_before(passed_));
    const auto last = prints_.begin() + static_cast<std::ptrdiff_t>(checkpoints_[passed_].end);
    const auto [kept, now] = std::mismatch(first, last, changed_.begin(), changed_.end());
    if (kept == last && now == changed_.end()) return;
    const std::uint32_t id = kept == last ? now->id : now == changed_.end() ? kept->id : std::min(kept->id, now->id);
    difference_ = {stack.services().ticks, passed_ > 0 ? checkpoints_[passed_ - 1].tick : 0,
                   title_by_low_bits(stack, id)};
}

void Fingerprints::restart() {
    passed_ = 0;
    difference_.reset();
}

void Fingerprints::take_over() {
    prints_.resize(prints_before(passed_));
    checkpoints_.resize(passed_);
    next_tick_ = 0;
}

}  // namespace puck::inspector
