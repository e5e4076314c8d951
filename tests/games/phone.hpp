#pragma once

// A game in a phone's browser, which is played with fingers alone.

#include "input/access.hpp"
#include "input/devices.hpp"
#include "support/expect.hpp"
#include "support/paths.hpp"

#include <puck/puck.hpp>

#include <string>

namespace puck::testing {

/// In the window's points. It has a notch at the top or at the sides, and a bar at the bottom.
struct PhoneScreen {
    Vec2 size;
    Rect safe_area;
};

constexpr PhoneScreen upright_phone{{390, 844}, {{0, 34}, {390, 797}}};
constexpr PhoneScreen sideways_phone{{844, 390}, {{47, 21}, {797, 390}}};

inline AppOptions headless_game(AppOptions options, const std::string& folder) {
    options.assets = in_source("games/" + folder + "/assets");
    options.headless = true;
    options.seed = 1;
    return options;
}

class Phone {
public:
    Phone(const AppOptions& options, const PhoneScreen& screen) : app{on_phone(options, screen)} { turn_to(screen); }

    void turn_to(const PhoneScreen& screen) {
        screen_ = screen;
        app.resize(screen.size);
        app.input().cover_edges(screen.safe_area.min, screen.size - screen.safe_area.max);
    }

    Ref<Scene> scene() { return app.director().scene(); }

    /// In screen space, as fingers are.
    Vec2 place_of(const Node& node) { return scene()->to_screen(node.world_position()); }

    void tap(const Node& node) { app.input().tap(place_of(node), tapping_finger); }

    /// Taps the button with this text or name, and waits for what follows.
    void press(const std::string& caption) {
        expect_fit_for_fingers();
        for (const Ref<ui::Widget>& widget : shown_controls()) {
            const auto button = widget.as<ui::Button>();
            if (widget->name() != caption && !(button && button->text() == caption)) continue;
            tap(*widget);
            app.advance(800ms);
            return;
        }
        ADD_FAILURE() << "nothing on the screen says " << caption;
    }

    /// Keeps a finger at a place, or with none lifts it.
    void hold(int finger, std::optional<Vec2> place) {
        // With those that a widget has taken.
        const std::vector<Pointer>& down = detail::InputAccess::devices(app.input()).pointers;
        const auto held = std::ranges::find(down, finger, &Pointer::id);
        if (place && held == down.end()) app.input().pointer_down(*place, finger);
        if (place && held != down.end()) app.input().pointer_move(*place, finger);
        if (!place && held != down.end()) app.input().pointer_up(held->position, finger);
    }

    /// Works the on-screen stick and one button as another App's keys work their controls.
    void copy_controls(const Input& keys, const std::string& stick_control, const std::string& button_control) {
        const auto stick = scene()->find<ui::TouchStick>();
        const Vec2 way = keys.vector(stick_control);
        hold(1, way == Vec2{} ? std::nullopt : std::optional{place_of(*stick) + way * stick->bounds().size() * 0.45f});
        const Vec2 button = place_of(*scene()->find("//" + button_control));
        hold(2, keys.is_down(button_control) ? std::optional{button} : std::nullopt);
    }

    /// No control offers Quit, is small, covers another or leaves the safe area.
    void expect_fit_for_fingers() {
        constexpr float least_height = 24;  // WCAG's least size of a target
        const Vec2 stretch = screen_.size / scene()->size();
        const auto in_window = [&](const Node& node, Vec2 local) {
            const Vec2 from_middle = scene()->to_screen(node.to_world(local)) - scene()->size() / 2;
            return screen_.size / 2 + from_middle * std::min(stretch.x, stretch.y);
        };
        std::vector<Rect> boxes;
        for (const Ref<ui::Widget>& widget : shown_controls()) {
            const auto button = widget.as<ui::Button>();
            const std::string name = button ? button->text() : widget->name();
            const Rect box{in_window(*widget, -widget->size() / 2), in_window(*widget, widget->size() / 2)};
            const Rect safe = screen_.safe_area.expanded(0.01f);
            EXPECT_FALSE(name.starts_with("Quit"));
            EXPECT_GE(box.height(), least_height) << name;
            EXPECT_TRUE(safe.contains(box.min) && safe.contains(box.max)) << name;
            EXPECT_TRUE(std::ranges::none_of(boxes, [&](Rect other) { return intersects(box, other); })) << name;
            boxes.push_back(box);
        }
    }

    App app;

private:
    static constexpr int tapping_finger = 3;

    static AppOptions on_phone(AppOptions options, const PhoneScreen& screen) {
        options.window_size = screen.size;
        options.can_quit = false;
        options.touch_first = true;
        return options;
    }

    std::vector<Ref<ui::Widget>> shown_controls() {
        std::vector<Ref<ui::Widget>> controls = scene()->find_all<ui::Widget>();
        std::erase_if(controls, [](const Ref<ui::Widget>& widget) {
            for (Ref<Node> node = widget; node; node = node->parent()) {
                if (node->is_hidden() || !node->is_active()) return true;
            }
            return !widget->is_interactive() || widget.as<ui::Box>();
        });
        return controls;
    }

    PhoneScreen screen_;
};

}  // namespace puck::testing
