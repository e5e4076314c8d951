#include <puck/actions/paths.hpp>

#include <puck/actions/basic.hpp>

#include "actions/timed.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "runner/action_runner.hpp"
#include "tree/jolts.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace detail {
namespace {

Shifts& shifts_of(const ActionContext& context) {
    return context.stage.system<ActionRunner>().shifts();
}

/// Places a node at offsets from a base if it is relative, and otherwise at positions.
struct Mover {
    Mover(ActionContext& context, bool is_relative) : base{context.stage.nodes.now.position[context.slot]}, last{base} {
        if (is_relative) {
            context.stage.system<ActionRunner>().wake_all(context.slot);  // a batched "to" would not see the detour
        } else {
            shifts_of(context).begin(context.slot, Channel::x);
            shifts_of(context).begin(context.slot, Channel::y);
        }
    }

    /// The base takes in what others have moved the node by, so that the moves add up. `straight` is the offset on the
    /// straight way to its end.
    void offset_by(ActionContext& context, Vec2 offset, Vec2 straight) {
        base += context.stage.nodes.now.position[context.slot] - last;
        place(context, base + offset);
        set_detour(context, {kept_finite(offset.x - straight.x), kept_finite(offset.y - straight.y)});
    }

    void move_to(ActionContext& context, Vec2 position, float progress) {
        place(context, {shifts_of(context).shifted(context.slot, Channel::x, position.x, progress),
                        shifts_of(context).shifted(context.slot, Channel::y, position.y, progress)});
    }

    /// One that is stopped leaves the node where it is.
    void end(ActionContext& context) {
        if (detour == Vec2{}) return;
        shifts_of(context).open_gap(context.slot, Channel::x, detour.x);
        shifts_of(context).open_gap(context.slot, Channel::y, detour.y);
        set_detour(context, {});
    }

    void set_detour(ActionContext& context, Vec2 value) {
        shifts_of(context).change_detour(context.slot, Channel::x, detour.x, value.x);
        shifts_of(context).change_detour(context.slot, Channel::y, detour.y, value.y);
        detour = value;
    }

    void place(ActionContext& context, Vec2 position) {
        last = position;
        write_channel(context.stage.nodes, context.slot, Channel::x, position.x);
        write_channel(context.stage.nodes, context.slot, Channel::y, position.y);
    }

    Vec2 base;
    Vec2 last;
    Vec2 detour{};
};

/// Where a node that began at `start` is at some progress, which may lie a little outside 0 to 1.
using Route = std::function<Vec2(Vec2 start, float progress)>;

/// A relative route is followed from (0, 0), as an offset.
class RouteSpec final : public TimedSpec<Mover> {
public:
    RouteSpec(double seconds, Route route, bool is_relative)
        : TimedSpec{seconds}, route_{std::move(route)}, end_{route_({}, 1)}, is_relative_{is_relative} {}

    Action reversed() const override {
        if (!is_relative_) return act::wait(Seconds{duration()});
        const auto back = [route = route_, end = end_](Vec2, float progress) { return route({}, 1 - progress) - end; };
        return make_action<RouteSpec>(duration(), back, true);
    }

private:
    Mover begin(ActionContext& context) const override { return {context, is_relative_}; }
    void undo(ActionContext& context, Mover& mover) const override { mover.end(context); }

    void show(ActionContext& context, Mover& mover, float progress) const override {
        if (is_relative_) {
            mover.offset_by(context, route_({}, progress), end_ * progress);
        } else {
            mover.move_to(context, route_(mover.base, progress), progress);
        }
    }

    Route route_;
    /// From (0, 0).
    Vec2 end_;
    bool is_relative_;
};

struct PathRun {
    Mover mover;
    /// How far along the path the node was last shown, and the path's point there.
    float distance = 0;
    Vec2 point{};
};

class PathSpec final : public TimedSpec<PathRun> {
public:
    PathSpec(double seconds, Path path, const FollowPathOptions& options)
        : TimedSpec{seconds}, path_{std::move(path)}, options_{options}, start_{path_.point_at(0)},
          end_{path_.point_at(path_.length())} {}

    Action reversed() const override { return make_action<PathSpec>(duration(), path_.reversed(), options_); }

private:
    /// In points. A smaller gap is rounding, as where one lap of a closed path meets the next.
    static constexpr float least_gap = 0.1f;

