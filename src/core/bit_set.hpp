#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace puck {

/// A set of ids at a bit each, so that a walk over it goes through memory in order.
template <class Id>
class BitSet {
public:
    /// Makes room for the ids below `count`.
    void grow_to(std::size_t count) { words_.resize((count + 63) / 64); }

    void insert(Id id) { words_[number_of(id) / 64] |= bit_of(id); }
    void erase(Id id) { words_[number_of(id) / 64] &= ~bit_of(id); }
    void clear() { std::fill(words_.begin(), words_.end(), 0); }
    bool contains(Id id) const { return (words_[number_of(id) / 64] & bit_of(id)) != 0; }

    /// `visit` may erase the id that it is given.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for_each_shared(*this, visit);
    }

    /// Visits the ids that are in both sets, from `begin` to before `end`, which are multiples of 64. `other` must have
    /// room for as many.
    template <class Visit>
    void for_each_shared(const BitSet& other, const Visit& visit, std::size_t begin = 0,
                         std::size_t end = SIZE_MAX) const {
        for (auto word = static_cast<std::uint32_t>(begin / 64); word < std::min(words_.size(), end / 64); ++word) {
            for (std::uint64_t bits = words_[word] & other.words_[word]; bits != 0; bits &= bits - 1) {
                visit(Id{word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits))});
            }
        }
    }

private:
    static std::uint32_t number_of(Id id) { return static_cast<std::uint32_t>(id); }
    static std::uint64_t bit_of(Id id) { return std::uint64_t{1} << (number_of(id) % 64); }

    std::vector<std::uint64_t> words_;
};

}  // namespace puck
