#pragma once

#include <puck/input/events.hpp>

#include <string>
#include <variant>

namespace puck::input {

/// Unconfirmed text of an input method, to be shown at the caret in place of the last. Empty text ends it.
struct CompositionEvent {
    /// UTF-8.
    std::string text{};
    /// The caret's place in `text`, and the length of the selection that starts there, in bytes.
    int cursor = 0;
    int selection = 0;

    friend bool operator==(const CompositionEvent&, const CompositionEvent&) = default;
};

enum class PointerPhase { down, move, up, cancel };

/// Whoever queues one gives the id, position and button; Input fills in the rest of the pointer. A cancel needs only
/// the id, and ends all of the mouse's buttons at once.
struct PointerChange {
    PointerPhase phase = PointerPhase::move;
    Pointer pointer{};

    friend bool operator==(const PointerChange&, const PointerChange&) = default;
};

struct KeyChange {
    bool down = false;
    KeyEvent event{};

    friend bool operator==(const KeyChange&, const KeyChange&) = default;
};

struct PadButtonChange {
    int pad = 0;
    PadButton button = PadButton::south;
    bool down = false;

    friend bool operator==(const PadButtonChange&, const PadButtonChange&) = default;
};

struct PadAxisChange {
    int pad = 0;
    PadAxis axis = PadAxis::left_x;
    /// Before the dead zone.
    float value = 0;

    friend bool operator==(const PadAxisChange&, const PadAxisChange&) = default;
};

struct PadConnection {
    int pad = 0;
    bool connected = false;
    std::string name{};

    friend bool operator==(const PadConnection&, const PadConnection&) = default;
};

struct FocusChange {
    bool focused = false;

    friend bool operator==(const FocusChange&, const FocusChange&) = default;
};

struct ViewResize {
    /// In points.
    Vec2 size{};

    friend bool operator==(const ViewResize&, const ViewResize&) = default;
};

/// So many more assets have been preloaded.
struct LoadProgress {
    int count = 0;

    friend bool operator==(const LoadProgress&, const LoadProgress&) = default;
};

/// The player has switched full screen.
struct FullScreenChange {
    bool full_screen = false;

    friend bool operator==(const FullScreenChange&, const FullScreenChange&) = default;
};

/// Everything that reaches a game from outside. Replays store the index, so this only grows at the end.
using Event =
    std::variant<PointerChange, KeyChange, TextEvent, CompositionEvent, WheelEvent, PadButtonChange, PadAxisChange,
                 PadConnection, FocusChange, ViewResize, Command, LoadProgress, FullScreenChange>;

/// The position of a pointer or wheel event, for converting it between spaces; null for the other kinds.
Vec2* position_of(Event& event);

/// Throws Error, starting with `call`, for a value that is out of range or not finite.
void require_valid(const Event& event, const char* call);

}  // namespace puck::input
