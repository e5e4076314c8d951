#pragma once

#include "core/compiler.hpp"
#include "tree/stage.hpp"

#include <puck/crowds/steering.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace puck::detail {

/// In points. Sums of squares of lengths up to this fit in a float.
inline constexpr float crowd_limit = 1e9f;

/// Brings anything, NaN included, within the limit.
inline Vec2 within_crowd_limit(Vec2 v) {
    const auto bounded = [](float value) { return std::min(value > -crowd_limit ? value : -crowd_limit, crowd_limit); };
    return {bounded(v.x), bounded(v.y)};
}

/// length() for hot loops, of a vector within the limit.
inline float quick_length(Vec2 v) {
    return std::sqrt(length_squared(v));
}

inline Vec2 quick_limited(Vec2 v, float most) {
    const float square = length_squared(v);
    return square > most * most ? v * (most / std::sqrt(square)) : v;
}

/// intersects() with no branches.
inline bool meets(Rect a, Rect b) {
    return bits_of(lanes_at_most(Float4{a.min.x, a.min.y, b.min.x, b.min.y},
                                 Float4{b.max.x, b.max.y, a.max.x, a.max.y})) == 15;
}

/// Where the nodes that agents go to are, each worked out once in a step.
class Landmarks {
public:
    explicit Landmarks(Stage& stage) : stage_{&stage} {}

    void begin_step() { ++step_; }
    /// Differs for each step of any scene of an App.
    std::pair<std::uint32_t, std::uint64_t> step() const { return {stage_->id(), step_}; }

    /// In the world's space; none if it does not count.
    std::optional<Vec2> place_of(const Ref<const Node>& ref) {
        const Node* node = ref.get();
        if (node == nullptr || &stage_of(*node) != stage_) return std::nullopt;
        const Slot slot = slot_of(*node);
        if (slot >= known_.size() || known_[slot].step != step_) look_up(slot);
        return known_[slot].place;
    }

private:
    struct Known {
        std::uint64_t step = 0;
        std::optional<Vec2> place{};
    };

    void look_up(Slot slot);

    Stage* stage_;
    std::uint64_t step_ = 0;
    std::vector<Known> known_;
};

/// An agent as a goal sees it, in the space of its parent.
struct Seeker {
    Landmarks* landmarks = nullptr;
    const Transform* to_world = nullptr;
    const Transform* from_world = nullptr;
    Vec2 position{};
    /// Of any length but zero.
    Vec2 heading{};
    float radius = 0;
    /// From its top speed: how far it needs to stop, with a little to spare, and how far it goes in three ticks.
    float braking_distance = 0;
    float settling_distance = 0;
    float seconds = 0;
    /// The state of its own random numbers.
    std::uint64_t* random = nullptr;
    bool has_arrived = false;

    /// From it to the nearest part of a destination.
    std::optional<Vec2> way_to(const Destination& destination) const;
    /// The wish to stop `distance` short of the end of `way`.
    Vec2 approach(Vec2 way, float distance = 0, float slowing_distance = 0) {
        const float whole = quick_length(way);
        const float left = whole - distance;
        has_arrived |= left <= radius;
        if (!(left > 1e-3f)) return {};
        const float easing_distance = std::max(slowing_distance, settling_distance);
        if (left >= std::max(easing_distance, braking_distance)) return way * (1 / whole);
        return way * (std::min(left / easing_distance, std::sqrt(left / braking_distance)) / whole);
    }
};

/// One kind of wish. Many agents share one, so what differs between them is in `memory`, which starts at zero.
class Goal {
public:
    Goal() = default;
    virtual ~Goal() = default;
    Goal(const Goal&) = delete;
    Goal& operator=(const Goal&) = delete;

    /// A velocity, as a part of the top speed. Called once a tick for each agent, on the game's thread.
    virtual Vec2 wish(Seeker& seeker, Vec2& memory) = 0;
};

struct SteeringAccess {
    using Wish = Steering::Wish;

    static Steering of(std::shared_ptr<Goal> goal) {
        Steering steering;
        steering.wishes_.push_back({std::move(goal)});
        return steering;
    }
    static std::vector<Wish>& wishes(Steering& steering) { return steering.wishes_; }
    static const std::vector<Wish>& wishes(const Steering& steering) { return steering.wishes_; }

    static const std::vector<Ref<const Node>>& nodes(const Destination& destination) { return destination.nodes_; }
    static std::optional<Vec2> point(const Destination& destination) {
        return destination.is_point_ ? std::optional{destination.point_} : std::nullopt;
    }
};

inline std::optional<Vec2> Seeker::way_to(const Destination& destination) const {
    if (const std::optional<Vec2> point = SteeringAccess::point(destination)) {
        return within_crowd_limit(*point - position);
    }
    std::optional<Vec2> nearest;
    for (const Ref<const Node>& node : SteeringAccess::nodes(destination)) {
        const std::optional<Vec2> place = landmarks->place_of(node);
        if (!place) continue;
        const Vec2 way = within_crowd_limit(from_world->apply(*place) - position);
        if (!nearest || length_squared(way) < length_squared(*nearest)) nearest = way;
    }
    return nearest;
}

/// Throws Error, starting with `what`, for a point that is not finite.
void check_destination(const Destination& destination, const char* what);

}  // namespace puck::detail
