#pragma once

#include "collision/collider.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace puck::collision {

constexpr std::uint32_t index_of(ColliderId id) {
    return static_cast<std::uint32_t>(id);
}

/// A set of colliders at a bit each, so that a walk over it goes through memory in order.
class IdSet {
public:
    /// Makes room for the ids below `count`.
    void grow_to(std::size_t count) { words_.resize((count + 63) / 64); }

    void insert(ColliderId id) { words_[index_of(id) / 64] |= bit_of(id); }
    void erase(ColliderId id) { words_[index_of(id) / 64] &= ~bit_of(id); }
    void clear() { std::fill(words_.begin(), words_.end(), 0); }
    bool contains(ColliderId id) const { return (words_[index_of(id) / 64] & bit_of(id)) != 0; }

    /// `visit` may erase the id that it is given.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for_each_shared(*this, visit);
    }

    /// Visits the ids that are in both sets. `other` must have room for as many.
    template <class Visit>
    void for_each_shared(const IdSet& other, const Visit& visit) const {
        for (std::uint32_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word] & other.words_[word]; bits != 0; bits &= bits - 1) {
                visit(ColliderId{word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits))});
            }
        }
    }

private:
    static std::uint64_t bit_of(ColliderId id) { return std::uint64_t{1} << (index_of(id) % 64); }

    std::vector<std::uint64_t> words_;
};

}  // namespace puck::collision
