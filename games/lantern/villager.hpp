#pragma once

#include "lantern/walker.hpp"

namespace lantern {

/// Strolls near home, and can be talked to.
class Villager : public Walker {
public:
    Villager(Adventure& game, const MapObject& spot);

    void move_home_to(Vec2 home);

private:
    void stroll();

    Adventure& game_;
    Vec2 home_;
    float range_;
};

}  // namespace lantern
