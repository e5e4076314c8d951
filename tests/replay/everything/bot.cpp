#include "everything/everything.hpp"

namespace everything {

void Bot::operator()(App& app) {
    constexpr int ticks_per_round = 300;
    const Ref<Scene> scene = app.director().scene();
    InputDriver& input = app.input();
    const auto tick = static_cast<int>(app.ticks() % ticks_per_round);
    const auto place_of = [&](const Ref<Node>& node) { return scene->to_screen(node->world_position()); };
    const auto widget = [&](const std::string& name) { return place_of(scene->find("//" + name)); };

    // Presses in one tick, goes a random way for some more, and lets go.
    const auto drag = [&](int first_tick, int ticks, int pointer, const auto& start) {
        if (tick == first_tick) {
            stroke_ = rng_.direction() * 5;
            input.pointer_down(hand_ = start(), pointer);
        }
        if (tick > first_tick && tick < first_tick + ticks) input.pointer_move(hand_ += stroke_, pointer);
        if (tick == first_tick + ticks) input.pointer_up(hand_, pointer);
    };
    drag(10, 40, mouse_pointer, [&] { return place_of(rng_.pick(scene->find_all("//toy"))); });
    drag(60, 15, mouse_pointer, [&] { return widget("slider") + Vec2{40, 0}; });
    drag(80, 15, 1, [&] { return widget("list"); });
    drag(140, 50, 1, [&] { return widget("stick"); });

    if (tick == 160) input.tap(widget("jump"), 2);
    if (tick == 200) input.tap(widget("toggle"), 1);
    if (tick == 210) input.tap(widget("button"));
    if (tick == 220) input.tap(widget("field"));
    if (tick == 225) input.type("Zoë, AV fi " + std::to_string(rng_.integer(0, 999)));
    if (tick == 230) input.tap(widget("field") - Vec2{rng_.uniform(20, 90), 0});
    if (tick == 235) input.tap(Key::backspace);
    if (tick == 240) input.tap(Key::enter);
    if (tick == 250) input.pointer_move(widget("list"));
    if (tick == 251) input.scroll({0, rng_.uniform(-4, 2)});
    if (tick >= 270 && tick % 5 == 0) input.tap(PadButton::down);
    work_tabs(app, tick);
}

void Bot::work_tabs(App& app, int tick) {
    const Ref<Scene> scene = app.director().scene();
    InputDriver& input = app.input();
    const auto widget = [&](const std::string& name) {
        return scene->to_screen(scene->find("//" + name)->world_position());
    };

    if (tick == 1) input.set_key_symbol(Key::q, U'a');
    if (tick == 2) input.connect_pad(0, "Pad", PadFamily::playstation);
    if (tick == 3) input.tap(widget("choice"), 3);
    // Long enough for the tooltip.
    if (tick == 5) input.pointer_down(widget("slot0"), 3);
    if (tick == 45) input.pointer_move(widget("slot2"), 3);
    if (tick == 48) input.pointer_up(widget("slot2"), 3);
    if (tick == 100) input.tap(PadButton::right_shoulder);
    if (tick == 102) input.pointer_move(widget("long"));
    if (tick == 103) input.scroll({0, -3});
    if (tick == 125) input.tap(widget("rebind"));
    if (tick == 128) input.tap(Key::q);
    if (tick == 135) input.tap(Key::e);
}

}  // namespace everything
