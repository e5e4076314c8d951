#include "platform/work_queue.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace puck::platform {

struct WorkQueue::State {
    void work() {
        std::unique_lock lock{mutex};
        while (!jobs.empty()) {
            const std::function<void()> job = std::move(jobs.front());
            jobs.pop_front();
            lock.unlock();
            job();
            lock.lock();
            ++done;
            job_done.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable job_done;
    std::deque<std::function<void()>> jobs;
    Ticket added = 0;
    Ticket done = 0;
    /// It ends when there is nothing to do.
    std::thread worker;
};

WorkQueue::WorkQueue() : state_{std::make_unique<State>()} {}

WorkQueue::~WorkQueue() {
    {
        const std::scoped_lock lock{state_->mutex};
        state_->jobs.clear();
    }
    if (state_->worker.joinable()) state_->worker.join();
}

WorkQueue::Ticket WorkQueue::add(std::function<void()> job) {
    const std::scoped_lock lock{state_->mutex};
    if (state_->done == state_->added) {
        if (state_->worker.joinable()) state_->worker.join();
        state_->worker = std::thread{&State::work, state_.get()};
    }
    state_->jobs.push_back(std::move(job));
    return ++state_->added;
}

void WorkQueue::run_slice() {}

bool WorkQueue::is_done(Ticket ticket) const {
    const std::scoped_lock lock{state_->mutex};
    return state_->done >= ticket;
}

void WorkQueue::wait_for(Ticket ticket) {
    std::unique_lock lock{state_->mutex};
    state_->job_done.wait(lock, [&] { return state_->done >= ticket; });
}

}  // namespace puck::platform
