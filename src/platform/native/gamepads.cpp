#include "platform/native/gamepads.hpp"

#include "core/format.hpp"
#include "input/ranges.hpp"
#include "input/words.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck::platform {
namespace {

static_assert(static_cast<int>(PadButton::right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::right_trigger) == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);

input::PadAxisChange axis_change(int pad, std::size_t sdl_axis, int sdl_value) {
    const auto axis = static_cast<PadAxis>(sdl_axis);
    const bool points_down = axis == PadAxis::left_y || axis == PadAxis::right_y;
    const float value = static_cast<float>(points_down ? -sdl_value : sdl_value) / SDL_JOYSTICK_AXIS_MAX;
    return {pad, axis, std::clamp(value, input::is_trigger(axis) ? 0.0f : -1.0f, 1.0f)};
}

/// What a line of a mappings file starts with.
std::string model_of(SDL_JoystickID id) {
    std::array<char, 33> model{};
    SDL_GUIDToString(SDL_GetJoystickGUIDForID(id), model.data(), static_cast<int>(model.size()));
    return model.data();
}

std::string pad_identity(SDL_Gamepad* gamepad) {
    const char* serial = SDL_GetGamepadSerial(gamepad);
    return format_text("{} {}", model_of(SDL_GetGamepadID(gamepad)), serial ? serial : "");
}

PadFamily family_of(SDL_Gamepad* gamepad) {
    const SDL_GamepadType type = SDL_GetGamepadType(gamepad);
    if (type == SDL_GAMEPAD_TYPE_XBOX360 || type == SDL_GAMEPAD_TYPE_XBOXONE) return PadFamily::xbox;
    const SDL_GamepadButtonLabel south = SDL_GetGamepadButtonLabel(gamepad, SDL_GAMEPAD_BUTTON_SOUTH);
    if (south == SDL_GAMEPAD_BUTTON_LABEL_CROSS) return PadFamily::playstation;
    return south == SDL_GAMEPAD_BUTTON_LABEL_B ? PadFamily::nintendo : PadFamily::generic;
}

/// No layout is guessed, since pedals, wheels and some keyboards are joysticks too, and would hold a stick for ever.
void report_if_unmapped(SDL_JoystickID id) {
    const char* name = SDL_GetJoystickNameForID(id);
    if (name == nullptr || SDL_IsGamepad(id)) return;
    warn(
        "The gamepad \"{}\" ({}) is ignored, as its layout is unknown. A line for it in SDL_GAMECONTROLLERCONFIG or in "
        "the game's mappings file makes it work.",
        name, model_of(id));
}

}  // namespace

Gamepads::Gamepads() : started_{SDL_InitSubSystem(SDL_INIT_GAMEPAD)} {
    if (!started_) warn("Gamepads will not work: {}", SDL_GetError());
#ifdef _WIN32
    // Kept for good: Wine 8 leaves a thread in this library, which crashes once SDL has unloaded it.
    [[maybe_unused]] static SDL_SharedObject* const xinput = SDL_LoadObject("XInput1_4.dll");
#endif
}

Gamepads::~Gamepads() {
    for (const Slot& slot : slots_) {
        if (slot.gamepad) SDL_CloseGamepad(slot.gamepad);
    }
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

std::optional<input::Event> Gamepads::translate(const SDL_Event& event) {
    switch (event.type) {
    case SDL_EVENT_JOYSTICK_ADDED:
        report_if_unmapped(event.jdevice.which);
        return std::nullopt;
    case SDL_EVENT_GAMEPAD_ADDED:
        return plug_in(event.gdevice.which);
    case SDL_EVENT_GAMEPAD_REMOVED:
        return unplug(event.gdevice.which);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: {
        const std::optional<int> pad = find_slot(event.gbutton.which);
        if (!pad || event.gbutton.button >= input::pad_button_count) return std::nullopt;
        const auto button = static_cast<PadButton>(event.gbutton.button);
        return input::PadButtonChange{*pad, button, event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN};
    }
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: {
        const std::optional<int> pad = find_slot(event.gaxis.which);
        if (!pad || event.gaxis.axis >= input::pad_axis_count) return std::nullopt;
        return axis_change(*pad, event.gaxis.axis, event.gaxis.value);
    }
    default:
        return std::nullopt;
    }
}

void Gamepads::add_connections(std::vector<input::Event>& events) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        const Slot& slot = slots_[pad];
        if (slot.gamepad) events.emplace_back(input::PadConnection{pad, true, slot.name, slot.family});
    }
}

