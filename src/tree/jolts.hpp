#pragma once

#include "tree/node_table.hpp"

#include <cstdint>
#include <vector>

namespace puck::detail {

class Stage;

/// An offset at which frames show a node, for as long as this lives. Nothing in a tick sees it: were it part of the
/// position, a game's `set_position(place)` could not be told from its `set_position(position() + step)`.
class Jolt {
public:
    Jolt(Stage& stage, Slot slot);
    ~Jolt();
    Jolt(const Jolt&) = delete;
    Jolt& operator=(const Jolt&) = delete;

    /// For the end of this tick, in the parent's space.
    void set(Vec2 offset);

    /// For a picture that is drawn without the jolts, after a frame with them.
    static void redraw_all(Stage& stage);

private:
    friend class ShownJolts;

    void mark(std::uint16_t changes) const;

    Stage* stage_;
    Ref<Node> node_;
    Slot slot_;
    /// In Stage::jolts.
    std::size_t index_;
    Vec2 before_;
    Vec2 now_;
    /// Services::ticks when `now_` was set.
    std::int64_t tick_ = -1;
};

/// Adds a scene's jolts to its positions while a frame is drawn, so that all that is drawn from them follows.
class ShownJolts {
public:
    ShownJolts(Stage& stage, float blend);
    ~ShownJolts();
    ShownJolts(const ShownJolts&) = delete;
    ShownJolts& operator=(const ShownJolts&) = delete;

private:
    /// What a jolt displaces, or no_slot.
    Slot displaced_by(const Jolt& jolt) const;

    Stage* stage_;
};

}  // namespace puck::detail