    PathRun begin(ActionContext& context) const override {
        Mover mover{context, options_.as_offset};
        if (!options_.as_offset && distance(mover.base, start_) > least_gap) {
            mover.place(context, start_);
            if (options_.turns) turn(context.node(), 0);
            context.stage.jump(context.slot);
        }
        return {mover, 0, start_};
    }

    void show(ActionContext& context, PathRun& run, float progress) const override {
        const float along = path_.length() * progress;
        Vec2 point = path_.point_at(along);
        const float beyond_the_ends = along - std::clamp(along, 0.0f, path_.length());
        if (beyond_the_ends != 0) point += path_.tangent_at(along) * beyond_the_ends;

        if (options_.as_offset) {
            run.mover.offset_by(context, point - start_, (end_ - start_) * progress);
        } else {
            run.mover.move_to(context, point, progress);
        }
        if (options_.turns) turn(context.node(), along);
        if (distance(run.point, point) > std::abs(along - run.distance) + least_gap) context.stage.jump(context.slot);
        run.distance = along;
        run.point = point;
    }

    void undo(ActionContext& context, PathRun& run) const override { run.mover.end(context); }

    void turn(Node& node, float along) const {
        const Vec2 tangent = path_.tangent_at(along);
        if (tangent == Vec2{}) return;
        Angle nose = options_.facing;
        if (node.scale().x < 0) nose = 180_deg - nose;
        if (node.scale().y < 0) nose = -nose;
        node.set_rotation(node.rotation() + wrapped(angle_of(tangent) - nose - node.rotation()));
    }

    Path path_;
    FollowPathOptions options_;
    Vec2 start_;
    Vec2 end_;
};

struct ShakeRun {
    Jolt jolt;
    std::uint64_t seed = 0;
};

/// Goes from one random point to the next. They come from a hash, so that the tick rate does not matter.
class ShakeSpec final : public TimedSpec<ShakeRun> {
public:
    ShakeSpec(double seconds, float strength) : TimedSpec{seconds}, strength_{strength} {}

private:
    static constexpr double jolts_a_second = 30;

    static Vec2 jolt(std::uint64_t seed, std::uint64_t index) {
        if (index == 0) return {};
        // About half a turn from the one before, so that it never merely drifts.
        const std::uint64_t degrees = seed % 360 + index % 2 * 180 + scrambled(seed + index) % 150;
        return unit_vector(Angle::from_degrees(degrees));
    }

    ShakeRun begin(ActionContext& context) const override {
        const auto tick = static_cast<std::uint64_t>(context.stage.services.ticks);
        return {{context.stage, context.slot}, scrambled(context.node().id() * golden_ratio_bits + tick)};
    }

    void show(ActionContext&, ShakeRun& run, float progress) const override {
        progress = std::clamp(progress, 0.0f, 1.0f);
        const double jolts = std::min(progress * duration() * jolts_a_second, 1e18);
        const auto index = static_cast<std::uint64_t>(jolts);
        const auto between = static_cast<float>(jolts - std::floor(jolts));
        const Vec2 offset = lerp(jolt(run.seed, index), jolt(run.seed, index + 1), between);
        run.jolt.set(offset * strength_ * (1 - progress));
    }

