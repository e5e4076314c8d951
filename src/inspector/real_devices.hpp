#pragma once

#include "input/devices.hpp"

#include <map>
#include <vector>

namespace puck::inspector {

/// What the player is really holding, whatever the game is being told from a tape.
class RealDevices {
public:
    void note(const input::Event& event);
    Modifiers modifiers() const { return devices_.modifiers(); }
    /// The events that bring a game's devices to the same state. No pointer is left down.
    std::vector<input::Event> changes_from(const input::Devices& game) const;

private:
    input::Devices devices_;
    std::map<Key, char32_t> symbols_;
};

}  // namespace puck::inspector
