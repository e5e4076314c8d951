#pragma once

#include "input/event.hpp"
#include "input/key_layout.hpp"

#include <SDL3/SDL.h>

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace puck::platform {

/// Turns the SDL events of one window into Puck's, and keeps them until the window is polled.
class Inbox {
public:
    /// Ignores an event that is not the window's.
    void receive(const SDL_Event& event);
    /// Adds an event for each key whose character is not the one last told.
    void read_key_layout();

    /// In SDL's coordinates, and in pixels. Both are at least 1 by 1.
    Vec2 window_size() const;
    Vec2 pixel_size() const;

    SDL_Window* window = nullptr;
    std::vector<input::Event> events;
    bool focused = true;
    bool wants_text = false;
    /// Where the mouse last was, in SDL's coordinates. It stays there while the mouse is relative.
    Vec2 mouse_place;
    bool close_requested = false;
    /// Something happened to the window since the last poll, so it should be drawn again.
    bool changed = false;

private:
    using FingerId = std::pair<SDL_TouchID, SDL_FingerID>;

    void receive_window_event(const SDL_WindowEvent& event);
    void receive_key(const SDL_KeyboardEvent& event);
    void receive_composition(const char* text, int start, int length);
    void receive_mouse_motion(const SDL_MouseMotionEvent& event);
    void receive_mouse_button(const SDL_MouseButtonEvent& event);
    void receive_wheel(const SDL_MouseWheelEvent& event);
    void receive_finger(const SDL_TouchFingerEvent& event);

    /// From fractions of the window's size, measured from its top left.
    Vec2 position_at(Vec2 fraction) const;
    /// Follows the mouse to a place in SDL's coordinates, unless it is relative, and returns its position.
    Vec2 track_mouse(Vec2 place);

    input::KeyLayout layout_;
    /// The finger at index n has the pointer id n + 1.
    std::array<std::optional<FingerId>, PointerList::capacity - 1> fingers_;
};

}  // namespace puck::platform
