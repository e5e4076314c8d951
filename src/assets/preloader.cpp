#include "assets/preloader.hpp"

#include "core/format.hpp"

#include <puck/assets/preload.hpp>

#include <algorithm>
#include <set>

namespace puck::assets {

Preloader::~Preloader() {
    {
        const std::scoped_lock lock{mutex_};
        tasks_.clear();
    }
    if (worker_.joinable()) worker_.join();
    for (const Job& job : jobs_) {
        job.batch->preloader = nullptr;
    }
}

std::shared_ptr<detail::PreloadBatch> Preloader::start(const std::vector<Request>& requests) {
    auto batch = std::make_shared<detail::PreloadBatch>();
    batch->total = static_cast<int>(requests.size());
    if (requests.empty()) return batch;
    batch->preloader = this;

    const std::scoped_lock lock{mutex_};
    // The frames of one sheet are many requests for one file.
    std::set<std::pair<Use, std::string_view>> queued;
    for (const Request& request : requests) {
        Job& job = jobs_.emplace_back(Job{request, batch});
        if (std::shared_ptr<CacheEntry> known = cache_->find(request)) {
            batch->entries.push_back(std::move(known));
        } else if (queued.emplace(request.use, request.source).second) {
            job.result = tasks_.emplace_back(request.load).get_future();
        }
    }
    if (!is_working_ && !tasks_.empty()) {
        if (worker_.joinable()) worker_.join();
        worker_ = std::thread{&Preloader::work, this};
        is_working_ = true;
    }
    return batch;
}

void Preloader::work() {
    std::unique_lock lock{mutex_};
    while (!tasks_.empty()) {
        std::packaged_task<Loaded()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        lock.lock();
    }
    is_working_ = false;
}

int Preloader::ready() const {
    const auto is_loading = [](const Job& job) {
        return job.result.valid() && job.result.wait_for(Seconds{}) != std::future_status::ready;
    };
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
            if (!entry && job.result.valid()) entry = cache_->add(job.request, job.result.get());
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
