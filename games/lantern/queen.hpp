#pragma once

#include "lantern/foe.hpp"

namespace lantern {

/// The Moth Queen. She takes turns at three attacks, and grows fiercer at half her health.
class Queen : public Enemy {
public:
    static constexpr int full_health = 6500;

    Queen(Adventure& game, Vec2 place);

    /// Until this, she neither hurts nor can be hurt.
    void attack();

private:
    void stagger(Vec2 knock) override;
    void die() override;

    bool is_furious() const { return health() < full_health / 2; }
    Vec2 prey() const;
    Action scatter_spores();
    Action swoop();
    Action call_moths();

    Ref<Sprite> wings_;
    int turn_ = 0;
};

}  // namespace lantern