    float strength_;
};

// Exact at both ends.
Vec2 mixed(Vec2 from, Vec2 to, float t) {
    return from * (1 - t) + to * t;
}

Vec2 bezier_point(Vec2 start, Vec2 first, Vec2 second, Vec2 end, float t) {
    const Vec2 middle = mixed(first, second, t);
    return mixed(mixed(mixed(start, first, t), middle, t), mixed(middle, mixed(second, end, t), t), t);
}

Action jump(const char* call, Vec2 end, float height, int jumps, Seconds duration, bool is_relative) {
    if (!is_finite(end) || !std::isfinite(height)) fail("{}: the place or the height is not finite", call);
    if (jumps < 1) fail("{}: the number of jumps is {}, but must be 1 or more", call, jumps);
    const auto route = [=](Vec2 start, float progress) {
        const float hops = std::clamp(progress, 0.0f, 1.0f) * static_cast<float>(jumps);
        const float hop = hops - std::floor(hops);
        return mixed(start, end, progress) + Vec2{0, 4 * height * hop * (1 - hop)};
    };
    return make_action<RouteSpec>(checked_duration(call, duration), route, is_relative);
}

Action bezier(const char* call, Vec2 first, Vec2 second, Vec2 end, Seconds duration, bool is_relative) {
    if (!is_finite(first) || !is_finite(second) || !is_finite(end)) fail("{}: a point is not finite", call);
    const auto route = [=](Vec2 start, float progress) { return bezier_point(start, first, second, end, progress); };
    return make_action<RouteSpec>(checked_duration(call, duration), route, is_relative);
}

Action spline(const char* call, std::vector<Vec2> points, float tension, Seconds duration, bool is_relative) {
    if (points.empty()) fail("{}: there are no points", call);
    if (!std::all_of(points.begin(), points.end(), is_finite)) fail("{}: a point is not finite", call);
    if (!std::isfinite(tension)) fail("{}: the tension is not finite", call);
    auto route = [points = std::move(points), tension](Vec2 start, float progress) {
        const int count = static_cast<int>(points.size());
        const auto point = [&](int index) { return index <= 0 ? start : points[std::min(index, count) - 1]; };
        const auto handle = [&](int index) { return (point(index + 1) - point(index - 1)) * ((1 - tension) / 6); };
        const float legs = progress * static_cast<float>(count);
        const int leg = static_cast<int>(std::clamp(legs, 0.0f, static_cast<float>(count - 1)));
        const float within = legs - static_cast<float>(leg);
        const float t = std::clamp(within, 0.0f, 1.0f);
        const Vec2 from = point(leg);
        const Vec2 to = point(leg + 1);
        return bezier_point(from, from + handle(leg), to - handle(leg + 1), to, t) + (to - from) * (within - t);
    };
    return make_action<RouteSpec>(checked_duration(call, duration), std::move(route), is_relative);
}

}  // namespace
}  // namespace detail

Action act::teleport_to(Vec2 position) {
    require_finite(position, "act::teleport_to: the position");
    return detail::instant([position](Node& node) { node.teleport(position); }, {});
}

Action act::teleport_by(Vec2 offset) {
    require_finite(offset, "act::teleport_by: the offset");
    return detail::instant([offset](Node& node) { node.teleport(node.position() + offset); },
                           [offset](Node& node) { node.teleport(node.position() - offset); });
}

Action act::jump_by(Vec2 offset, float height, int jumps, Seconds duration) {
    return detail::jump("act::jump_by", offset, height, jumps, duration, true);
}

Action act::jump_to(Vec2 position, float height, int jumps, Seconds duration) {
    return detail::jump("act::jump_to", position, height, jumps, duration, false);
}

Action act::bezier_by(Vec2 first_control, Vec2 second_control, Vec2 offset, Seconds duration) {
    return detail::bezier("act::bezier_by", first_control, second_control, offset, duration, true);
}

Action act::bezier_to(Vec2 first_control, Vec2 second_control, Vec2 position, Seconds duration) {
    return detail::bezier("act::bezier_to", first_control, second_control, position, duration, false);
}

Action act::spline_by(std::vector<Vec2> offsets, Seconds duration, float tension) {
    return detail::spline("act::spline_by", std::move(offsets), tension, duration, true);
}

Action act::spline_to(std::vector<Vec2> positions, Seconds duration, float tension) {
    return detail::spline("act::spline_to", std::move(positions), tension, duration, false);
}

Action act::follow_path(Path path, Seconds duration, const FollowPathOptions& options) {
    if (path.empty()) fail("act::follow_path: the path is empty");
    require_finite(options.facing, "act::follow_path: the facing");
    const double seconds = detail::checked_duration("act::follow_path", duration);
    return detail::make_action<detail::PathSpec>(seconds, std::move(path), options);
}

Action act::follow_path_at(Path path, float speed, const FollowPathOptions& options) {
    require_positive(speed, "act::follow_path_at: the speed");
    const Seconds duration{static_cast<double>(path.length()) / speed};
    return follow_path(std::move(path), duration, options);
}

Action act::shake(float strength, Seconds duration) {
    require_not_negative(strength, "act::shake: the strength");
    return detail::make_action<detail::ShakeSpec>(detail::checked_duration("act::shake", duration), strength);
}

}  // namespace puck
