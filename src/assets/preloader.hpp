#pragma once

#include "assets/cache.hpp"
#include "platform/work_queue.hpp"

#include <deque>
#include <exception>
#include <optional>

namespace puck::assets {
class Preloader;
}

namespace puck::detail {

struct PreloadBatch {
    /// Null once it is done, or its Assets has gone.
    assets::Preloader* preloader = nullptr;
    int total = 0;
    int loaded = 0;
    std::vector<std::shared_ptr<assets::CacheEntry>> entries{};
};

}  // namespace puck::detail

namespace puck::assets {

/// One asset on its way through a queue, and then the asset or the error.
class LoadTask {
public:
    LoadTask(platform::WorkQueue& queue, std::function<Loaded()> load);

    bool is_done() const { return queue_->is_done(ticket_); }
    /// Waits for it, and throws what the loading threw.
    Loaded take_result();

private:
    struct Outcome {
        Loaded loaded;
        std::exception_ptr error;
    };

    platform::WorkQueue* queue_;
    std::shared_ptr<Outcome> outcome_ = std::make_shared<Outcome>();
    platform::WorkQueue::Ticket ticket_ = 0;
};

/// Loads in the background, in order. Nothing of that shows until deliver() is called, so the caller decides, and
/// can record, what a game sees when.
class Preloader {
public:
    explicit Preloader(Cache& cache) : cache_{&cache} {}
    /// Waits for the one file that is being loaded.
    ~Preloader();
    Preloader(const Preloader&) = delete;
    Preloader& operator=(const Preloader&) = delete;

    std::shared_ptr<detail::PreloadBatch> start(const std::vector<Request>& requests);

    /// To be called once a frame: where there are no threads, this is what loads.
    void run_slice() { queue_.run_slice(); }

    /// How many have been asked for and not delivered. Those that were in the cache count too.
    int pending() const { return static_cast<int>(jobs_.size()); }
    /// How many of those, from the first, can be delivered without waiting.
    int ready() const;
    /// Puts the next ones in the cache and counts them as loaded, waiting for them if need be.
    void deliver(int count);

private:
    struct Job {
        Request request{};
        std::shared_ptr<detail::PreloadBatch> batch{};
        /// None for what was in the cache.
        std::optional<LoadTask> task{};
    };

    Cache* cache_;
    std::deque<Job> jobs_;
    platform::WorkQueue queue_;
};

}  // namespace puck::assets
