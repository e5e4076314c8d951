#pragma once

#include "movement/solids.hpp"

namespace puck::detail {

/// One move of a node among its solids. It changes nothing but `position`.
class SlideSolver {
public:
    SlideSolver(Solids& solids, const SlideOptions& options, Vec2 start);

    /// The node's own move. `floor_normal` is that of the floor that it stands on, or zero.
    /// `result` must be as new.
    void move(Vec2 velocity, float seconds, Vec2 floor_normal, SlideResult& result);
    /// A move that something else forces on it.
    void shove(Vec2 travel);
    /// Puts it back on top of a one-way platform, if it has sunk in by no more than half its height. It last stood on
    /// what is now at `foothold`, and takes nothing higher.
    void climb_out_of(Slot platform, Vec2 foothold);
    /// The same for any platform whose top is at most about `rise` above its feet.
    void climb_onto(Slot platform, float rise);
    /// Gets it out of what it overlaps, without going through anything else. False if it cannot.
    bool depenetrate();
    /// For a node that has grown from `old_box`: finds room that takes in some of that, and goes from there towards
    /// `wanted`.
    bool grow_from(Rect old_box, Vec2 wanted);
    /// For a node that is buried in something: goes to a near free place.
    bool dig_out(Burial burial);
    /// For a node that an obstacle presses against another: goes round the first, and through no other.
    bool squeeze_out(const Obstacle& obstacle);
    bool is_floor(Vec2 normal) const { return dot(normal, up_) >= floor_cosine_; }

    Vec2 position;
    /// After move(), if it stands on one.
    std::optional<QueryHit> one_way_floor;

private:
    /// Goes as far as it can, and takes that from `travel`.
    std::optional<Blocker> advance(Vec2& travel);
    Vec2 level(Vec2 vector) const { return vector - up_ * dot(vector, up_); }
    Vec2 deflected(Vec2 vector, Vec2 normal) const;
    std::optional<float> way_round(const Blocker& blocker, Vec2 side);
    bool nudge(const Blocker& blocker, Vec2& travel);
    void meet(Vec2 normal, Vec2 wanted, Vec2& travel);
    void find_floor(bool was_on_floor, float level_travel);
    void note(const QueryHit& hit);

    Solids* solids_;
    const SlideOptions* options_;
    /// Of length 1, or zero.
    Vec2 up_;
    /// The cosine of the steepest floor's angle.
    float floor_cosine_ = 1;
    /// During move(). It is large, so the solver neither makes nor copies one.
    SlideResult* movement_ = nullptr;
    QueryHit last_hit_;
    bool has_landed_ = false;
    bool has_met_slope_ = false;
};

}  // namespace puck::detail
