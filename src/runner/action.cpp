#include <puck/scene/action.hpp>

#include "core/block_pool.hpp"
#include "core/scoped_value.hpp"
#include "runner/action_runner.hpp"
#include "runner/action_spec.hpp"
#include "tree/stage.hpp"

#include <mutex>
#include <vector>

namespace puck {
namespace detail {
namespace {

class NothingSpec final : public ActionSpec {
public:
    NothingSpec() : ActionSpec{0, 0} {}

    Leftover advance(ActionContext&, void*, double seconds) const override { return seconds; }
    Action reversed() const override { return {}; }
};

// An action belongs to no App, so neither can its memory.
struct SpecMemory {
    std::mutex mutex;
    BlockPool pool;
};

SpecMemory& spec_memory() {
    // Never destroyed: a static Action may end while the program exits.
    static auto* const memory = new SpecMemory;
    return *memory;
}

// Parts nest only so deep, but an action's closure may hold another action, and so on without end. Those that lie too
// deep for the stack are handed to the outermost call.
void delete_spec(const ActionSpec& spec) {
    constexpr int most_nested = 32;
    thread_local int nested = 0;
    thread_local std::vector<const ActionSpec*>* put_off = nullptr;

    if (nested == most_nested) return put_off->push_back(&spec);
    const ScopedValue deeper{nested, nested + 1};
    if (nested > 1) return delete &spec;

    std::vector<const ActionSpec*> left;
    const ScopedValue collecting{put_off, &left};
    delete &spec;
    while (!left.empty()) {
        const ActionSpec* last = left.back();
        left.pop_back();
        delete last;
    }
}

}  // namespace

void* ActionSpec::operator new(std::size_t size) {
    const std::scoped_lock lock{spec_memory().mutex};
    return spec_memory().pool.allocate(size);
}

void ActionSpec::operator delete(void* memory, std::size_t size) noexcept {
    const std::scoped_lock lock{spec_memory().mutex};
    spec_memory().pool.release(memory, size);
}

Action ActionSpec::reversed() const {
    return ActionAccess::share(*this);
}

Action ActionAccess::share(const ActionSpec& spec) {
    spec.users_.fetch_add(1, std::memory_order_relaxed);
    Action action;
    action.spec_ = &spec;
    return action;
}

const ActionSpec& ActionAccess::spec(const Action& action) {
    if (action.spec_ != nullptr) return *action.spec_;
    static const NothingSpec nothing;
    return nothing;
}

void ActionAccess::release(const ActionSpec& spec) {
    if (spec.users_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete_spec(spec);
}

Node& ActionContext::node() const {
    return stage.node(slot);
}

bool ActionContext::has_node() const {
    return outer_ != nullptr ? lease_.holds() : stage.nodes.record[slot].node != nullptr;
}

bool ActionContext::is_halted() const {
    if (finishing != nullptr) return false;
    return outer_ != nullptr ? outer_->is_halted() : stage.is_halted(slot);
}

std::optional<double> ActionContext::lateness(double leftover) const {
    return stage.capped_lateness(finishing != nullptr ? 0 : leftover / pace - head_start);
}

double ActionContext::steadying(Slot target) const {
    const ActionContext& own = outermost();
    if (finishing != nullptr || steadied != nullptr || !stage.nodes.is_within(own.slot, target)) return 1;
    double others = 1;
    for (Slot above = own.slot; above != no_slot; above = stage.nodes.parent_of(above)) {
        if (above != target) others = std::min(others * stage.nodes.record[above].speed(), double{max_inherited_speed});
    }
    return others / own.rate;
}

double ActionContext::unsteadied(double leftover, double steadying) const {
    const ActionContext& own = outermost();
    if (finishing != nullptr || steadied != nullptr) return leftover;
    return steadying > 0 ? leftover / steadying * std::min(1.0, stage.inherited_speed(own.slot) / own.rate) : 0;
}

bool ActionContext::stopped() const {
    return outer_ != nullptr ? !lease_.holds() || outer_->stopped()
                             : stage.system<detail::ActionRunner>().is_stopped(run_);
}

}  // namespace detail

Action::Action(const Action& other) noexcept
    : Action{other.spec_ != nullptr ? detail::ActionAccess::share(*other.spec_) : Action{}} {}

Action& Action::operator=(Action other) noexcept {
    std::swap(spec_, other.spec_);
    return *this;
}

Action::~Action() {
    if (spec_ != nullptr) detail::ActionAccess::release(*spec_);
}

Seconds Action::duration() const {
    return Seconds{detail::spec_of(*this).duration()};
}

Action Action::reversed() const {
    return detail::spec_of(*this).reversed();
}

bool RunningAction::is_running() const {
    return node_ && detail::stage_of(*node_).system<detail::ActionRunner>().is_running(index_, serial_);
}

void RunningAction::stop() const {
    if (is_running()) detail::stage_of(*node_).system<detail::ActionRunner>().stop(index_);
}

RunningAction Node::run(Action action, std::function<void()> on_done) {
    return run(std::move(action), {}, std::move(on_done));
}

RunningAction Node::run(Action action, std::string_view key, std::function<void()> on_done) {
    stop_action(key);
    if (is_removed()) return {};
    RunningAction running;
    running.node_ = *this;
    running.index_ = stage_->system<detail::ActionRunner>().start(slot_, std::move(action), key, std::move(on_done));
    running.serial_ = stage_->system<detail::ActionRunner>().serial(running.index_);
    return running;
}

bool Node::has_action(std::string_view key) const {
    return stage_->system<detail::ActionRunner>().find(slot_, key) != detail::no_run;
}

void Node::stop_action(std::string_view key) {
    const detail::RunId run = stage_->system<detail::ActionRunner>().find(slot_, key);
    if (run != detail::no_run) stage_->system<detail::ActionRunner>().stop(run);
}

void Node::stop_all_actions() {
    stage_->system<detail::ActionRunner>().stop_all(slot_);
}

int Node::action_count() const {
    return stage_->system<detail::ActionRunner>().count(slot_);
}

}  // namespace puck
