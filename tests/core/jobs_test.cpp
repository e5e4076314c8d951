#include "core/jobs.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>
#include <thread>
#include <vector>

namespace puck::detail {
namespace {

class Jobs : public ::testing::TestWithParam<int> {
protected:
    Jobs() { set_thread_count(GetParam()); }
    ~Jobs() override { set_thread_count(usual_); }

private:
    int usual_ = thread_count();
};

TEST_P(Jobs, EachItemIsInOneChunkThatStartsAtAMultipleOfTheGrain) {
    for (std::size_t count = 0; count < 300; ++count) {
        std::vector<std::size_t> chunk_of(count);
        parallel_for(count, 7, [&](std::size_t begin, std::size_t end) {
            for (std::size_t item = begin; item < end; ++item) {
                chunk_of[item] += 1 + begin;
            }
        });
        for (std::size_t item = 0; item < count; ++item) {
            ASSERT_EQ(chunk_of[item], 1 + item / 7 * 7);
        }
    }
}

TEST_P(Jobs, AsManyChunksRunAtOnceAsThereAreThreads) {
    std::atomic<int> arrived = 0;
    parallel_for(GetParam(), 1, [&](std::size_t, std::size_t) {
        ++arrived;
        while (arrived < GetParam()) {
            std::this_thread::yield();
        }
    });
    EXPECT_EQ(arrived, GetParam());
}

TEST_P(Jobs, AnExceptionReachesTheCallerAfterAllChunks) {
    std::atomic<int> done = 0;
    const auto body = [&](std::size_t begin, std::size_t) {
        ++done;
        if (begin % 10 == 9) throw std::runtime_error{"no"};
    };
    EXPECT_THROW(parallel_for(100, 1, body), std::runtime_error);
    EXPECT_EQ(done, 100);
}

TEST_P(Jobs, LoopsMayNestAndComeFromTwoThreads) {
    std::atomic<int> done = 0;
    const auto nest = [&] {
        parallel_for(20, 1,
                     [&](std::size_t, std::size_t) { parallel_for(20, 1, [&](std::size_t, std::size_t) { ++done; }); });
    };
    std::thread other{nest};
    nest();
    other.join();
    EXPECT_EQ(done, 800);
}

INSTANTIATE_TEST_SUITE_P(Threads, Jobs, ::testing::Values(1, 2, 5));

}  // namespace
}  // namespace puck::detail
