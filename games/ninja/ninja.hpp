#pragma once

#include <puck/puck.hpp>

#include <string>

namespace ninja {

constexpr puck::Category monsters{0};
constexpr puck::Category stars{1};

constexpr int kills_to_win = 30;
constexpr float star_speed = 480;  // points a second

constexpr puck::Color night = puck::Color::from_hex(0x1b1633);
constexpr puck::Color moonlight = puck::Color::from_hex(0xfff3d6);
constexpr puck::Color gold = puck::Color::from_hex(0xffcf5c);

/// Monsters cross from the right, and the ninja throws stars at them.
class Game : public puck::Scene {
public:
    Game();

    void on_pointer_down(const puck::Pointer& pointer) override;

    /// Sends a monster from just off the right edge to the left one.
    void spawn_monster(float y, puck::Seconds crossing_time);
    int kills() const { return kills_; }

private:
    void hit(puck::Node& star, puck::Node& monster);
    void show_score();
    void finish(bool won);

    puck::Ref<puck::Sprite> ninja_;
    puck::Ref<puck::Label> score_;
    int kills_ = 0;
};

/// A tap anywhere starts the game.
class Title : public puck::Scene {
public:
    Title();
};

/// Says how the game went, and offers another.
class Result : public puck::Scene {
public:
    Result(bool won, int kills);
};

/// A label in the game's lettering.
puck::Ref<puck::Label> add_text(puck::Node& parent, const std::string& text, float size, puck::Vec2 position);

/// Plays through ordinary taps, for `--autoplay`.
class Bot {
public:
    void operator()(puck::App& app);

private:
    void aim(puck::App& app, Game& game);

    puck::Ref<puck::Node> target_;
    float target_x_ = 0;
    int ticks_waited_ = 0;
};

puck::AppOptions options();

}  // namespace ninja
