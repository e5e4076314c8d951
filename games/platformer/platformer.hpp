#pragma once

#include "platformer/hero.hpp"

namespace platformer {

/// The map and the backdrop, which the title screen shows too.
class Landscape : public puck::Scene {
public:
    Landscape();

protected:
    Art art_{assets()};
    puck::Ref<puck::TileMap> map_;
    /// Between the scenery and the ground, so that what falls into the water goes behind it.
    puck::Ref<puck::Node> actors_;
};

class Title : public Landscape {
public:
    Title();
};

struct Score {
    int coins = 0;
    int all_coins = 0;
    int falls = 0;
    puck::Seconds time{};
};

/// The way home.
class Level : public Landscape {
public:
    Level();

    void on_update(puck::Seconds dt) override;

    Hero& hero() const { return *hero_; }
    Score score() const { return score_; }

private:
    void spawn(const puck::MapObject& object);
    void set_up_contacts();
    void set_up_hud();
    void collect(puck::Node& coin);
    void meet(puck::Sprite& enemy);
    void reach(puck::Sprite& flag);
    void fall();
    void finish();

    puck::Ref<Hero> hero_;
    puck::Ref<puck::Label> coin_count_;
    puck::Ref<puck::Label> clock_;
    puck::Vec2 checkpoint_;
    Score score_;
    bool is_finished_ = false;
};

class Pause : public puck::Scene {
public:
    Pause();
};

class Result : public puck::Scene {
public:
    explicit Result(Score score);
};

/// Plays one tick through ordinary keys, for `--autoplay`.
void play_as_bot(puck::App& app);

puck::AppOptions options();

}  // namespace platformer
