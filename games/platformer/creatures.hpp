#pragma once

#include "platformer/art.hpp"

namespace platformer {

constexpr puck::Category heroes{0};
constexpr puck::Category ground{1};
constexpr puck::Category lifts{2};
constexpr puck::Category hazards{3};
constexpr puck::Category enemies{4};
constexpr puck::Category coins{5};
constexpr puck::Category springs{6};
constexpr puck::Category flags{7};
constexpr puck::Category homes{8};

/// Walks to and fro, turning at walls, slopes and ledges. It waits until it is nearly in view.
class Beetle : public puck::Sprite {
public:
    Beetle(const Art& art, puck::Vec2 feet);

    void on_update(puck::Seconds dt) override;

private:
    float heading_ = -1;
};

/// Swings between the two ends of a line of the map, taking the line's `seconds` each way.
class Shuttle : public puck::Sprite {
public:
    explicit Shuttle(const puck::MapObject& line);

    void on_update(puck::Seconds dt) override;
    puck::Vec2 position_after(puck::Seconds time) const;

private:
    puck::Vec2 from_;
    puck::Vec2 to_;
    puck::Seconds one_way_;
    puck::Seconds age_{};
};

class Bee : public Shuttle {
public:
    Bee(const Art& art, const puck::MapObject& line);

    void on_update(puck::Seconds dt) override;
};

/// A moving one-way platform, whose position is the middle of its top.
class Lift : public Shuttle {
public:
    explicit Lift(const puck::MapObject& line);
};

}  // namespace platformer
