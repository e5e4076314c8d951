#pragma once

#include "tree/node_table.hpp"

#include <cstdint>
#include <vector>

namespace puck {
class Hasher;
class HashSum;
}  // namespace puck

namespace puck::detail {

class Stage;

/// Hashes one scene, which a recording does again and again, so it does not walk the tree. What seldom changes of a
/// node is kept as a 32-bit key. The dense arrays are summed, weighted by the keys, in vectorised loops over the blocks
/// that have changed. Sums have no order, so the hash does not depend on which slot a node has.
class StageHasher {
public:
    explicit StageHasher(Stage& stage) : stage_{&stage} {}

    /// Returns about how many instructions that took: the same number on every machine.
    std::size_t add_state(Hasher& hasher);

private:
    struct BlockSums {
        std::uint64_t position = 0;
        std::uint64_t alpha = 0;
        std::uint64_t rest = 0;
    };

    void add_item(HashSum& sum, Slot slot, const Hasher& item);
    void refresh_keys(NodeTable& nodes);
    void add_arrays(NodeTable& nodes, Hasher& hasher);
    void add_parts(const NodeTable& nodes, Hasher& hasher);
    void add_bodies(Hasher& hasher);
    void add_timers(Hasher& hasher);
    void add_actions(Hasher& hasher);

    Stage* stage_;
    /// By slot; zero where there is no node, or it has been removed. Empty until the scene is first hashed.
    std::vector<std::uint32_t> keys_;
    std::vector<BlockSums> sums_;
    BitSet<Slot> with_parts_;
    std::size_t cost_ = 0;
};

}  // namespace puck::detail
