#pragma once

// Shares a loop among the processor's cores. The loop is cut in the same places for any number of threads, so one whose
// chunks write apart from each other gives the same bits everywhere. A game's own code is never called from one.

#include <algorithm>
#include <cstddef>

namespace puck::detail {

/// How many threads work on a loop, the caller's included: one for each core up to 8, or what PUCK_THREADS says. It is
/// 1 in a browser.
int thread_count();
/// For tests and benchmarks. Holds for the whole process.
void set_thread_count(int count);

/// Calls `run(context, index)` for each index below `count`, in any order and on any thread.
void run_chunks(std::size_t count, void (*run)(const void* context, std::size_t index), const void* context);

inline std::size_t chunk_count(std::size_t count, std::size_t grain) {
    return (count + grain - 1) / grain;
}

/// Calls `body(begin, end)` for each `grain` items in a row, and returns when all are done; `begin / grain` numbers the
/// chunk. If any throw, one of the exceptions is thrown then. To wake a thread takes tens of microseconds, so a chunk
/// should be about that much work.
template <class Body>
void parallel_for(std::size_t count, std::size_t grain, const Body& body) {
    const auto chunk = [&](std::size_t index) { body(index * grain, std::min(count, (index + 1) * grain)); };
    using Chunk = decltype(chunk);
    run_chunks(
        chunk_count(count, grain),
        [](const void* context, std::size_t index) { (*static_cast<const Chunk*>(context))(index); }, &chunk);
}

}  // namespace puck::detail
