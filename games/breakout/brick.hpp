#pragma once

#include "breakout/arena.hpp"
#include "breakout/levels.hpp"

namespace breakout {

/// A brick that breaks after some hits, or a steel one that never does.
class Brick : public Sprite {
public:
    static constexpr int steel = -1;
    static constexpr Vec2 cell{58, 26};

    Brick(int hits, Color color);

    /// Takes one hit, or all that are left if `smashed`. The caller removes a broken brick.
    void take_hit(bool smashed);

    bool is_steel() const { return hits_left_ == steel; }
    bool is_broken() const { return hits_left_ == 0; }
    int hits_left() const { return hits_left_; }

private:
    void show_armour();

    int hits_left_;
    Ref<Sprite> armour_ = add<Sprite>("rivets");
    Ref<Sprite> cracks_ = add<Sprite>("cracks");
};

/// Adds a level's bricks to `parent`, and returns how many of them can be broken.
int lay_bricks(Node& parent, const Level& level);

}  // namespace breakout
