#pragma once

#include "drawing/quad_cache.hpp"

#include <span>
#include <vector>

namespace puck::detail {

/// What each view shows of a stage, back to front. Making it needs no renderer, and costs only what has changed; with
/// view masks, also a step for each node in view.
class DrawList {
public:
    /// How far past the end of slots() may be read, to fetch quads ahead: they lie in slot order, and so anywhere.
    static constexpr std::size_t spare_slots = 48;

    explicit DrawList(Stage& stage) : stage_{&stage}, cache_{stage} {}

    void begin_frame(std::span<const View> views);
    /// For the frame's view of that index, if it sees something. The calls below then tell of it.
    void build(std::size_t index, const View& view);
    /// For a frame of one view.
    void build(const View& view);

    /// A group is followed by its members.
    std::span<const Slot> slots() const { return shown_->slots; }
    /// How many of them come before a painted node; all, if it is not among them.
    std::size_t count_before(Slot painted) const;
    /// How many sprites a part of slots() starts with.
    std::size_t leading_sprites(std::span<const Slot> part) const;
    /// Of the sprites, by slot.
    const WorldQuad* quads() const { return cache_.quads(); }
    /// Of a painted node.
    Transform transform(Slot slot) const;
    float opacity(Slot slot) const;

private:
    struct Shown {
        std::vector<Slot> storage;
        std::span<Slot> slots;
        /// Where the painted nodes are in `slots`, rising.
        std::vector<const Slot*> painted;
        /// The order has changed, or a filter has taken some out.
        bool is_stale = true;
    };

    void gather(const Culling& culling, std::span<const Slot> order);
    void apply(const ViewFilter& filter, const Culling& culling);

    Stage* stage_;
    QuadCache cache_;
    std::vector<Shown> views_ = std::vector<Shown>(1);
    Shown* shown_ = views_.data();
    bool is_ordered_ = false;
};

}  // namespace puck::detail
