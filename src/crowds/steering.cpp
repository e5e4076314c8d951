#include "crowds/goal.hpp"

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "core/trig.hpp"

namespace puck {
namespace detail {
namespace {

constexpr float heaviest_wish = 1e6f;

class Arrive final : public Goal {
public:
    Arrive(Destination destination, float distance, float slowing_distance)
        : destination_{std::move(destination)}, distance_{distance}, slowing_distance_{slowing_distance} {}

    Vec2 wish(Seeker& seeker, Vec2& /*memory*/) override {
        const std::optional<Vec2> way = seeker.way_to(destination_);
        return way ? seeker.approach(*way, distance_, slowing_distance_) : Vec2{};
    }

private:
    Destination destination_;
    float distance_;
    float slowing_distance_;
};

class Flee final : public Goal {
public:
    Flee(Destination threat, float distance) : threat_{std::move(threat)}, distance_{distance} {}

    Vec2 wish(Seeker& seeker, Vec2& /*memory*/) override {
        const std::optional<Vec2> way = seeker.way_to(threat_);
        if (!way) return {};
        const float apart = quick_length(*way);
        // It fades towards the edge, or an agent that another wish draws back would shake there.
        const float edge = std::max(distance_ / 4, seeker.settling_distance);
        const float fear = std::clamp((distance_ - apart) / edge, 0.0f, 1.0f);
        return (apart > 1e-6f ? *way / -apart : normalized(seeker.heading)) * fear;
    }

private:
    Destination threat_;
    float distance_;
};

class Wander final : public Goal {
public:
    explicit Wander(float turning) : turning_{turning} {}

    // The memory is the way in which it goes, in radians, and how hard it is turning, from -1 to 1.
    Vec2 wish(Seeker& seeker, Vec2& memory) override {
        const auto draw = [&] {
            *seeker.random += golden_ratio_bits;
            return static_cast<float>(scrambled(*seeker.random) >> 40) / (1 << 23) - 1;
        };
        if (memory == Vec2{}) memory.x = pi * draw();
        const float seconds = std::min(seeker.seconds, 1.0f);
        memory.y = std::clamp(memory.y * (1 - seconds) + draw() * std::sqrt(seconds), -1.0f, 1.0f);
        memory.x += std::clamp(memory.y * turning_ * seconds, -pi, pi);
        if (std::abs(memory.x) > pi) memory.x -= std::copysign(2 * pi, memory.x);
        return cos_sin(memory.x);
    }

private:
    float turning_;
};

class FollowPath final : public Goal {
public:
    FollowPath(const Path& path, float width) : half_width_{width / 2} {
        const std::vector<Polyline> lines = path.flattened(0.5f);
        std::vector<Vec2> points;
        for (const Polyline& line : lines) {
            points.insert(points.end(), line.points.begin(), line.points.end());
            if (line.closed) points.push_back(line.points.front());
        }
        for (std::size_t index = 1; index < points.size(); ++index) {
            const Vec2 way = within_crowd_limit(points[index] - points[index - 1]);
            legs_.push_back({points[index - 1], normalized(way), length(way)});
        }
        loops_ = lines.size() == 1 && lines.front().closed && !legs_.empty();
        // As from a search whose goal is its start.
        if (legs_.empty() && !points.empty()) legs_.push_back({points.front(), {1, 0}, 0});
    }

