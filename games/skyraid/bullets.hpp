#pragma once

#include "skyraid/common.hpp"

#include <array>

namespace skyraid {

enum class BulletColor { pink, red, violet };

/// The parent of all enemy fire. A bullet is a plain sprite with a velocity, so thousands cost little.
class Bullets : public Node {
public:
    Bullets();

    void fire(Vec2 from, Vec2 velocity, BulletColor color = BulletColor::pink);
    /// `count` bullets, `gap` apart, around the line to `target`.
    void fire_fan(Vec2 from, Vec2 target, float speed, int count, Angle gap, BulletColor color);
    /// Turns every bullet into a glint.
    void dissolve();

private:
    std::array<Texture, 3> pictures_;
};

}  // namespace skyraid
