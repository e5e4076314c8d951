#pragma once

#include <puck/scene/app_window.hpp>

#include <string>

namespace puck::detail {

/// What lies behind an AppWindow.
struct WindowSettings {
    bool full_screen = false;
    std::string title{};
    bool cursor_visible = true;
    /// Scene::hides_cursor(), as the App last passed it on.
    bool scene_hides_cursor = false;

    /// Which of them the game has set since the App last passed them on.
    struct Requests {
        bool full_screen = false;
        bool title = false;
        bool cursor = false;
    } requests{};

    AppWindow face{*this};
};

}  // namespace puck::detail
