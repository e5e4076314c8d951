#pragma once

#include <puck/core/fact.hpp>
#include <puck/core/transform.hpp>
#include <puck/input/events.hpp>

#include <concepts>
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
    PadFamily family = PadFamily::generic;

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

/// The player or the system has switched full screen.
struct FullScreenChange {
    bool full_screen = false;

    friend bool operator==(const FullScreenChange&, const FullScreenChange&) = default;
};

/// Frames have begun or ceased to wait for the display, without the game having asked.
struct VsyncChange {
    bool vsync = false;

    friend bool operator==(const VsyncChange&, const VsyncChange&) = default;
};

/// How much a phone's notch, corners and bars cover of each edge of the window, in its points. None is negative.
struct SafeInsets {
    Vec2 left_and_bottom{};
    Vec2 right_and_top{};

    friend bool operator==(const SafeInsets&, const SafeInsets&) = default;
};

/// Under MouseMode::relative this takes the place of the mouse's moves.
struct MouseMotion {
    /// In the space of a pointer's position.
    Vec2 movement{};

    friend bool operator==(const MouseMotion&, const MouseMotion&) = default;
};

/// A frame took so long that some of its time gets no ticks, while the sound played on.
struct Stall {
    float lost_seconds = 0;
    /// The part of that which passed within ticks, as when a scene loads: before the sounds that they started.
    float seconds_in_ticks = 0;

    friend bool operator==(const Stall&, const Stall&) = default;
};

/// The keyboard's layout gives a key this unshifted character.
struct KeySymbol {
    Key key = Key::unknown;
    char32_t symbol = 0;

    friend bool operator==(const KeySymbol&, const KeySymbol&) = default;
};

/// The inspector has set one of a node's facts.
struct NodeEdit {
    std::uint64_t node = 0;
    /// A path, such as "collider/radius".
    std::string field{};
    detail::Fact value{};

    friend bool operator==(const NodeEdit&, const NodeEdit&) = default;
};

/// The tuning file has new contents.
struct TuningChange {
    std::string text{};

    friend bool operator==(const TuningChange&, const TuningChange&) = default;
};

struct AssetReload {
    /// Below the assets folder.
    std::string file{};

    friend bool operator==(const AssetReload&, const AssetReload&) = default;
};

/// Everything that reaches a game from outside. Replays store the index, so this only grows at the end.
using Event =
    std::variant<PointerChange, KeyChange, TextEvent, CompositionEvent, WheelEvent, PadButtonChange, PadAxisChange,
                 PadConnection, FocusChange, ViewResize, Command, LoadProgress, FullScreenChange, VsyncChange,
                 SafeInsets, MouseMotion, Stall, KeySymbol, NodeEdit, TuningChange, AssetReload>;

/// A developer's change to the running game. It is made between two ticks, and a recording keeps it before the input of
/// the second. Input never sees one.
template <class Kind>
concept Edit = std::same_as<Kind, NodeEdit> || std::same_as<Kind, TuningChange> || std::same_as<Kind, AssetReload>;

inline bool is_edit(const Event& event) {
    return std::visit([]<class Kind>(const Kind&) { return Edit<Kind>; }, event);
}

/// Takes the position of a pointer or wheel event, or a MouseMotion's movement, to another space.
void map_event(Event& event, const Transform& to_space);

/// Brings each position and distance within a billion points, so that no sum of them overflows.
void limit_distances(Event& event);

/// Throws Error unless each side of a window or scene is from a thousandth of a point to ten million.
void require_view_size(Vec2 size, const char* what);

/// Throws Error, starting with `call`, for a value that is out of range or not finite.
void require_valid(const Event& event, const char* call);

}  // namespace puck::input
