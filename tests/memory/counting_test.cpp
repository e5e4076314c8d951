#include "memory/counting.hpp"

#include <gtest/gtest.h>

#include <malloc.h>

#include <cstdlib>
#include <new>
#include <vector>

namespace puck::testing {
namespace {

thread_local std::int64_t allocation_count = 0;
thread_local std::int64_t held_byte_count = 0;

std::int64_t footprint(void* block) {
    return static_cast<std::int64_t>(malloc_usable_size(block) + sizeof(void*));
}

void* counted_new(std::size_t size, std::size_t alignment) {
    void* block = nullptr;
    if (posix_memalign(&block, std::max(alignment, alignof(std::max_align_t)), size) != 0) throw std::bad_alloc{};
    ++allocation_count;
    held_byte_count += footprint(block);
    return block;
}

void counted_delete(void* block) {
    if (block != nullptr) held_byte_count -= footprint(block);
    std::free(block);
}

}  // namespace

std::int64_t allocations_made() {
    return allocation_count;
}

std::int64_t bytes_held() {
    return held_byte_count;
}

TEST(Counting, SeesAnAllocation) {
    const std::int64_t allocations = allocations_made();
    const std::int64_t bytes = bytes_held();
    const std::vector<char> block(1000);
    EXPECT_EQ(allocations_made() - allocations, 1);
    EXPECT_NEAR(bytes_held() - bytes, 1000, 32);
}

}  // namespace puck::testing

// The array forms call these.
void* operator new(std::size_t size) {
    return puck::testing::counted_new(size, 1);
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return puck::testing::counted_new(size, 1);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return puck::testing::counted_new(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return puck::testing::counted_new(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept {
    puck::testing::counted_delete(block);
}
void operator delete(void* block, std::size_t) noexcept {
    puck::testing::counted_delete(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
    puck::testing::counted_delete(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
    puck::testing::counted_delete(block);
}
