#pragma once

#include "lantern/firelight.hpp"

namespace lantern {

/// A hero's lantern: its light, and all that it burns with.
class Lantern : public Node {
public:
    explicit Lantern(Adventure& game);

    /// Takes on the upgrades and charms.
    void refit();
    /// From the hero to the nearest enemy within a range, if there is one.
    std::optional<Vec2> aim(float range) const;
    void swing(Vec2 way);
    void blast(float radius, int damage);

private:
    /// Hurts the enemies within a radius that `is_reached` accepts, and returns how many.
    int burn(float radius, int damage, const std::function<bool(Vec2 way)>& is_reached);
    void shoot_sparks();
    void add_firefly(Angle bearing);

    Adventure& game_;
    Ref<Firelight> light_;
    Ref<Node> orbit_ = add();
    Timer flare_;
    bool is_backhand_ = false;
};

}  // namespace lantern
