// What shells do to what they hit.

#include "tanks/battle.hpp"
#include "tanks/hud.hpp"

#include <algorithm>

namespace tanks {

void Battle::hit_wall(Shell& shell, Vec2 point) {
    shell.remove();
    // The point of contact may be at a corner of the shell, but the blast is in line with its middle.
    const Vec2 ahead = unit_vector(shell.direction());
    point = shell.position() + ahead * dot(point - shell.position(), ahead);
    if (field_->break_bricks(point, shell.direction())) {
        burst(point, presets::dust({.scale = 0.6f}), "crumble");
    } else {
        burst(point, presets::sparks({.scale = 0.45f}), "clang");
    }
}

void Battle::hit_tank(Shell& shell, Tank& tank) {
    shell.remove();
    if (state_ == State::won || !tank.take_hit()) {
        burst(shell.position(), presets::sparks({.scale = 0.7f}), "clang");
        return;
    }
    burst(tank.position(), presets::explosion({.scale = 0.65f}), "blast");
    if (tank.model().is_enemy) {
        lose_enemy(tank);
    } else {
        lose_player(player(0).get() == &tank ? 0 : 1);
    }
}

void Battle::lose_enemy(Tank& tank) {
    if (camera().sees(tank)) camera().shake(3, 200ms);
    add_score(tank.model().score, tank.position());
    if (tank.model().armor > 1) {
        const auto medal = field_->add<Sprite>("medal");
        medal->set_position(tank.position());
        medal->set_hitbox({.category = category::medal});
        const Action swell = ease::sine_in_out(act::scale_by(1.25f, 400ms));
        medal->run(act::forever(act::sequence(swell, swell.reversed())));
        medal->run(act::sequence(act::wait(12s), act::blink(8, 2s), act::remove()));
    }
    std::erase(enemies_, Ref<Tank>{tank});
    tank.remove();
    if (enemies_left() == 0) finish(State::won);
}

void Battle::lose_player(int index) {
    camera().shake(7, 400ms);
    player(index)->remove();
    campaign_.medals[index] = 0;
    if (--campaign_.lives[index] > 0) after(1s, [this, index] { send_player(index); });
    const auto has_lives = [](int lives) { return lives > 0; };
    if (std::none_of(campaign_.lives.begin(), campaign_.lives.begin() + campaign_.players, has_lives)) {
        finish(State::lost);
    }
}

void Battle::hit_base(Shell& shell) {
    const bool is_hostile = shell.collider().category() == Mask{category::enemy_shell};
    shell.remove();
    if (!is_hostile || state_ != State::fighting) {
        burst(shell.position(), presets::sparks({.scale = 0.45f}), "clang");
        return;
    }
    --base_health_;
    burst(base_position(), presets::explosion({.scale = base_health_ > 0 ? 0.4f : 1.4f}), "blast");
    base_->run(act::flash(palette::danger, 400ms), "hit");
    if (base_health_ > 0) {
        camera().shake(4, 300ms);
        find<Hud>()->warn("The base is under attack!");
        return;
    }
    camera().shake(10, 900ms);
    base_->set_texture("ruin");
    base_->add<Emitter>(presets::fire({.scale = 0.5f}));
    finish(State::lost);
}

void Battle::take_medal(Tank& tank, Node& medal) {
    const int index = player(0).get() == &tank ? 0 : 1;
    tank.set_model(player_model(index, ++campaign_.medals[index]));
    tank.shield(5s);
    burst(medal.position(), presets::sparks({.color = palette::gold}), "medal");
    add_score(500, medal.position());
    medal.remove();
}

void Battle::add_score(int points, Vec2 position) {
    campaign_.score += points;
    const Action rise = ease::quad_out(act::move_by({0, 26}, 900ms));
    const Action fade = act::sequence(act::wait(600ms), act::fade_out(300ms));
    add_text(*this, std::to_string(points), 12, position)->run(act::sequence(act::group(rise, fade), act::remove()));
}

}  // namespace tanks
