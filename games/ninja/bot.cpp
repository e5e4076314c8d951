#include "ninja/ninja.hpp"

namespace ninja {

void Bot::operator()(puck::App& app) {
    const puck::Ref<puck::Scene> scene = app.director().scene();
    if (const auto game = scene.as<Game>()) {
        aim(app, *game);
    } else if (++ticks_waited_ == 150) {
        ticks_waited_ = 0;
        app.input().tap(scene->find("prompt")->position());
    }
}

// Watches the foremost monster for a tick to learn its speed, and throws at where it will be.
void Bot::aim(puck::App& app, Game& game) {
    puck::Ref<puck::Node> foremost;
    for (const auto& monster : game.find_all("monster")) {
        if (!foremost || monster->position().x < foremost->position().x) foremost = monster;
    }
    if (!foremost) return;

    const puck::Vec2 position = foremost->position();
    const bool was_watched = foremost == target_;
    const auto speed = static_cast<float>((target_x_ - position.x) / app.director().tick_duration().count());
    target_ = foremost;
    target_x_ = position.x;
    if (!was_watched || position.x > 420 || app.ticks() % 18 != 0) return;

    const puck::Vec2 hand = game.find("ninja")->position();
    puck::Vec2 meeting = position;
    for (int round = 0; round < 8; ++round) {
        meeting.x = position.x - speed * distance(hand, meeting) / star_speed;
    }
    app.input().tap(meeting);
}

}  // namespace ninja
