#pragma once

#include "tree/node_table.hpp"

#include <span>

namespace puck::detail {

/// By how much a new parent has changed a node's own numbers, which keeps it as it was in the world.
struct Rebase {
    Slot slot;
    Vec2 position;
    float rotation;
    Vec2 scale;
};

/// How a system hears of what happens to nodes, once it is added with Stage::listen(). Listeners are called in no
/// order that they may rely on.
class TreeListener {
public:
    /// The node's whole subtree is marked as removed already.
    virtual void on_removed(Slot /*slot*/) {}
    /// The destructors of these removed nodes are about to run.
    virtual void on_destroying(std::span<const Slot> /*slots*/) {}
    /// They have run, and the slots are about to be free.
    virtual void on_releasing(std::span<const Slot> /*slots*/) {}
    /// The node and its subtree have not come by way of where they were.
    virtual void on_jump(Slot /*slot*/) {}
    virtual void on_rebased(const Rebase& /*change*/) {}
    /// The node's parent or rate, or whether it is parked, may have changed.
    virtual void on_presence_change(Slot /*slot*/) {}
    /// The box of what a node with a collider draws has changed.
    virtual void on_reshaped(Slot /*slot*/) {}

protected:
    ~TreeListener() = default;
};

}  // namespace puck::detail
