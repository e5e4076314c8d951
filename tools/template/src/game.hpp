#pragma once

#include <puck/puck.hpp>

/// A player who collects coins.
class Game : public puck::Scene {
public:
    Game();

    void on_update(puck::Seconds dt) override;
    void on_pointer_down(const puck::Pointer& pointer) override;

    void add_coin(puck::Vec2 position);
    int score() const { return score_; }

private:
    float player_speed() const;
    void collect(puck::Node& coin);

    puck::Ref<puck::Sprite> player_ = add<puck::Sprite>("player");  // assets/player.svg
    puck::Ref<puck::Label> label_ = add<puck::Label>("Collect the coins");
    int score_ = 0;
};
