#include "skyraid/boss.hpp"

#include <algorithm>

namespace skyraid {
namespace {

constexpr Vec2 station{field.center().x, 560};
constexpr Angle straight_down = -90_deg;

Action each(Seconds interval, std::function<void()> volley) {
    return act::forever(act::sequence(act::call(std::move(volley)), act::wait(interval)));
}

/// Out to one side and back.
Action swing(float reach) {
    const Action out = ease::sine_out(act::move_by({reach, 0}, 1.3s));
    return act::sequence(out, out.reversed());
}

float sine(Angle angle) {
    return unit_vector(angle).y;
}

}  // namespace

Boss::Boss(Ref<Bullets> bullets, Ref<Node> quarry) : bullets_{bullets}, quarry_{quarry} {
    dress("boss", {{-84, 45}, {-44, 57}, {44, 57}, {84, 45}});
    set_health(full_health);
    set_z(layer::enemies);
    set_rotation(180_deg);
    set_position({station.x, field.max.y + 140});
    run(ease::sine_out(act::move_to(station, 3s)), [this] {
        set_hitbox({.category = category::enemies, .fit = ColliderFit::pixels});
        begin_phase(0);
    });
}

void Boss::on_update(Seconds) {
    const int due = 3 * (full_health - health()) / full_health;
    if (health() > 0 && phase_ >= 0 && due > phase_) begin_phase(due);
}

void Boss::begin_phase(int phase) {
    phase_ = phase;
    aim_ = {};
    if (phase > 0) {
        bullets_->dissolve();
        const Vec2 engine{phase == 1 ? 84 : -44, 10};
        add<Emitter>(presets::explosion())->set_position(engine);
        add<Emitter>(presets::fire({.scale = 0.6f}))->set_position(engine);
        play_sound("blast");
    }
    const Action attack = phase == 0 ? barrage() : phase == 1 ? curtains() : storm();
    run(act::sequence(ease::sine_in_out(act::move_to(station, 800ms)), attack), "attack");
}

Action Boss::barrage() {
    return act::group(act::forever(act::sequence(swing(80), swing(-80))), each(1.7s, [this] { fire_turrets(3); }),
                      each(1.1s, [this] { fire_ring(); }));
}

Action Boss::curtains() {
    return each(1.05s, [this] { fire_curtain(); });
}

Action Boss::storm() {
    return act::group(each(50ms, [this] { fire_braids(); }), each(2.4s, [this] { fire_turrets(1); }));
}

void Boss::fire_turrets(int count) {
    if (!quarry_) return;
    for (const float side : {-103.0f, 103.0f}) {
        bullets_->fire_fan(to_world({side, 18}), quarry_->position(), 200, count, 20_deg, BulletColor::red);
    }
}

void Boss::fire_ring() {
    constexpr int count = 20;
    aim_ += 7_deg;
    bullets_->fire_fan(position(), position() + unit_vector(aim_), 130, count, 360_deg / count, BulletColor::pink);
}

// Solid rings with six doors, which wander from one ring to the next.
void Boss::fire_curtain() {
    constexpr int doors = 6;
    constexpr int wall = 28;
    aim_ = std::clamp(aim_ + rng().uniform(-16_deg, 16_deg), -22_deg, 22_deg);
    const BulletColor color = ++volleys_ % 2 == 0 ? BulletColor::violet : BulletColor::pink;
    for (int door = 0; door < doors; ++door) {
        const Angle middle = straight_down + aim_ + 360_deg * ((static_cast<float>(door) + 0.5f) / doors);
        for (const float speed : {128.0f, 132.0f}) {
            for (int place = 0; place < wall; ++place) {
                const Angle way = middle + 42_deg * (static_cast<float>(place) / (wall - 1) - 0.5f);
                bullets_->fire(position(), unit_vector(way) * speed, color);
            }
        }
    }
    play_sound("volley", {.pitch = 0.6f});
}

// Ten braids of four strands. They sway together, so the lanes between them stay open.
void Boss::fire_braids() {
    constexpr int braids = 10;
    constexpr int strands = 4;
    aim_ += 1_deg;
    const Angle sway = 13_deg * sine(aim_ * 3.6f);
    for (int braid = 0; braid < braids; ++braid) {
        const Angle middle = straight_down + sway + 360_deg * ((static_cast<float>(braid) + 0.5f) / braids);
        for (int strand = 0; strand < strands; ++strand) {
            const Angle twist = 6.5_deg * sine(aim_ * 9 + 360_deg * (static_cast<float>(strand) / strands));
            bullets_->fire(position(), unit_vector(middle + twist) * 105,
                           braid % 2 == 0 ? BulletColor::pink : BulletColor::violet);
        }
    }
}

void Boss::go_down(Seconds duration) {
    stop_all_actions();
    remove_collider();
    run(ease::quad_in(act::group(act::scale_to(0.7f, duration), act::rotate_by(20_deg, duration),
                                 act::move_by({0, -60}, duration), act::tint_to(colors::gray, duration))));
    every(170ms, [this] {
        add<Emitter>(presets::explosion({.scale = 0.8f}))->set_position(rng().point_in({{-130, -30}, {130, 30}}));
        play_sound("boom", {.outlives_node = true});
    });
}

}  // namespace skyraid
