#pragma once

#include "core/block_pool.hpp"
#include "runner/action_spec.hpp"
#include "runner/shifts.hpp"
#include "runner/tracks.hpp"
#include "tree/listener.hpp"

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace puck::detail {

/// Runs a scene's actions. A run is either awake, and its spec is called each tick, or it is batched (see BatchPlan).
/// Awake runs go in the order in which they were started.
class ActionRunner final : TreeListener {
public:
    explicit ActionRunner(Stage& stage);

    /// An empty key is no key.
    RunId start(Slot slot, Action action, std::string_view key, std::function<void()> on_done);
    /// For a run that is running. Safe from inside its own callbacks.
    void stop(RunId id);
    void stop_all(Slot slot);
    /// Runs those that are running to their ends, side by side: see RunningAction::finish (finishing.cpp).
    void finish_now(RunId id);
    void finish_all_now(Slot slot);
    /// A run of another node acts on this one, so its own must keep their place in the order.
    void note_guest(Slot slot);
    /// Takes the node's runs out of the dense loops, for this step at least.
    void wake_all(Slot slot);
    Shifts& shifts() { return shifts_; }

    RunId find(Slot slot, std::string_view key) const;
    int count(Slot slot) const;
    std::uint32_t serial(RunId id) const { return runs_[id].serial; }
    bool is_running(RunId id, std::uint32_t serial) const { return runs_[id].serial == serial && !is_stopped(id); }
    bool is_stopped(RunId id) const { return runs_[id].status == Status::stopped; }

    /// What the state's hash and dump show of a run. Times are in its node's seconds.
    struct Progress {
        Slot slot;
        std::string_view key;
        float elapsed;
        float duration;
    };

    template <class Visit>
    void for_each_running(const Visit& visit) const {
        RunId next = 0;
        for (const Run& run : runs_) {
            const RunId id = next++;
            if (run.status == Status::stopped) continue;
            const double untold = run.status == Status::batched ? tracks_.slept(id) : run.owed;
            const std::string_view key = run.label != no_label ? labels_[run.label].key : std::string_view{};
            visit(Progress{run.slot, key, run.told + static_cast<float>(untold), run.duration});
        }
    }

    /// With no time, it only releases the runs that have been stopped.
    void advance(double seconds);
    /// For the run that is executing: has make_removals() remove its node, unless it is stopped or halted by then.
    void put_off_removal();
    void make_removals();

private:
    enum class Status : std::uint8_t { stopped, awake, batched };
    static constexpr std::uint32_t no_label = 0x3FFFFF;

    struct Run {
        Action action;
        /// Null until the spec is started, and after it is ended.
        void* state = nullptr;
        /// Time that has passed for the run, and that its spec has not been told of. With `changes_speed` it is the
        /// scene's.
        double owed = 0;
        /// For Progress alone: the time that it has been told of, and the spec's duration, to save a visit there.
        float told = 0;
        float duration = 0;
        Slot slot = no_slot;
        /// The next run of the same node.
        RunId next = no_run;
        std::uint32_t serial = 0;
        std::uint32_t label : 22 = no_label;
        /// A run of another node acts on its node too.
        bool is_contested : 1 = false;
        bool changes_speed : 1 = false;
        Status status : 8 = Status::stopped;
    };

    /// What only some runs have.
    struct Label {
        std::string key;
        std::function<void()> on_done;
        /// A run that a timer starts gets the whole of that tick, and so is this many seconds ahead of its time.
        double head_start = 0;
    };

    /// A run whose spec is on the call stack. There are several while a callback of one finishes another.
    struct Execution {
        RunId id = no_run;
        Finishing* finishing = nullptr;
        ActionContext* context = nullptr;
        Execution* outer = nullptr;
        /// Its completion, once it has removed its own node.
        std::function<void()> owed_completion{};
        std::optional<double> owed_lateness{};
        /// Set by its own callback, which has asked to finish it.
        void (ActionRunner::*afterwards)(RunId) = nullptr;
        int loops = 0;
    };

    /// A node that the actions which are being finished act on, and how they found it.
    struct Mover {
        Lease lease;
        Slot slot;
        Transform pose;
    };

    /// A run that waits for make_removals().
    struct Remover {
        RunId id;
        std::uint32_t serial;
        std::optional<double> lateness;
    };

    static constexpr std::size_t prefetch_batch = 32;

    void on_removed(Slot slot) override;
    void on_destroying(std::span<const Slot> slots) override;
    void on_rebased(const Rebase& change) override;

    void wake(RunId id);
    void wake_due();
    void prefetch_runs(std::span<const RunId> ids) const;
    void prefetch_new_runs(std::size_t first) const;
    /// Returns whether the run stays awake.
    bool step(RunId id);
    double head_start(RunId id) const { return runs_[id].label != no_label ? labels_[runs_[id].label].head_start : 0; }
    /// The run's seconds to one of the scene's.
    double rate_of(RunId id) const;
    bool is_overdue(RunId id) const;
    void show_first_frame(RunId id);
    std::function<void()> take_completion(RunId id);
    /// Null unless the run's spec is on the call stack.
    Execution* execution_of(RunId id) const;
    Leftover advance_spec(Execution& execution);
    void finish_together(std::span<const RunId> ids);
    /// One step of that. Returns how many repeats it made.
    int hurry(RunId id, double seconds, Finishing& finishing);
    void note_mover(Slot slot);
    void finish(RunId id, double lateness);
    void complete(const std::function<void()>& on_done, std::optional<double> lateness);
    bool try_batch(RunId id);
    void unlink(RunId id);
    void end_spec(RunId id, Ending ending, Teardown teardown = Teardown::whole);
    void release(RunId id);

    Stage* stage_;
    NodeTable* nodes_;
    BlockPool* pool_;
    Tracks tracks_;
    std::vector<Run> runs_;
    std::vector<RunId> free_runs_;
    std::vector<Label> labels_;
    std::vector<std::uint32_t> free_labels_;

    /// A run that is stopped while it is in this list is released when its turn comes.
    /// By RunId: the run of the same node that leads to it, if it is not the first. Most nodes have one, and no entry.
    std::vector<RunId> previous_;
    std::vector<RunId> awake_;
    std::vector<RunId> due_;
    std::vector<Remover> removers_;
    Shifts shifts_;

    std::uint32_t next_serial_ = 1;
    /// The innermost.
    Execution* execution_ = nullptr;
    /// Null unless actions are being finished.
    std::vector<Mover>* movers_ = nullptr;
    /// How many calls that finish actions are under way.
    int finishing_depth_ = 0;
};

}  // namespace puck::detail
