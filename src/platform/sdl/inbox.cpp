#include "platform/sdl/inbox.hpp"

#include "input/ranges.hpp"

#include <algorithm>
#include <memory>
#include <string_view>

namespace puck::platform {
namespace {

static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI && input::key_count == SDL_NUM_SCANCODES);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

/// The id of the window that an event is for, or 0.
Uint32 addressee(const SDL_Event& event) {
    switch (event.type) {
    case SDL_WINDOWEVENT:
        return event.window.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event.key.windowID;
    case SDL_TEXTINPUT:
        return event.text.windowID;
    case SDL_TEXTEDITING:
        return event.edit.windowID;
    case SDL_TEXTEDITING_EXT:
        return event.editExt.windowID;
    // A touch that SDL has copied as a mouse event, or the reverse, is for nobody.
    case SDL_MOUSEMOTION:
        return event.motion.which == SDL_TOUCH_MOUSEID ? 0 : event.motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event.button.which == SDL_TOUCH_MOUSEID ? 0 : event.button.windowID;
    case SDL_MOUSEWHEEL:
        return event.wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return event.tfinger.touchId == SDL_MOUSE_TOUCHID ? 0 : event.tfinger.windowID;
    default:
        return 0;
    }
}

char32_t key_symbol(SDL_Keycode code) {
    const bool is_character = code >= ' ' && code != SDLK_DELETE && code <= 0x10FFFF;
    return is_character ? static_cast<char32_t>(code) : 0;
}

bool is_paste_shortcut(const KeyEvent& event) {
    if (event.key == Key::insert) return event.modifiers.shift;
    // Layouts without Latin letters use the key's place. Some systems report AltGr as Ctrl and Alt.
    const bool is_v = event.symbol == U'v' || (event.key == Key::v && (event.symbol == 0 || event.symbol > 0x7F));
    return is_v && event.modifiers.ctrl && !event.modifiers.alt;
}

std::string clipboard_text() {
    constexpr std::size_t longest_paste = 1 << 20;
    const std::unique_ptr<char, void (*)(void*)> text{SDL_GetClipboardText(), SDL_free};
    return text && SDL_strlen(text.get()) <= longest_paste ? text.get() : "";
}

/// The size in bytes of the first `count` characters of UTF-8 text.
int bytes_of_characters(std::string_view text, int count) {
    int size = 0;
    for (const char byte : text) {
        const bool starts_character = (byte & 0xC0) != 0x80;
        if (starts_character && count-- <= 0) break;
        ++size;
    }
    return size;
}

}  // namespace

void Inbox::receive(const SDL_Event& event) {
    if (addressee(event) != SDL_GetWindowID(window)) return;
    switch (event.type) {
    case SDL_WINDOWEVENT:
        return receive_window_event(event.window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return receive_key(event.key);
    case SDL_TEXTINPUT:
        if (wants_text) events.emplace_back(TextEvent{event.text.text});
        return;
    case SDL_TEXTEDITING:
        return receive_composition(event.edit.text, event.edit.start, event.edit.length);
    case SDL_TEXTEDITING_EXT:
        return receive_composition(event.editExt.text, event.editExt.start, event.editExt.length);
    case SDL_MOUSEMOTION:
        events.emplace_back(input::PointerChange{input::PointerPhase::move,
                                                 {.position = mouse_position_at(event.motion.x, event.motion.y)}});
        return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return receive_mouse_button(event.button);
    case SDL_MOUSEWHEEL:
        return receive_wheel(event.wheel);
    default:
        return receive_finger(event.tfinger);
    }
}

void Inbox::receive_window_event(const SDL_WindowEvent& event) {
    changed = true;
    if (event.event == SDL_WINDOWEVENT_CLOSE) close_requested = true;
    if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED || event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        focused = event.event == SDL_WINDOWEVENT_FOCUS_GAINED;
        events.emplace_back(input::FocusChange{focused});
        if (!focused) fingers_.fill(std::nullopt);  // Input cancels them
    }
}

void Inbox::receive_key(const SDL_KeyboardEvent& event) {
    const int held = event.keysym.mod;
    const KeyEvent key{.key = static_cast<Key>(event.keysym.scancode),
                       .repeat = event.repeat != 0,
                       .modifiers = {.shift = (held & KMOD_SHIFT) != 0,
                                     .ctrl = (held & KMOD_CTRL) != 0,
                                     .alt = (held & KMOD_ALT) != 0,
                                     .super = (held & KMOD_GUI) != 0},
                       .symbol = key_symbol(event.keysym.sym)};
    const bool down = event.type == SDL_KEYDOWN;
    events.emplace_back(input::KeyChange{down, key});
    // As an event, the pasted text is recorded; a game that read the clipboard itself could not be replayed.
    if (down && wants_text && is_paste_shortcut(key)) events.emplace_back(TextEvent{clipboard_text()});
}

void Inbox::receive_composition(const char* text, int start, int length) {
    if (!wants_text || !text) return;
    const int cursor = bytes_of_characters(text, start);
    events.emplace_back(input::CompositionEvent{text, cursor, bytes_of_characters(text + cursor, length)});
}

void Inbox::receive_mouse_button(const SDL_MouseButtonEvent& event) {
    if (event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_X2) return;
    const auto phase = event.type == SDL_MOUSEBUTTONDOWN ? input::PointerPhase::down : input::PointerPhase::up;
    const auto button = static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT);
    events.emplace_back(
        input::PointerChange{phase, {.position = mouse_position_at(event.x, event.y), .button = button}});
}

void Inbox::receive_wheel(const SDL_MouseWheelEvent& event) {
    // The direction is left as the system gives it, which respects a player's "natural scrolling".
    events.emplace_back(WheelEvent{{event.preciseX, event.preciseY}, mouse_position_at(event.mouseX, event.mouseY)});
}

void Inbox::receive_finger(const SDL_TouchFingerEvent& event) {
    const std::optional<FingerId> id = FingerId{event.touchId, event.fingerId};
    auto slot = std::ranges::find(fingers_, id);
    auto phase = input::PointerPhase::move;
    if (event.type == SDL_FINGERDOWN) {
        // A touchpad's fingers are not on the screen, and it moves the mouse anyway.
        if (slot != fingers_.end() || SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
        slot = std::ranges::find(fingers_, std::optional<FingerId>{});
        phase = input::PointerPhase::down;
    } else if (event.type == SDL_FINGERUP) {
        phase = input::PointerPhase::up;
    }
    if (slot == fingers_.end()) return;

    *slot = phase == input::PointerPhase::up ? std::nullopt : id;
    const Pointer pointer{.id = static_cast<int>(slot - fingers_.begin()) + 1,
                          .position = position_at({event.x, event.y}),
                          .kind = PointerKind::touch};
    events.emplace_back(input::PointerChange{phase, pointer});
}

Vec2 Inbox::position_at(Vec2 fraction) const {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    return Vec2{fraction.x, 1 - fraction.y} * Vec2{width, height};
}

Vec2 Inbox::mouse_position_at(int x, int y) const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    const Vec2 pixel_center = Vec2{x, y} + Vec2{0.5f, 0.5f};
    return position_at(pixel_center / Vec2{std::max(width, 1), std::max(height, 1)});
}

}  // namespace puck::platform
