#include "skyraid/bullets.hpp"

namespace skyraid {

Bullets::Bullets()
    : pictures_{assets().texture("bullet_pink"), assets().texture("bullet_red"), assets().texture("bullet_violet")} {
    set_z(layer::bullets);
}

void Bullets::fire(Vec2 from, Vec2 velocity, BulletColor color) {
    if (!field.contains(from)) return;  // it might never come into view, and so never leave it
    auto bullet = add<Sprite>(pictures_[static_cast<std::size_t>(color)]);
    bullet->set_position(from);
    bullet->set_velocity(velocity);
    bullet->set_hitbox({.category = category::bullets, .fit = ColliderFit::pixels});
    bullet->set_removes_offscreen(true);
}

void Bullets::fire_fan(Vec2 from, Vec2 target, float speed, int count, Angle gap, BulletColor color) {
    const Angle first = angle_of(target - from) - gap * (static_cast<float>(count - 1) / 2);
    for (int index = 0; index < count; ++index) {
        fire(from, unit_vector(first + gap * static_cast<float>(index)) * speed, color);
    }
    play_sound("volley", {.priority = -1});
}

void Bullets::dissolve() {
    const Action vanish = act::sequence(act::scale_to(0, 350ms), act::remove());
    for (const Ref<Sprite>& bullet : find_all<Sprite>()) {
        bullet->remove_collider();
        bullet->set_flash(palette::cream);
        bullet->run(vanish, "vanish");
    }
}

}  // namespace skyraid
