#pragma once

#include "lantern/progress.hpp"

namespace lantern {

/// An ember, a heart or an item that lies on the ground for a while.
class Pickup : public Sprite {
public:
    Pickup(Adventure& game, std::string kind, Vec2 place);

    Figure figure() const { return {kind_, position()}; }
    void fly_to(Node& hero);

private:
    void collect();

    Adventure& game_;
    std::string kind_;
};

}  // namespace lantern
