#include "game.hpp"

#include <string>

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Category players{0}, coins{1};  // bit numbers, 0 to 31

}  // namespace

Game::Game() {
    set_background(Color::from_hsv(0.62f, 0.55f, 0.25f));
    input().bind("move", {Binding::arrows(), Binding::wasd(), PadStick::left});

    // The origin is at the bottom left, and y goes up.
    label_->set_position({size().x / 2, size().y - 40});
    player_->set_position(size() / 2);
    player_->set_hitbox({.shape = Shape::circle(28), .category = players});

    every(2s, [this] { add_coin({rng().uniform(40, size().x - 40), rng().uniform(40, size().y - 100)}); });
    on_contact(players, coins, [this](Node& /*player*/, Node& coin) { collect(coin); });
}

// In points a second. Press F12 while the game runs, and change it under Tuning.
float Game::player_speed() const {
    return std::max(tune("player speed", 400.0f), 1.0f);
}

void Game::on_update(Seconds dt) {
    const Vec2 next = player_->position() + input().vector("move") * player_speed() * dt;
    player_->set_position(clamped(next, Rect{{0, 0}, size()}));
}

void Game::on_pointer_down(const Pointer& pointer) {
    const Seconds time{distance(player_->position(), pointer.position) / player_speed()};
    player_->stop_all_actions();
    player_->run(act::move_to(pointer.position, time));
}

void Game::add_coin(Vec2 position) {
    auto coin = add<Sprite>("coin");
    coin->set_position(position);
    coin->set_hitbox({.shape = Shape::circle(16), .category = coins});
    coin->run(act::sequence(act::wait(6s), act::fade_out(1s), act::remove()));
}

void Game::collect(Node& coin) {
    coin.remove();
    play_sound("pickup");
    label_->set_text("Coins: " + std::to_string(++score_));
}
