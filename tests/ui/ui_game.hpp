#pragma once

#include "support/game.hpp"

#include <puck/ui/controls.hpp>
#include <puck/ui/displays.hpp>
#include <puck/ui/item_slot.hpp>
#include <puck/ui/layout.hpp>
#include <puck/ui/rebinding.hpp>
#include <puck/ui/text_field.hpp>
#include <puck/ui/touch.hpp>

#include <string>
#include <vector>

namespace puck::testing {

/// Notes the input that the widgets leave to it.
struct BackdropScene : Scene {
    void on_pointer_down(const Pointer&) override { ++presses; }
    void on_key_down(const KeyEvent& event) override { keys.push_back(event.key); }
    void on_wheel(const WheelEvent&) override { ++wheels; }

    int presses = 0;
    int wheels = 0;
    std::vector<Key> keys;
};

/// A scene of 400 by 400 points, and a player whose every move takes a tick.
struct UiGame {
    explicit UiGame(AppOptions options = {.size = {400, 400}}) : app{TestGame::headless(std::move(options))} {}

    template <class T, class... Args>
    Ref<T> add_at(Vec2 position, Args&&... args) {
        const Ref<T> node = scene->add<T>(std::forward<Args>(args)...);
        node->set_position(position);
        return node;
    }

    /// A button that adds its text to `clicks`.
    Ref<ui::Button> button(Node& parent, const std::string& text) {
        return parent.add<ui::Button>(text, [this, text] { clicks += text; });
    }

    void tap(auto what) {
        input.tap(what);
        app.tick();
    }
    void tap(Key modifier, Key key) {
        input.press(modifier);
        input.tap(key);
        input.release(modifier);
        app.tick();
    }
    void down(Vec2 position, int id = mouse_pointer) {
        input.pointer_down(position, id);
        app.tick();
    }
    void move(Vec2 position, int id = mouse_pointer) {
        input.pointer_move(position, id);
        app.tick();
    }
    void up(Vec2 position, int id = mouse_pointer) {
        input.pointer_up(position, id);
        app.tick();
    }
    void type(std::string text) {
        input.type(std::move(text));
        app.tick();
    }

    /// The text of the button that has the focus.
    std::string focused() const {
        const Ref<ui::Button> holder = ui::focused_widget(*scene).as<ui::Button>();
        return holder ? holder->text() : "none";
    }

    App app;
    InputDriver& input = app.input();
    Ref<BackdropScene> scene = app.start<BackdropScene>();
    std::string clicks;
};

}  // namespace puck::testing
