#pragma once

#include <string>

namespace puck {

namespace detail {
struct WindowSettings;
}

/// What a game can change of its window: `window().set_full_screen(true)`. A change shows from the next frame.
///
/// Headless the settings are only remembered. They read the same in a replay as in its recording, so a game's rules
/// may depend on them.
class AppWindow {
public:
    AppWindow(const AppWindow&) = delete;
    AppWindow& operator=(const AppWindow&) = delete;

    /// The player's Alt+Enter changes it too, from the next tick.
    bool is_full_screen() const;
    void set_full_screen(bool full_screen);

    /// UTF-8; at first AppOptions::title. A new one does not move the saves.
    std::string title() const;
    void set_title(std::string title);

    /// Whether the system's mouse cursor shows over the window, in scenes that do not hide it. The windows of one
    /// process share the cursor.
    bool is_cursor_visible() const;
    void set_cursor_visible(bool visible);

private:
    friend struct detail::WindowSettings;

    explicit AppWindow(detail::WindowSettings& settings) : settings_{&settings} {}

    detail::WindowSettings* settings_;
};

}  // namespace puck