void Gamepads::add_axes(std::vector<input::Event>& events) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (!slots_[pad].gamepad) continue;
        for (std::size_t axis = 0; axis < input::pad_axis_count; ++axis) {
            const int value = SDL_GetGamepadAxis(slots_[pad].gamepad, static_cast<SDL_GamepadAxis>(axis));
            if (value != 0) events.emplace_back(axis_change(pad, axis, value));
        }
    }
}

void Gamepads::rumble(int pad, const Rumble& rumble) {
    SDL_Gamepad* gamepad = slots_.at(pad).gamepad;
    if (gamepad == nullptr) return;
    const auto milliseconds = static_cast<Uint32>(std::lround(rumble.duration.count() * 1000));
    // To SDL no duration means for ever.
    const auto level = [&](float strength) { return static_cast<Uint16>(milliseconds > 0 ? strength * 0xFFFF : 0); };
    SDL_RumbleGamepad(gamepad, level(rumble.low), level(rumble.high), milliseconds);
}

void Gamepads::stop_rumble() {
    for (int pad = 0; pad < pad_slots; ++pad) {
        rumble(pad, {.duration = {}});
    }
}

// SDL's own reader passes over bad lines, and those that name no platform, without a word.
void Gamepads::add_mappings(std::string_view lines, const std::string& file_name) const {
    if (!started_) return;
    const std::string this_platform = format_text(",platform:{}", SDL_GetPlatform());
    int number = 0;
    for (const std::string_view line : input::split(lines, '\n')) {
        ++number;
        const bool is_foreign = line.find(",platform:") != line.find(this_platform);
        if (line.empty() || line.starts_with('#') || is_foreign) continue;
        if (SDL_AddGamepadMapping(std::string{line}.c_str()) >= 0) continue;
        warn("{}", FileError{file_name, format_text("line {}", number), SDL_GetError()}.what());
    }
}

std::optional<input::Event> Gamepads::plug_in(SDL_JoystickID id) {
    // A pad that gets its mapping just after it is plugged in is announced twice.
    if (find_slot(id)) return std::nullopt;
    SDL_Gamepad* gamepad = SDL_OpenGamepad(id);
    if (!gamepad) {
        warn("A gamepad cannot be opened: {}", SDL_GetError());
        return std::nullopt;
    }
    std::string identity = pad_identity(gamepad);
    const std::optional<int> pad = free_slot_for(identity);
    if (!pad) {
        warn("A gamepad is ignored, since {} are in use", pad_slots);
        SDL_CloseGamepad(gamepad);
        return std::nullopt;
    }
    const char* name = SDL_GetGamepadName(gamepad);
    slots_[*pad] = {gamepad, std::move(identity), name ? name : "Gamepad", family_of(gamepad)};
    return input::PadConnection{*pad, true, slots_[*pad].name, slots_[*pad].family};
}

std::optional<input::Event> Gamepads::unplug(SDL_JoystickID id) {
    const std::optional<int> pad = find_slot(id);
    if (!pad) return std::nullopt;
    SDL_CloseGamepad(std::exchange(slots_[*pad].gamepad, nullptr));
    return input::PadConnection{.pad = *pad, .connected = false};
}

std::optional<int> Gamepads::find_slot(SDL_JoystickID id) const {
    for (int pad = 0; pad < pad_slots; ++pad) {
        SDL_Gamepad* gamepad = slots_[pad].gamepad;
        if (gamepad && SDL_GetGamepadID(gamepad) == id) return pad;
    }
    return std::nullopt;
}

std::optional<int> Gamepads::free_slot_for(const std::string& identity) const {
    std::optional<int> lowest;
    for (int pad = 0; pad < pad_slots; ++pad) {
        if (slots_[pad].gamepad) continue;
        if (slots_[pad].identity == identity) return pad;
        if (!lowest) lowest = pad;
    }
    return lowest;
}

}  // namespace puck::platform
