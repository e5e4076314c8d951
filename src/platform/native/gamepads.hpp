#pragma once

// The headers of this folder name SDL's types, so nothing outside the platform module includes them.

#include <puck/input/input.hpp>

#include "input/event.hpp"

#include <SDL3/SDL.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::platform {

/// Opens the pads that are plugged in and gives each a slot. Without pad support it warns and finds none.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    /// Nothing for an event that is not about a pad in a slot.
    std::optional<input::Event> translate(const SDL_Event& event);

    /// For a window that is new: a connection for each pad.
    void add_connections(std::vector<input::Event>& events) const;
    /// For a window that has not been listening: where each stick and trigger is.
    void add_axes(std::vector<input::Event>& events) const;

    void rumble(int pad, const Rumble& rumble);
    void stop_rumble();
    /// See Window::add_pad_mappings.
    void add_mappings(std::string_view lines, const std::string& file_name) const;

private:
    struct Slot {
        SDL_Gamepad* gamepad = nullptr;
        /// The model and serial number of the pad that is here, or last was.
        std::string identity;
        std::string name;
        PadFamily family = PadFamily::generic;
    };

    std::optional<input::Event> plug_in(SDL_JoystickID id);
    std::optional<input::Event> unplug(SDL_JoystickID id);
    std::optional<int> find_slot(SDL_JoystickID id) const;
    std::optional<int> free_slot_for(const std::string& identity) const;

    std::array<Slot, pad_slots> slots_;
    bool started_;
};

}  // namespace puck::platform
