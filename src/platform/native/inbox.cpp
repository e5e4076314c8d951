#include "platform/native/inbox.hpp"

#include "input/ranges.hpp"

#include <algorithm>
#include <memory>
#include <string_view>

namespace puck::platform {
namespace {

static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI && input::key_count == SDL_SCANCODE_COUNT);
static_assert(static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - SDL_BUTTON_LEFT);

/// Whether SDL has copied a touch as a mouse event, or the reverse.
bool is_copy(const SDL_Event& event) {
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
        return event.motion.which == SDL_TOUCH_MOUSEID;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return event.button.which == SDL_TOUCH_MOUSEID;
    case SDL_EVENT_FINGER_DOWN:
        return event.tfinger.touchID == SDL_MOUSE_TOUCHID;
    default:
        return false;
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
    if (SDL_GetWindowFromEvent(&event) != window || is_copy(event)) return;
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return receive_key(event.key);
    case SDL_EVENT_TEXT_INPUT:
        if (wants_text) events.emplace_back(TextEvent{event.text.text});
        return;
    case SDL_EVENT_TEXT_EDITING:
        return receive_composition(event.edit.text, event.edit.start, event.edit.length);
    case SDL_EVENT_MOUSE_MOTION:
        return receive_mouse_motion(event.motion);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return receive_mouse_button(event.button);
    case SDL_EVENT_MOUSE_WHEEL:
        return receive_wheel(event.wheel);
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        return receive_finger(event.tfinger);
    default:
        if (event.type >= SDL_EVENT_WINDOW_FIRST && event.type <= SDL_EVENT_WINDOW_LAST) {
            receive_window_event(event.window);
        }
    }
}

void Inbox::read_key_layout() {
    for (std::size_t number = 0; number < input::KeyLayout::key_limit; ++number) {
        const auto key = static_cast<Key>(number);
        // As for a key's event, so AZERTY's top row gives its digits.
        const char32_t symbol = key_symbol(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(number), 0, true));
        if (layout_.set(key, symbol)) events.emplace_back(input::KeySymbol{key, symbol});
    }
}

void Inbox::receive_window_event(const SDL_WindowEvent& event) {
    changed = true;
    if (event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED) close_requested = true;
    if (event.type == SDL_EVENT_WINDOW_FOCUS_GAINED || event.type == SDL_EVENT_WINDOW_FOCUS_LOST) {
        focused = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
        events.emplace_back(input::FocusChange{focused});
        if (!focused) fingers_.fill(std::nullopt);  // Input cancels them
    }
}

void Inbox::receive_key(const SDL_KeyboardEvent& event) {
    const KeyEvent key{.key = static_cast<Key>(event.scancode),
                       .repeat = event.repeat,
                       .modifiers = {.shift = (event.mod & SDL_KMOD_SHIFT) != 0,
                                     .ctrl = (event.mod & SDL_KMOD_CTRL) != 0,
                                     .alt = (event.mod & SDL_KMOD_ALT) != 0,
                                     .super = (event.mod & SDL_KMOD_GUI) != 0},
                       .symbol = key_symbol(event.key)};
    events.emplace_back(input::KeyChange{event.down, key});
    // As an event, the pasted text is recorded; a game that read the clipboard itself could not be replayed.
    if (event.down && wants_text && is_paste_shortcut(key)) events.emplace_back(TextEvent{clipboard_text()});
}

void Inbox::receive_composition(const char* text, int start, int length) {
    if (!wants_text || !text) return;
    const int cursor = bytes_of_characters(text, start);
    events.emplace_back(input::CompositionEvent{text, cursor, bytes_of_characters(text + cursor, length)});
}

void Inbox::receive_mouse_motion(const SDL_MouseMotionEvent& event) {
    if (SDL_GetWindowRelativeMouseMode(window)) {
        events.emplace_back(input::MouseMotion{Vec2{event.xrel, -event.yrel} * pixel_size() / window_size()});
    } else {
        const Pointer mouse{.position = track_mouse({event.x, event.y})};
        events.emplace_back(input::PointerChange{input::PointerPhase::move, mouse});
    }
}

void Inbox::receive_mouse_button(const SDL_MouseButtonEvent& event) {
    if (event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_X2) return;
    const auto phase = event.down ? input::PointerPhase::down : input::PointerPhase::up;
    const auto button = static_cast<MouseButton>(event.button - SDL_BUTTON_LEFT);
    events.emplace_back(input::PointerChange{phase, {.position = track_mouse({event.x, event.y}), .button = button}});
}

void Inbox::receive_wheel(const SDL_MouseWheelEvent& event) {
    // The direction is left as the system gives it, which respects a player's "natural scrolling".
    events.emplace_back(WheelEvent{{event.x, event.y}, track_mouse({event.mouse_x, event.mouse_y})});
}

void Inbox::receive_finger(const SDL_TouchFingerEvent& event) {
    const std::optional<FingerId> id = FingerId{event.touchID, event.fingerID};
    auto slot = std::ranges::find(fingers_, id);
    auto phase = input::PointerPhase::move;
    if (event.type == SDL_EVENT_FINGER_DOWN) {
        // A touchpad's fingers are not on the screen, and it moves the mouse anyway.
        if (slot != fingers_.end() || SDL_GetTouchDeviceType(event.touchID) > SDL_TOUCH_DEVICE_DIRECT) return;
        slot = std::ranges::find(fingers_, std::optional<FingerId>{});
        phase = input::PointerPhase::down;
    } else if (event.type != SDL_EVENT_FINGER_MOTION) {
        phase = event.type == SDL_EVENT_FINGER_UP ? input::PointerPhase::up : input::PointerPhase::cancel;
    }
    if (slot == fingers_.end()) return;

    *slot = phase == input::PointerPhase::up || phase == input::PointerPhase::cancel ? std::nullopt : id;
    const Pointer pointer{.id = static_cast<int>(slot - fingers_.begin()) + 1,
                          .position = position_at({event.x, event.y}),
                          .kind = PointerKind::touch};
    events.emplace_back(input::PointerChange{phase, pointer});
}

Vec2 Inbox::window_size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    return {std::max(width, 1), std::max(height, 1)};
}

Vec2 Inbox::pixel_size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    return {std::max(width, 1), std::max(height, 1)};
}

Vec2 Inbox::position_at(Vec2 fraction) const {
    return Vec2{fraction.x, 1 - fraction.y} * pixel_size();
}

Vec2 Inbox::track_mouse(Vec2 place) {
    if (!SDL_GetWindowRelativeMouseMode(window)) mouse_place = place;
    const Vec2 pixel_center = mouse_place + Vec2{0.5f, 0.5f};
    return position_at(pixel_center / window_size());
}

}  // namespace puck::platform
