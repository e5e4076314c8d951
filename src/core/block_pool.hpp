#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace puck {

/// Memory for many small objects that come and go, with no header on each and a few instructions a call. It is for one
/// thread, and goes back to the system only when the pool ends.
class BlockPool {
public:
    BlockPool() = default;
    ~BlockPool();
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;

    /// Aligned for any type of this size whose alignment is at most `max_alignment`.
    void* allocate(std::size_t size);
    /// `size` is the one that was asked for.
    void release(void* block, std::size_t size) noexcept;

    static constexpr std::size_t max_alignment = 64;

private:
    static constexpr std::size_t size_step = 8;
    static constexpr std::size_t max_pooled_size = 1024;
    static constexpr std::size_t slab_size = 16'384;

    struct FreeBlock {
        FreeBlock* next;
    };

    void add_slab(std::size_t size_class);

    std::array<FreeBlock*, max_pooled_size / size_step + 1> free_{};
    std::vector<void*> slabs_;
};

}  // namespace puck
