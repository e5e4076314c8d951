#pragma once

#include "tanks/battlefield.hpp"
#include "tanks/tank.hpp"

namespace tanks {

/// The order that takes a tank to a neighbouring cell of Battlefield::roads(), shooting any bricks in the way.
Order order_towards(const Battlefield& field, const Tank& tank, GridCell next);

/// What the enemy drivers know together.
struct Intelligence {
    explicit Intelligence(Battlefield& battlefield);

    Ref<Battlefield> field;
    Vec2 base;
    std::array<Ref<Tank>, most_players> players{};
    FlowField to_base;
    /// To where a player was last seen.
    FlowField to_sighting;
};

/// Steers the enemy tank that it is a child of. It patrols, hunts a player that it sees, and in time raids the base.
class Driver : public Node {
public:
    enum class Duty { patrol, hunt, raid };

    /// `intelligence` must last as long as the scene.
    Driver(Tank& tank, Intelligence& intelligence, std::vector<Vec2> patrol, Seconds patrol_time);

    void on_update(Seconds dt) override;
    Duty duty() const;

private:
    std::optional<Order> engage(Seconds dt);
    Order travel();
    std::optional<GridCell> next_on_patrol(GridCell here);

    Tank* tank_;
    Intelligence* intelligence_;
    std::vector<Vec2> patrol_;
    std::size_t waypoint_ = 0;
    std::vector<GridCell> route_;
    Seconds patrol_left_;
    Seconds hunt_left_{};
    Seconds aiming_{};
    Seconds blocked_{};
    Seconds detour_left_{};
    Direction detour_ = Direction::down;
};

}  // namespace tanks
