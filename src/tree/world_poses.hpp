#pragma once

#include "core/compiler.hpp"
#include "core/trig.hpp"
#include "tree/node_table.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace puck::detail {

/// The world transforms of one block of nodes, an array for each number so that loops over them vectorise.
struct alignas(32) BlockPoses {
    using Lanes = std::array<float, block_size>;

    Lanes x_axis_x, x_axis_y;
    Lanes y_axis_x, y_axis_y;
    Lanes origin_x, origin_y;
    /// What each node inherits: the product of its ancestors' alphas, and 1 if it may be culled or else 0.
    Lanes opacity;
    Lanes cullable;

    Transform transform(Slot lane) const {
        return {{x_axis_x[lane], x_axis_y[lane]}, {y_axis_x[lane], y_axis_y[lane]}, {origin_x[lane], origin_y[lane]}};
    }
};

/// Works out world transforms a block at a time, and knows which blocks need it. Drawing and collision each have one.
/// It gives the same bits as NodeTable::tree_transform.
///
///     if (poses.begin_pass(blend)) { for (each block) if (poses.is_stale(block)) poses.compute(block, out); }
///     poses.end_pass();
class WorldPoses {
public:
    /// A block is stale if it has any of the `stale` bits of `change`. end_pass() clears the `own` ones.
    WorldPoses(NodeTable& nodes, std::uint16_t stale, std::uint16_t own) : nodes_{&nodes}, stale_{stale}, own_{own} {}

    void set_stale_bits(std::uint16_t stale) { stale_ = stale; }
    /// False if no block is stale.
    bool begin_pass(float blend);
    void end_pass();

    /// Whether a node of the block, or an ancestor of one, has changed since the last pass.
    bool is_stale(Slot block);
    /// After is_stale() for the block, and on any thread. Defined here so that it is compiled into the caller's
    /// vectorised kernel.
    void compute(Slot block, BlockPoses& out) const;

    /// If set, it may move each parent's origin before the children inherit it. When its result for a node changes,
    /// that node's block must be made stale.
    std::function<Vec2(Slot, Vec2)> adjust_origin;

private:
    /// What a branch's children inherit.
    struct Inherited {
        Transform transform{};
        float opacity = 1;
        float cullable = 1;

        friend bool operator==(const Inherited&, const Inherited&) = default;
    };

    struct CachedBranch {
        Inherited inherited{};
        std::uint32_t pass = 0;
        bool changed = false;
    };

    const CachedBranch& branch(BranchId id) {
        if (branches_[id].pass != pass_) evaluate(id);
        return branches_[id];
    }
    PUCK_NOINLINE void evaluate(BranchId id);
    bool has_one_parent(Slot block) const;
    void compute_local(Slot block, BlockPoses& out) const;
    void apply_parents(Slot block, BlockPoses& out) const;

    NodeTable* nodes_;
    std::uint16_t stale_;
    std::uint16_t own_;
    std::vector<CachedBranch> branches_;
    std::uint32_t pass_ = 1;
    float blend_ = 1;
};

inline bool WorldPoses::has_one_parent(Slot block) const {
    const BranchId* parents = &nodes_->branch[std::size_t{block} * block_size];
    BranchId differences = 0;
    for (Slot lane = 0; lane < block_size; ++lane) {
        differences |= parents[lane] ^ parents[0];
    }
    return differences == 0;
}

inline bool WorldPoses::is_stale(Slot block) {
    bool has_changed = (nodes_->blocks[block].changes & stale_) != 0;
    const BranchId* parents = &nodes_->branch[std::size_t{block} * block_size];
    const Slot distinct = has_one_parent(block) ? 1 : block_size;
    for (Slot lane = 0; lane < distinct; ++lane) {
        has_changed |= branch(parents[lane]).changed;
    }
    return has_changed;
}

