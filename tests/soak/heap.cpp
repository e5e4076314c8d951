#include "soak/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef PUCK_IS_SANITIZED

#include <sanitizer/allocator_interface.h>

namespace puck::testing {

std::int64_t whole_heap_bytes() {
    return static_cast<std::int64_t>(__sanitizer_get_current_allocated_bytes());
}

std::int64_t cpp_heap_bytes() {
    return 0;
}

}  // namespace puck::testing

#else

namespace puck::testing {
namespace {

std::atomic<std::int64_t> live_cpp_bytes = 0;

void* count_in(void* block) {
    if (block == nullptr) throw std::bad_alloc{};
    live_cpp_bytes += static_cast<std::int64_t>(malloc_usable_size(block));
    return block;
}

void count_out_and_free(void* block) {
    live_cpp_bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
    std::free(block);
}

/// glibc keeps up to seven freed blocks of each small size for the thread, and counts them as in use. That wanders by
/// 200 KB, unless all those places are full.
void fill_thread_cache() {
    for (std::size_t size = 24; size <= 1032; size += 16) {
        std::array<void*, 7> blocks{};
        std::ranges::generate(blocks, [size] { return std::malloc(size); });
        std::ranges::for_each(blocks, [](void* block) { std::free(block); });
    }
}

}  // namespace

std::int64_t whole_heap_bytes() {
    fill_thread_cache();
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

std::int64_t cpp_heap_bytes() {
    return live_cpp_bytes;
}

}  // namespace puck::testing

// The array and nothrow forms call these.
void* operator new(std::size_t size) {
    return puck::testing::count_in(std::malloc(size));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return puck::testing::count_in(memalign(static_cast<std::size_t>(alignment), size));
}
void operator delete(void* block) noexcept {
    puck::testing::count_out_and_free(block);
}
void operator delete(void* block, std::size_t) noexcept {
    puck::testing::count_out_and_free(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    puck::testing::count_out_and_free(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    puck::testing::count_out_and_free(block);
}

#endif
