#pragma once

#include "input/access.hpp"
#include "support/expect.hpp"

#include <vector>

namespace puck::testing {

using Events = std::vector<input::Event>;

/// Starts a tick and gives its events.
inline Events tick(InputDriver& input) {
    const std::span<const input::Event> events = detail::InputAccess::begin_tick(input);
    return {events.begin(), events.end()};
}

/// Such as "down pressed", for a key, a button or a control.
template <class... What>
std::string state_of(const InputDriver& input, What... what) {
    return std::string{input.is_down(what...) ? "down" : "up"} + (input.was_pressed(what...) ? " pressed" : "") +
           (input.was_released(what...) ? " released" : "");
}

}  // namespace puck::testing