    // The memory is the number of the leg that it is on, and 1 once it has come to the start.
    Vec2 wish(Seeker& seeker, Vec2& memory) override {
        if (legs_.empty()) return {};
        const float ahead = 2 * seeker.radius + std::max(seeker.braking_distance, seeker.settling_distance);
        const auto offset_from = [&](const Leg& leg) { return within_crowd_limit(seeker.position - leg.start); };
        auto index = static_cast<std::size_t>(memory.x);
        if (memory.y == 0) {
            // A crowd cannot all come to one point, so to be beside the first leg is enough.
            const Leg& first = legs_.front();
            const Vec2 offset = offset_from(first);
            const Vec2 aside = offset - first.direction * std::clamp(dot(offset, first.direction), 0.0f, first.length);
            if (quick_length(aside) > half_width_ + 2 * ahead) return normalized(-offset);
            memory.y = 1;
        }
        for (std::size_t tried = 1; tried < legs_.size() && (loops_ || index + 1 < legs_.size()); ++tried) {
            const Leg& leg = legs_[index];
            if (dot(offset_from(leg), leg.direction) < leg.length - seeker.radius) break;
            index = (index + 1) % legs_.size();
        }
        memory.x = static_cast<float>(index);

        const Leg& leg = legs_[index];
        const Vec2 offset = offset_from(leg);
        const float along = std::max(dot(offset, leg.direction), 0.0f) + ahead;
        if (!loops_ && index + 1 == legs_.size() && along >= leg.length) {
            return seeker.approach(leg.direction * leg.length - offset);
        }
        const float aside = std::clamp(cross(leg.direction, offset), -half_width_, half_width_);
        return normalized(leg.direction * std::min(along, leg.length) + perpendicular(leg.direction) * aside - offset);
    }

private:
    struct Leg {
        Vec2 start;
        Vec2 direction;
        float length;
    };

    std::vector<Leg> legs_;
    float half_width_;
    bool loops_ = false;
};

}  // namespace

void Landmarks::look_up(Slot slot) {
    grow_to(known_, std::size_t{slot} + 1);
    known_[slot] = {step_};
    if (!stage_->nodes.record[slot].parked) known_[slot].place = stage_->world_transform(slot).origin;
}

void check_destination(const Destination& destination, const char* what) {
    if (const std::optional<Vec2> point = SteeringAccess::point(destination)) require_finite(*point, what);
}

}  // namespace detail

Steering operator+(Steering a, const Steering& b) {
    constexpr std::size_t most_wishes = 100'000;
    if (a.wishes_.size() + b.wishes_.size() > most_wishes) {
        fail("Steering: it would be a sum of more than {} parts", most_wishes);
    }
    a.wishes_.insert(a.wishes_.end(), b.wishes_.begin(), b.wishes_.end());
    return a;
}

Steering operator*(Steering steering, double weight) {
    require_within(weight, 0, detail::heaviest_wish, "Steering: the weight");
    for (Steering::Wish& wish : steering.wishes_) {
        wish.weight = std::min(wish.weight * static_cast<float>(weight), detail::heaviest_wish);
    }
    return steering;
}

Steering steer::seek(const Destination& destination) {
    detail::check_destination(destination, "steer::seek: the point");
    return detail::SteeringAccess::of(std::make_shared<detail::Arrive>(destination, 0.0f, 0.0f));
}

Steering steer::arrive(const Destination& destination, float distance, float slowing_distance) {
    detail::check_destination(destination, "steer::arrive: the point");
    require_not_negative(distance, "steer::arrive: the distance");
    require_not_negative(slowing_distance, "steer::arrive: the slowing distance");
    return detail::SteeringAccess::of(std::make_shared<detail::Arrive>(destination, distance, slowing_distance));
}

Steering steer::flee(const Destination& threat, float distance) {
    detail::check_destination(threat, "steer::flee: the point");
    require_not_negative(distance, "steer::flee: the distance");
    return detail::SteeringAccess::of(std::make_shared<detail::Flee>(threat, distance));
}

Steering steer::wander(Angle turning) {
    require_not_negative(turning.degrees(), "steer::wander: the turning, in degrees,");
    return detail::SteeringAccess::of(std::make_shared<detail::Wander>(turning.radians()));
}

Steering steer::follow(const Path& path, float width) {
    require_within(width, 0, detail::crowd_limit, "steer::follow: the width");
    return detail::SteeringAccess::of(std::make_shared<detail::FollowPath>(path, width));
}

}  // namespace puck
