#include "inspector/real_devices.hpp"

namespace puck::inspector {

void RealDevices::note(const input::Event& event) {
    std::vector<input::Event> implied;
    devices_.begin_tick();
    devices_.add_implied_events(event, implied);
    implied.push_back(event);
    for (input::Event& each : implied) {
        devices_.apply(each);
    }
    if (const auto* key = std::get_if<input::KeySymbol>(&event)) symbols_[key->key] = key->symbol;
}

// Input drops those that change nothing.
std::vector<input::Event> RealDevices::changes_from(const input::Devices& game) const {
    std::vector<input::Event> events{input::FocusChange{devices_.focused}};
    for (const auto& [key, symbol] : symbols_) {
        events.emplace_back(input::KeySymbol{key, symbol});
    }
    for (std::size_t key = 0; key < devices_.keys.size(); ++key) {
        const bool is_held = devices_.keys[key].held;
        if (is_held != game.keys[key].held)
            events.emplace_back(input::KeyChange{is_held, {.key = static_cast<Key>(key)}});
    }
    for (const Pointer& pointer : game.pointers) {
        events.emplace_back(input::PointerChange{input::PointerPhase::cancel, pointer});
    }
    for (int pad = 0; pad < pad_slots; ++pad) {
        const input::PadState& real = devices_.pads[pad];
        events.emplace_back(input::PadConnection{pad, real.connected, real.name, real.family});
        for (std::size_t button = 0; real.connected && button < real.buttons.size(); ++button) {
            events.emplace_back(input::PadButtonChange{pad, static_cast<PadButton>(button), real.buttons[button].held});
        }
        for (std::size_t axis = 0; real.connected && axis < real.axes.size(); ++axis) {
            events.emplace_back(input::PadAxisChange{pad, static_cast<PadAxis>(axis), real.axes[axis]});
        }
    }
    return events;
}

}  // namespace puck::inspector
