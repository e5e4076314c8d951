#pragma once

#include "collision/collider.hpp"
#include "collision/headroom.hpp"
#include "core/hash.hpp"
#include "core/simd.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace puck::collision {

struct IdPair {
    ColliderId a;
    ColliderId b;

    bool same_in_any_order(IdPair other) const {
        return (a == other.a && b == other.b) || (a == other.b && b == other.a);
    }
};

/// Numbers pairs from 0 as they are added, and finds a pair's number. It is filled anew in each step, so it is a hash
/// table with chains, to which adding needs no branch.
class PairIndex {
public:
    static constexpr std::uint32_t absent = 0xFFFFFFFF;

    void reset(std::size_t expected) {
        const std::size_t buckets = std::bit_ceil(2 * expected + 1);
        keep_headroom(heads_, 4 * expected);
        heads_.assign(buckets, absent);
        keep_headroom(links_, expected);
        links_.clear();
    }

    void add(IdPair ids) {
        std::uint32_t& head = heads_[bucket_of(ids)];
        links_.push_back({ids, head});
        head = static_cast<std::uint32_t>(links_.size() - 1);
    }

    /// Uses up a number.
    void skip() { links_.push_back({{ColliderId::none, ColliderId::none}, absent}); }

    /// In either order.
    std::uint32_t find(IdPair ids) const {
        std::uint32_t number = heads_[bucket_of(ids)];
        while (number != absent && !links_[number].ids.same_in_any_order(ids)) {
            number = links_[number].next;
        }
        return number;
    }

    /// Starts to load what find() will read.
    void prefetch(IdPair ids) const {
        const std::uint32_t number = heads_[bucket_of(ids)];
        puck::prefetch(links_.data() + std::min<std::size_t>(number, links_.size()));
    }

    /// In the order in which they were added.
    IdPair ids(std::uint32_t number) const { return links_[number].ids; }

private:
    struct Link {
        IdPair ids;
        std::uint32_t next;
    };

    std::size_t bucket_of(IdPair ids) const {
        const std::uint64_t a = index_of(ids.a);
        const std::uint64_t b = index_of(ids.b);
        return scrambled((a + b) << 32 | (a ^ b)) & (heads_.size() - 1);
    }

    std::vector<std::uint32_t> heads_;
    std::vector<Link> links_;
};

}  // namespace puck::collision
