#include "core/jobs.hpp"

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>

namespace puck::detail {
namespace {

// These loops wait on memory, which more cores do not make faster.
constexpr int most_threads = 8;
// The loops of a frame come close together, so a worker looks this often for the next before it sleeps: about 0.2 ms.
constexpr int looks_before_sleep = 1000;

/// One call of run_chunks(). Each thread starts on the same share of the chunks every time, so their data stays in its
/// core's cache. Then it helps with the others, so nobody waits for a thread that is late.
class Job {
public:
    Job(std::size_t count, int threads, void (*run)(const void*, std::size_t), const void* context)
        : run_{run}, context_{context}, threads_{threads} {
        for (int thread = 0; thread < threads; ++thread) {
            shares_[thread].next.store(count * thread / threads, std::memory_order_relaxed);
            shares_[thread].end = count * (thread + 1) / threads;
        }
    }

    void work(int thread) {
        for (int turn = 0; turn < threads_ && thread < threads_; ++turn) {
            Share& share = shares_[(thread + turn) % threads_];
            for (std::size_t index = share.next++; index < share.end; index = share.next++) {
                try {
                    run_(context_, index);
                } catch (...) {
                    if (!has_failed_.exchange(true)) failure_ = std::current_exception();
                }
            }
        }
    }

    void throw_failure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    struct alignas(64) Share {
        std::atomic<std::size_t> next = 0;
        std::size_t end = 0;
    };

    std::array<Share, most_threads> shares_;
    void (*run_)(const void*, std::size_t);
    const void* context_;
    int threads_;
    std::atomic<bool> has_failed_ = false;
    std::exception_ptr failure_;
};

class Workers {
public:
    /// It is never destroyed, so a game may tick from the destructor of a static.
    static Workers& shared() {
        static Workers& workers = *new Workers;
        return workers;
    }

    /// While they are busy, as for another App or an outer loop, the caller does it all.
    void share(Job& job, int threads) {
        if (is_busy_.exchange(true)) return job.work(0);
        job_ = &job;
        {
            const std::lock_guard lock{mutex_};
            ++jobs_given_;
        }
        hire(threads - 1);
        given_.notify_all();
        job.work(0);
        job_ = nullptr;
        while (visitors_ != 0) {
            std::this_thread::yield();
        }
        is_busy_ = false;
    }

private:
    void hire(int wanted) noexcept {
        try {
            for (; hired_ < wanted; ++hired_) {
                std::thread{&Workers::serve, this, hired_ + 1}.detach();
            }
        } catch (const std::exception&) {
            hired_ = most_threads;  // the system has no more, and those that there are will do
        }
    }

    [[noreturn]] void serve(int thread) {
        for (std::uint64_t seen = 0;;) {
            for (int look = 0; look < looks_before_sleep && jobs_given_ == seen; ++look) {
                std::this_thread::yield();
            }
            if (jobs_given_ == seen) {
                std::unique_lock lock{mutex_};
                given_.wait(lock, [&] { return jobs_given_ != seen; });
            }
            seen = jobs_given_;
            ++visitors_;
            if (Job* job = job_) job->work(thread);
            --visitors_;
        }
    }

    std::atomic<bool> is_busy_ = false;
    std::atomic<Job*> job_ = nullptr;
    /// The workers that may be using `job_`.
    std::atomic<int> visitors_ = 0;
    std::atomic<std::uint64_t> jobs_given_ = 0;
    std::mutex mutex_;
    std::condition_variable given_;
    int hired_ = 0;
};

int default_thread_count() {
    const char* wanted = std::getenv("PUCK_THREADS");
    const long long count = wanted != nullptr ? std::strtoll(wanted, nullptr, 10) : std::thread::hardware_concurrency();
    return static_cast<int>(std::clamp<long long>(count, 1, most_threads));
}

std::atomic<int>& chosen_thread_count() {
    static std::atomic<int> count{default_thread_count()};
    return count;
}

}  // namespace

int thread_count() {
    return chosen_thread_count().load(std::memory_order_relaxed);
}

void set_thread_count(int count) {
    chosen_thread_count() = std::clamp(count, 1, most_threads);
}

void run_chunks(std::size_t count, void (*run)(const void*, std::size_t), const void* context) {
    if (count <= 1) {
        if (count == 1) run(context, 0);
        return;
    }
    const int threads = static_cast<int>(std::min<std::size_t>(thread_count(), count));
    Job job{count, threads, run, context};
    if (threads > 1) {
        Workers::shared().share(job, threads);
    } else {
        job.work(0);
    }
    job.throw_failure();
}

}  // namespace puck::detail
