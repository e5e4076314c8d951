// The steering that finds its way over a map. It is an object of its own, so that other crowds link no tile maps.

#include "crowds/goal.hpp"

#include "core/require.hpp"
#include "tilemap/paths/nav_state.hpp"

namespace puck {
namespace detail {
namespace {

class FollowFlow : public Goal {
public:
    explicit FollowFlow(std::shared_ptr<FlowState> flow) : flow_{std::move(flow)} {}

    Vec2 wish(Seeker& seeker, Vec2& /*memory*/) override {
        if (!catch_up(seeker)) return {};
        const std::optional<Course> course = course_of(seeker);
        if (!course) return {};
        return course->steps_left == 0 ? seeker.approach(course->way) : unit(course->way);
    }

protected:
    struct Course {
        /// To the middle of the next cell, or of the goal that it is in.
        Vec2 way;
        /// 0, 1, or 2 for more.
        int steps_left;
    };

    static Vec2 unit(Vec2 way) { return way / std::max(quick_length(way), 1e-6f); }

    /// With the map, once in a step. False if that has gone.
    bool catch_up(Seeker& seeker) {
        if (step_ == seeker.landmarks->step()) return has_map_;
        step_ = seeker.landmarks->step();
        const Ref<const Node>& map = flow_->nav->space;
        to_world_ = map ? map->world_transform() : Transform{};
        const std::optional<Transform> inverse = to_world_.inverse();
        has_map_ = map && inverse;
        if (!has_map_) return false;
        from_world_ = *inverse;
        agent_offset_ = flow_->nav->own_costs.agent_offset();
        choose_goals(seeker);
        flow_->catch_up();
        return true;
    }

    virtual void choose_goals(const Seeker& /*seeker*/) {}

    GridCell cell_at(Vec2 world_point) const {
        return flow_->nav->own_costs.grid().cell_at(within_crowd_limit(from_world_.apply(world_point)) - agent_offset_);
    }

    Vec2 way_to_map_point(const Seeker& seeker, Vec2 point) const {
        return within_crowd_limit(seeker.from_world->apply(to_world_.apply(point)) - seeker.position);
    }

    /// None if there is no path.
    std::optional<Course> course_of(const Seeker& seeker) const {
        const tilemap::NavCosts& costs = flow_->nav->own_costs;
        const tilemap::Spot spot = costs.spot_of(cell_at(seeker.to_world->apply(seeker.position)));
        if (flow_->spread_to(spot) == nullptr) return std::nullopt;
        const std::optional<tilemap::Spot> next = flow_->search.towards_source(spot);
        const Vec2 middle = costs.grid().center_of(costs.cell_of(next.value_or(spot))) + agent_offset_;
        return Course{way_to_map_point(seeker, middle), !next ? 0 : flow_->search.towards_source(*next) ? 2 : 1};
    }

    FlowState& flow() const { return *flow_; }

private:
    std::shared_ptr<FlowState> flow_;
    std::pair<std::uint32_t, std::uint64_t> step_{};
    bool has_map_ = false;
    Transform to_world_;
    Transform from_world_;
    Vec2 agent_offset_;
};

/// A flow whose goals are the cells of a destination.
class Chase final : public FollowFlow {
public:
    Chase(Destination destination, const NavGrid& grid, float max_cost)
        : FollowFlow{NavAccess::state(FlowField{grid, {}, max_cost})}, destination_{std::move(destination)} {}

    bool is_for(const Destination& destination, float max_cost) const {
        return SteeringAccess::nodes(destination) == SteeringAccess::nodes(destination_) &&
               SteeringAccess::point(destination) == SteeringAccess::point(destination_) && max_cost == flow().max_cost;
    }

    Vec2 wish(Seeker& seeker, Vec2& /*memory*/) override {
        const bool has_map = catch_up(seeker);
        const std::optional<Course> course = has_map ? course_of(seeker) : std::nullopt;
        if (course && course->steps_left > 1) return unit(course->way);
        if (const std::optional<Vec2> point = SteeringAccess::point(destination_)) {
            return has_map ? seeker.approach(way_to_map_point(seeker, *point)) : Vec2{};
        }
        const std::optional<Vec2> way = seeker.way_to(destination_);
        return way ? seeker.approach(*way) : Vec2{};
    }

private:
    void choose_goals(const Seeker& seeker) override {
        cells_.clear();
        if (const std::optional<Vec2> point = SteeringAccess::point(destination_)) {
            cells_.push_back(flow().grid.cell_at(*point));
        }
        for (const Ref<const Node>& node : SteeringAccess::nodes(destination_)) {
            if (const std::optional<Vec2> place = seeker.landmarks->place_of(node)) cells_.push_back(cell_at(*place));
        }
        flow().set_goals(cells_);
    }

    Destination destination_;
    std::vector<GridCell> cells_;
};

}  // namespace
}  // namespace detail

Steering steer::seek(const Destination& destination, const NavGrid& grid, float max_cost) {
    detail::check_destination(destination, "steer::seek: the point");
    if (max_cost != impassable) require_not_negative(max_cost, "steer::seek: the highest cost");
    std::vector<std::weak_ptr<detail::Goal>>& chases = detail::NavAccess::state(grid).chases;
    std::erase_if(chases, [](const std::weak_ptr<detail::Goal>& chase) { return chase.expired(); });
    for (const std::weak_ptr<detail::Goal>& known : chases) {
        const auto chase = std::static_pointer_cast<detail::Chase>(known.lock());
        if (chase->is_for(destination, max_cost)) return detail::SteeringAccess::of(chase);
    }
    const auto chase = std::make_shared<detail::Chase>(destination, grid, max_cost);
    chases.emplace_back(chase);
    return detail::SteeringAccess::of(chase);
}

Steering steer::follow(const FlowField& field) {
    return detail::SteeringAccess::of(std::make_shared<detail::FollowFlow>(detail::NavAccess::state(field)));
}

}  // namespace puck
