#include "platform/work_queue.hpp"

#include "platform/system.hpp"

#include <deque>

namespace puck::platform {

struct WorkQueue::State {
    std::deque<std::function<void()>> jobs;
    Ticket done = 0;
};

WorkQueue::WorkQueue() : state_{std::make_unique<State>()} {}

WorkQueue::~WorkQueue() = default;

WorkQueue::Ticket WorkQueue::add(std::function<void()> job) {
    state_->jobs.push_back(std::move(job));
    return state_->done + state_->jobs.size();
}

void WorkQueue::run_slice() {
    if (state_->jobs.empty()) return;
    const Seconds end = monotonic_time() + 8ms;
    do {
        wait_for(state_->done + 1);
    } while (!state_->jobs.empty() && monotonic_time() < end);
}

bool WorkQueue::is_done(Ticket ticket) const {
    return state_->done >= ticket;
}

void WorkQueue::wait_for(Ticket ticket) {
    for (; state_->done < ticket; ++state_->done) {
        state_->jobs.front()();
        state_->jobs.pop_front();
    }
}

}  // namespace puck::platform
