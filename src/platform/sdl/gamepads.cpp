#include "platform/sdl/gamepads.hpp"

#include "core/format.hpp"
#include "input/ranges.hpp"

#include <algorithm>
#include <utility>

namespace puck::platform {
namespace {

static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

input::PadAxisChange axis_change(int pad, std::size_t sdl_axis, int sdl_value) {
    const auto axis = static_cast<PadAxis>(sdl_axis);
    const bool points_down = axis == PadAxis::left_y || axis == PadAxis::right_y;
    const float value = static_cast<float>(points_down ? -sdl_value : sdl_value) / SDL_JOYSTICK_AXIS_MAX;
    return {pad, axis, std::clamp(value, input::is_trigger(axis) ? 0.0f : -1.0f, 1.0f)};
}

std::string pad_identity(SDL_GameController* controller) {
    std::array<char, 33> model{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(SDL_GameControllerGetJoystick(controller)), model.data(),
                              static_cast<int>(model.size()));
    const char* serial = SDL_GameControllerGetSerial(controller);
    return format_text("{} {}", model.data(), serial ? serial : "");
}

}  // namespace

Gamepads::Gamepads() : started_{SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0} {
    if (!started_) warn("Gamepads will not work: {}", SDL_GetError());
}

Gamepads::~Gamepads() {
    for (const Slot& slot : slots_) {
        if (slot.controller) SDL_GameControllerClose(slot.controller);
    }
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

std::optional<input::Event> Gamepads::translate(const SDL_Event& event) {
    switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED:
        return plug_in(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED:
        return unplug(event.cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: {
        const std::optional<int> pad = find_slot(event.cbutton.which);
        if (!pad || event.cbutton.button >= input::pad_button_count) return std::nullopt;
        const auto button = static_cast<PadButton>(event.cbutton.button);
        return input::PadButtonChange{*pad, button, event.type == SDL_CONTROLLERBUTTONDOWN};
    }
    case SDL_CONTROLLERAXISMOTION: {
        const std::optional<int> pad = find_slot(event.caxis.which);
        if (!pad || event.caxis.axis >= input::pad_axis_count) return std::nullopt;
        return axis_change(*pad, event.caxis.axis, event.caxis.value);
    }
    default:
        return std::nullopt;
    }
}

void Gamepads::add_connections(std::vector<input::Event>& events) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (slots_[pad].controller) events.emplace_back(input::PadConnection{pad, true, slots_[pad].name});
    }
}

void Gamepads::add_axes(std::vector<input::Event>& events) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (!slots_[pad].controller) continue;
        for (std::size_t axis = 0; axis < input::pad_axis_count; ++axis) {
            const int value =
                SDL_GameControllerGetAxis(slots_[pad].controller, static_cast<SDL_GameControllerAxis>(axis));
            if (value != 0) events.emplace_back(axis_change(pad, axis, value));
        }
    }
}

std::optional<input::Event> Gamepads::plug_in(int device_index) {
    // SDL announces a pad again when its mapping changes.
    if (find_slot(SDL_JoystickGetDeviceInstanceID(device_index))) return std::nullopt;
    SDL_GameController* controller = SDL_GameControllerOpen(device_index);
    if (!controller) {
        warn("A gamepad cannot be opened: {}", SDL_GetError());
        return std::nullopt;
    }
    std::string identity = pad_identity(controller);
    const std::optional<int> pad = free_slot_for(identity);
    if (!pad) {
        warn("A gamepad is ignored, since {} are in use", pad_slots);
        SDL_GameControllerClose(controller);
        return std::nullopt;
    }
    const char* name = SDL_GameControllerName(controller);
    slots_[*pad] = {controller, std::move(identity), name ? name : "Gamepad"};
    return input::PadConnection{*pad, true, slots_[*pad].name};
}

std::optional<input::Event> Gamepads::unplug(SDL_JoystickID id) {
    const std::optional<int> pad = find_slot(id);
    if (!pad) return std::nullopt;
    SDL_GameControllerClose(std::exchange(slots_[*pad].controller, nullptr));
    return input::PadConnection{.pad = *pad, .connected = false};
}

std::optional<int> Gamepads::find_slot(SDL_JoystickID id) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        SDL_GameController* controller = slots_[pad].controller;
        if (controller && SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(controller)) == id) return pad;
    }
    return std::nullopt;
}

std::optional<int> Gamepads::free_slot_for(const std::string& identity) const {
    std::optional<int> lowest;
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (slots_[pad].controller) continue;
        if (slots_[pad].identity == identity) return pad;
        if (!lowest) lowest = pad;
    }
    return lowest;
}

}  // namespace puck::platform
