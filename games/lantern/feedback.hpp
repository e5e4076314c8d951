#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// What makes a blow felt.
class Feedback : public Node {
public:
    explicit Feedback(Adventure& game);

    void number(Vec2 place, int damage, bool is_critical);
    void puff(Vec2 place, float size = 1);
    /// A wave of fire.
    void ring(Vec2 center, float radius, Seconds duration = 350ms);
    void shake(float strength, Seconds duration);
    /// For sounds that come by the hundred.
    void play_varied(const std::string& sound);

private:
    Adventure& game_;
    Clips puff_clips_{assets().sheet("puff")};
    Font digits_ = assets().font("digits");
    Ref<Node> numbers_ = add();
};

}  // namespace lantern
