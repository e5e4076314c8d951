#pragma once

#include "sandbox/page.hpp"

#include <optional>

namespace sandbox {

/// The title, in blocks, and room to play.
class Pit : public Page {
public:
    explicit Pit(const Settings& settings = {});
};

/// A car on sprung wheels, a bridge of pinned planks that can break, and a weight on a rope.
class Bridge : public Page {
public:
    explicit Bridge(const Settings& settings = {});

    void on_update(puck::Seconds dt) override;
    void on_physics_done() override;

private:
    void build_bridge(puck::Node& left_bank, puck::Node& right_bank);
    void build_car(puck::Vec2 position);

    std::vector<puck::WheelJoint> axles_;
    puck::RopeJoint rope_;
    puck::Ref<Beam> rope_line_;
    float throttle_ = 0;
};

/// A slingshot against a tower with stars in it.
class Sling : public Page {
public:
    static constexpr puck::Vec2 pouch{150, 190};

    explicit Sling(const Settings& settings = {});

    int stars_left() const { return stars_left_; }

    void on_pointer_down(const puck::Pointer& pointer) override;
    void on_pointer_move(const puck::Pointer& pointer) override;
    void on_pointer_up(const puck::Pointer& pointer) override;
    void on_pointer_cancel(const puck::Pointer& pointer) override;

private:
    void build_tower(float x, int floors);
    void add_star(puck::Vec2 position);
    /// With no place, the sling hangs slack.
    void pull_to(std::optional<puck::Vec2> place);
    puck::Vec2 launch_velocity() const;

    puck::Ref<puck::Sprite> stone_;
    std::array<puck::Ref<Beam>, 2> bands_;
    puck::Ref<puck::Node> forecast_;
    std::optional<int> pulling_;
    int stars_left_ = 0;
    int shots_ = 0;
};

/// Planets and dust in a sun's field of gravity, and a whirlpool beside it.
class Orbits : public Page {
public:
    static constexpr puck::Vec2 sun{400, 264};

    explicit Orbits(const Settings& settings = {});

private:
    void on_empty_press(puck::Vec2 position) override;
    void apply_gravity(float part) override;
    void launch(Toy& planet) const;
    void add_whirlpool(puck::Vec2 position);

    puck::Ref<puck::FieldNode> pull_;
};

/// A ray that mirrors turn, and that pushes whatever else it meets.
class Laser : public Page {
public:
    explicit Laser(const Settings& settings = {});

    void on_update(puck::Seconds dt) override;
    void on_physics_done() override;

private:
    puck::Ref<puck::Sprite> cannon_;
    /// A glow and a core for each straight part of the ray.
    std::vector<std::array<puck::Ref<Beam>, 2>> legs_;
    puck::Ref<puck::Emitter> sparks_;
};

/// Tours the pages through ordinary input, for `--autoplay`.
class Bot {
public:
    static constexpr int ticks_per_page = 480;

    void operator()(puck::App& app);

private:
    void play(puck::InputDriver& input, const Page& page, int tick);

    puck::Rng rng_{4};
    puck::Vec2 hand_;
};

puck::AppOptions options();

}  // namespace sandbox