// Short loops, each with one job: the processor then overlaps more of their turns.
inline void WorldPoses::compute_local(Slot block, BlockPoses& PUCK_RESTRICT out) const {
    const Slot first = block * block_size;
    const float blend = blend_;
    // Where nothing has moved, `before` is not even read.
    const std::uint16_t moved = blend == 1 ? 0 : nodes_->blocks[block].changes;

    const float* rotation = &nodes_->now.rotation[first];
    const float* old_rotation = (moved & change::rotation) != 0 ? &nodes_->before.rotation[first] : rotation;
    for (Slot lane = 0; lane < block_size; ++lane) {
        const Vec2 along = cos_sin(blended(old_rotation[lane], rotation[lane], blend));
        out.x_axis_x[lane] = along.x;
        out.x_axis_y[lane] = along.y;
    }

    std::array<Vec2, block_size> between;
    const auto current = [&](std::uint16_t bit, const Column<Vec2>& before, const Column<Vec2>& now) {
        if ((moved & bit) == 0) return &now[first];
        const Vec2* from = &before[first];
        const Vec2* to = &now[first];
        for (Slot lane = 0; lane < block_size; ++lane) {
            between[lane].x = blended(from[lane].x, to[lane].x, blend);
            between[lane].y = blended(from[lane].y, to[lane].y, blend);
        }
        return std::as_const(between).data();
    };

    const Vec2* scale = current(change::scale, nodes_->before.scale, nodes_->now.scale);
    for (Slot lane = 0; lane < block_size; ++lane) {
        out.y_axis_x[lane] = -out.x_axis_y[lane] * scale[lane].y;
        out.y_axis_y[lane] = out.x_axis_x[lane] * scale[lane].y;
        out.x_axis_x[lane] *= scale[lane].x;
        out.x_axis_y[lane] *= scale[lane].x;
    }

    const Vec2* position = current(change::position, nodes_->before.position, nodes_->now.position);
    for (Slot lane = 0; lane < block_size; ++lane) {
        out.origin_x[lane] = position[lane].x;
        out.origin_y[lane] = position[lane].y;
    }
}

inline void WorldPoses::apply_parents(Slot block, BlockPoses& PUCK_RESTRICT out) const {
    const BranchId* parents = &nodes_->branch[std::size_t{block} * block_size];
    BlockPoses above;
    for (Slot lane = 0; lane < block_size; ++lane) {
        const Inherited& inherited = branches_[parents[lane]].inherited;
        above.x_axis_x[lane] = inherited.transform.x_axis.x;
        above.x_axis_y[lane] = inherited.transform.x_axis.y;
        above.y_axis_x[lane] = inherited.transform.y_axis.x;
        above.y_axis_y[lane] = inherited.transform.y_axis.y;
        above.origin_x[lane] = inherited.transform.origin.x;
        above.origin_y[lane] = inherited.transform.origin.y;
        out.opacity[lane] = inherited.opacity;
        out.cullable[lane] = inherited.cullable;
    }
    for (Slot lane = 0; lane < block_size; ++lane) {
        const auto turn = [&](float& x, float& y) {
            const float turned_x = above.x_axis_x[lane] * x + above.y_axis_x[lane] * y;
            y = above.x_axis_y[lane] * x + above.y_axis_y[lane] * y;
            x = turned_x;
        };
        turn(out.x_axis_x[lane], out.x_axis_y[lane]);
        turn(out.y_axis_x[lane], out.y_axis_y[lane]);
        turn(out.origin_x[lane], out.origin_y[lane]);
        out.origin_x[lane] += above.origin_x[lane];
        out.origin_y[lane] += above.origin_y[lane];
    }
}

inline void WorldPoses::compute(Slot block, BlockPoses& out) const {
    compute_local(block, out);
    const Inherited& inherited = branches_[nodes_->branch[std::size_t{block} * block_size]].inherited;
    if (inherited.transform == Transform{} && has_one_parent(block)) {
        out.opacity.fill(inherited.opacity);
        out.cullable.fill(inherited.cullable);
    } else {
        apply_parents(block, out);
    }
}

}  // namespace puck::detail
