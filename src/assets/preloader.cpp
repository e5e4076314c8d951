#include "assets/preloader.hpp"

#include "core/format.hpp"

#include <puck/assets/preload.hpp>

#include <algorithm>
#include <set>

namespace puck::assets {

LoadTask::LoadTask(platform::WorkQueue& queue, std::function<Loaded()> load) : queue_{&queue} {
    ticket_ = queue.add([load = std::move(load), outcome = outcome_] {
        try {
            outcome->loaded = load();
        } catch (...) {
            outcome->error = std::current_exception();
        }
    });
}

Loaded LoadTask::take_result() {
    queue_->wait_for(ticket_);
    if (outcome_->error) std::rethrow_exception(outcome_->error);
    return std::move(outcome_->loaded);
}

Preloader::~Preloader() {
    for (const Job& job : jobs_) {
        job.batch->preloader = nullptr;
    }
}

std::shared_ptr<detail::PreloadBatch> Preloader::start(const std::vector<Request>& requests) {
    auto batch = std::make_shared<detail::PreloadBatch>();
    batch->total = static_cast<int>(requests.size());
    if (requests.empty()) return batch;
    batch->preloader = this;

    // The frames of one sheet are many requests for one file.
    std::set<std::pair<Use, std::string_view>> queued;
    for (const Request& request : requests) {
        Job& job = jobs_.emplace_back(Job{request, batch});
        if (std::shared_ptr<CacheEntry> known = cache_->find(request)) {
            batch->entries.push_back(std::move(known));
        } else if (queued.emplace(request.use, request.source).second) {
            job.task.emplace(queue_, request.load);
        }
    }
    return batch;
}

int Preloader::ready() const {
    const auto is_loading = [](const Job& job) { return job.task && !job.task->is_done(); };
    return static_cast<int>(std::ranges::find_if(jobs_, is_loading) - jobs_.begin());
}

void Preloader::deliver(int count) {
    for (; count > 0 && !jobs_.empty(); --count) {
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        if (++job.batch->loaded == job.batch->total) job.batch->preloader = nullptr;
        // The game may have asked for it meanwhile, and must keep what it was given.
        std::shared_ptr<CacheEntry> entry = cache_->find(job.request);
        try {
            if (!entry && job.task) entry = cache_->add(job.request, job.task->take_result());
        } catch (const Error& error) {
            warn("{}", error.what());
        }
        if (!entry) continue;
        entry->is_awaited = true;
        job.batch->entries.push_back(std::move(entry));
    }
}

}  // namespace puck::assets

namespace puck {

int Preload::total() const {
    return batch_ ? batch_->total : 0;
}

int Preload::loaded() const {
    return batch_ ? batch_->loaded : 0;
}

float Preload::progress() const {
    return is_done() ? 1 : static_cast<float>(loaded()) / static_cast<float>(total());
}

void Preload::wait() const {
    while (batch_ && batch_->preloader != nullptr) {
        batch_->preloader->deliver(1);
    }
}

}  // namespace puck
