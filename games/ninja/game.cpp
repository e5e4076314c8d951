#include "ninja/ninja.hpp"

namespace ninja {

using namespace puck;

Game::Game() {
    add<Sprite>("backdrop")->set_position(size() / 2);
    play_music("theme");  // pauses and ends with this scene

    ninja_ = add<Sprite>("ninja");
    ninja_->set_name("ninja");
    ninja_->set_position({30, size().y / 2});

    score_ = add_text(hud(), "", 16, {12, size().y - 18});
    score_->set_align(TextAlign::left);
    show_score();

    every(1s, [this] {
        const float y = rng().uniform(24, size().y - 24);
        spawn_monster(y, rng().uniform(2s, 4s));
    });
    on_contact(stars, monsters, [this](Node& star, Node& monster) { hit(star, monster); });
}

void Game::spawn_monster(float y, Seconds crossing_time) {
    auto monster = add<Sprite>("monster");
    monster->set_name("monster");
    monster->set_position({size().x + 20, y});
    monster->set_hitbox({.shape = Shape::circle(18), .category = monsters});

    const Action wobble = act::sequence(act::rotate_to(8_deg, 200ms), act::rotate_to(-8_deg, 200ms));
    monster->run(act::forever(wobble));
    monster->run(act::move_to_x(-20, crossing_time), [this] { finish(false); });
}

void Game::on_pointer_down(const Pointer& pointer) {
    const Vec2 aim = pointer.position - ninja_->position();
    if (aim.x <= 0) return;  // he throws only forwards

    auto star = add<Sprite>("star");
    star->set_name("star");
    star->set_position(ninja_->position());
    star->set_hitbox({.shape = Shape::circle(8), .category = stars, .precise = true});
    star->set_velocity(normalized(aim) * star_speed);
    star->run(act::forever(act::rotate_by(-360_deg, 300ms)));
    star->run(act::sequence(act::play_sound("pew"), act::wait(1.5s), act::remove()));

    ninja_->run(act::sequence(act::rotate_to(-12_deg, 40ms), act::rotate_to(0_deg, 160ms)), "throw");
}

void Game::hit(Node& star, Node& monster) {
    // Both go at once, so neither can hit again. What swells and fades is only a picture.
    auto ghost = add<Sprite>("monster");
    ghost->set_position(monster.position());
    ghost->set_flash(moonlight);
    ghost->run(act::sequence(act::group(act::scale_to(1.8f, 220ms), act::fade_out(220ms)), act::remove()));
    add<Emitter>(presets::sparks({.color = gold}))->set_position(star.position());
    star.remove();
    monster.remove();
    play_sound("hit");

    ++kills_;
    show_score();
    score_->run(act::sequence(act::scale_to(1.25f, 60ms), act::scale_to(1, 140ms)), "pulse");
    if (kills_ == kills_to_win) finish(true);
}

void Game::show_score() {
    score_->set_text(std::to_string(kills_) + " / " + std::to_string(kills_to_win));
}

// If a win and a loss come in one tick, the Director takes the first and ignores the other.
void Game::finish(bool won) {
    director().present_with<Result>(transition::reveal(Direction::up, 600ms), won, kills_);
}

AppOptions options() {
    return {.title = "Ninja", .size = {568, 320}, .window_size = {1136, 640}, .bot = Bot{}};
}

}  // namespace ninja
