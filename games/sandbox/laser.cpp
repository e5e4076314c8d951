#include "sandbox/pages.hpp"

#include <algorithm>

namespace sandbox {

using namespace puck;
using namespace puck::literals;

Laser::Laser(const Settings& settings)
    : Page{Topic::laser, settings,
           "The laser follows the pointer and pushes what it hits. Drag the mirrors to turn them."} {
    constexpr int most_legs = 7;
    add_rock(Rect::from_center({480, 180}, {220, 14}));
    add_rock(Rect::from_center({800, 300}, {120, 14}));
    for (int index = 0; index < 5; ++index) {
        const Color color = palette::bright[static_cast<std::size_t>(index)];
        add_toy(static_cast<Form>(index), color, {560 + index * 70, 90});
        add_toy(Form::box, color, {440 + index % 3 * 42 + index / 3 * 21, 208 + index / 3 * 40});
    }
    add_toy(Form::star, palette::gold, {800, 332});
    for (const auto& [place, turn] : {std::pair{Vec2{400, 410}, -4_deg}, {{250, 130}, 0_deg}, {{650, 230}, 12_deg}}) {
        auto mirror = add_toy(Form::plank, colors::white, place, {1.6, 0.8});
        mirror->set_name("mirror");
        mirror->set_rotation(turn);
        mirror->body().set_pinned(true);
        mirror->body().set_angular_damping(8);
    }

    for (int index = 0; index < most_legs; ++index) {
        legs_.push_back(
            {add<Beam>(palette::coral.with_alpha(0.45f), 7.0f), add<Beam>(Color::from_hex(0xffe3e3), 2.0f)});
    }
    cannon_ = add<Sprite>("cannon");
    cannon_->set_position({60, 270});
    sparks_ = add<Emitter>(EmitterOptions{.rate = 120,
                                          .lifetime = Seconds{0.3},
                                          .direction = {0_deg, 70_deg},
                                          .speed = {200, 120},
                                          .stay_behind = true,
                                          .size = {5, 5},
                                          .facing = ParticleFacing::motion,
                                          .stretch = 30ms,
                                          .color = {palette::gold, palette::coral},
                                          .alpha = {1, 0}});
}

void Laser::on_update(Seconds dt) {
    Vec2 aim = input().mouse_position();
    for (const Pointer& finger : input().pointers()) {
        aim = finger.position;
    }
    aim = from_screen(aim);
    if (!arena.contains(aim)) return;
    const Angle turn = wrapped(angle_of(aim - cannon_->position()) - cannon_->rotation());
    cannon_->set_rotation(cannon_->rotation() + turn * std::min(1.0, 14 * dt.count()));
}

void Laser::on_physics_done() {
    constexpr float push = 110;
    constexpr float clearance = 0.1f;
    Vec2 from = cannon_->position();
    Vec2 direction = unit_vector(cannon_->rotation());
    bool has_ended = false;
    for (const auto& leg : legs_) {
        const std::optional<QueryHit> hit = has_ended ? std::nullopt : query().ray(from, from + direction * 2000);
        for (const Ref<Beam>& beam : leg) {
            beam->set_hidden(!hit);
            if (hit) beam->span(from, hit->point);
        }
        if (!hit) continue;

        sparks_->set_rotation(angle_of(hit->normal));
        sparks_->teleport(hit->point);
        has_ended = hit->node->name() != "mirror";
        if (const Ref<Toy> toy = hit->node.as<Toy>(); toy && has_ended) {
            toy->body().apply_force(direction * push, hit->point);
            toy->show_hit(toy->body().mass() * 500);
        }
        from = hit->point + hit->normal * clearance;
        direction -= hit->normal * (2 * dot(direction, hit->normal));
    }
}

}  // namespace sandbox
