#pragma once

#include <puck/core/rect.hpp>
#include <puck/core/time.hpp>
#include <puck/input/binding.hpp>
#include <puck/input/command_sender.hpp>
#include <puck/input/events.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
struct InputAccess;
}

/// Players are numbered from 0 to player_slots - 1.
inline constexpr int player_slots = 8;

/// A shake of a gamepad.
struct Rumble {
    /// The strengths of the heavy, slow motor and of the light, fast one, from 0 to 1.
    float low = 1;
    float high = 1;
    /// In real time, whatever the game's speed, and at most a minute.
    Seconds duration{0.2};

    friend bool operator==(const Rumble&, const Rumble&) = default;
};

/// What the players do, as of this tick.
///
/// `is_down` is the state after this tick's events. `was_pressed` and `was_released` are true for exactly one tick, and
/// both are for a tap that was shorter than a tick. Positions are in screen space. Every query takes constant time, but
/// for a named control's, which looks its name up.
///
/// No query sees a press that a widget took, that asked for a change of scene, or that began in a scene since popped.
/// What a scene saw down, and went up while it was covered, is released in its first tick back. A node
/// that was paused gets that release in its next on_update.
class Input {
public:
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    // Keyboard, mouse and touch.

    bool is_down(Key key) const;
    bool was_pressed(Key key) const;
    bool was_released(Key key) const;
    Modifiers modifiers() const;

    bool is_down(MouseButton button) const;
    bool was_pressed(MouseButton button) const;
    bool was_released(MouseButton button) const;
    Vec2 mouse_position() const;
    /// How far the mouse went in this tick, under MouseMode::relative too.
    Vec2 mouse_movement() const;
    /// The notches turned in this tick.
    Vec2 wheel() const;

    /// The fingers that are down, and the mouse while a button is. `movement` is the sum over this tick.
    PointerList pointers() const;
    /// False while another window has the keyboard. Losing it releases everything and cancels the pointers.
    bool has_focus() const;
    /// What a player last pressed or pushed. A pad counts for its player, a key for the other players that have bound
    /// it, and all else for player 0. Keys that edit text do not count after a touch. On a phone it starts as `touch`.
    InputDevice last_device(int player = 0) const;
    /// Whether to show on-screen controls: whether last_device() is `touch`.
    bool prefers_touch() const;

    // Gamepads. A pad keeps its slot while it is plugged in, and gets it back if it returns while the slot is free.

    bool is_down(PadButton button, int pad = any_pad) const;
    bool was_pressed(PadButton button, int pad = any_pad) const;
    bool was_released(PadButton button, int pad = any_pad) const;
    float axis(PadAxis axis, int pad = any_pad) const;
    /// At most 1 long.
    Vec2 vector(PadStick stick, int pad = any_pad) const;
    bool is_pad_connected(int pad = any_pad) const;
    /// Empty when the slot is.
    std::string pad_name(int pad) const;
    PadFamily pad_family(int pad) const;
    /// Shakes one pad or all of them, in place of any shake before. A pad with no motors ignores it.
    void rumble(const Rumble& rumble = {}, int pad = any_pad);

    /// How far a stick or trigger moves before it counts: 0 to 0.95, at first 0.2. The rest of the way gives 0 to 1.
    float dead_zone() const;
    void set_dead_zone(float radius);

    // Named controls. They last as long as the App. Asking for one that was never bound throws Error.

    /// Makes the control, or replaces its bindings: `bind("move", {Binding::wasd(), PadStick::left})`.
    /// A name is one line without '='. Binding something that is already held does not count as a press.
    void bind(std::string_view control, std::vector<Binding> bindings, int player = 0);
    std::vector<Binding> bindings(std::string_view control, int player = 0) const;
    /// The first of them that is on that device.
    std::optional<Binding> binding_on(InputDevice device, std::string_view control, int player = 0) const;
    /// Puts a source in place of the control's first button on the same device, or adds it. So a new key keeps the
    /// pad's binding. Throws Error for a control that is a stick or an axis.
    void rebind(std::string_view control, const InputSource& source, int player = 0);
    /// The same for one way of a stick, or of an axis, where left and down are negative. If another way has the source,
    /// the two swap. Throws Error if the control has no stick or axis on that device.
    void rebind(std::string_view control, Direction way, const InputSource& source, int player = 0);
    bool has_control(std::string_view control, int player = 0) const;
    /// In the order in which they were made.
    std::vector<std::string> controls(int player = 0) const;
    /// Gives one control a dead zone of its own.
    void set_dead_zone(std::string_view control, float radius, int player = 0);

    /// A stick or trigger is down from half way, and up again a little below that.
    bool is_down(std::string_view control, int player = 0) const;
    bool was_pressed(std::string_view control, int player = 0) const;
    bool was_released(std::string_view control, int player = 0) const;
    /// From -1 to 1; from 0 to 1 for a button or trigger.
    float axis(std::string_view control, int player = 0) const;
    /// At most 1 long, so that diagonals are no faster.
    Vec2 vector(std::string_view control, int player = 0) const;

    /// Whose controls a pad works. Until it is assigned, pad n is player n's if that player has controls, and
    /// otherwise player 0's, so that any pad works a game for one.
    int pad_player(int pad) const;
    void assign_pad(int pad, int player);
    /// Of the player's pads that are plugged in, the one last used, or else the first.
    std::optional<int> player_pad(int player = 0) const;

    /// A name to show, in English, by the keyboard's layout and a pad's marks: "A" for Key::q on AZERTY, "Space",
    /// "Cross", "WASD", "Left stick".
    std::string display_name(const Binding& binding, PadFamily family = PadFamily::generic) const;
    /// That of the control's binding on the player's last device, or else of its first. Empty if it has none.
    std::string display_name(std::string_view control, int player = 0) const;

    /// For a "press a key" prompt: the last thing that went down in this tick, if anything did.
    std::optional<InputSource> last_pressed() const;
    /// The slot of the last pad on which something went down in this tick, for "press start to join".
    std::optional<int> last_pressed_pad() const;

    /// Every player's bindings as readable lines, to keep in a Store.
    std::string bindings_text() const;
    /// Binds the controls that the text names and leaves the others. Throws Error naming the line, and then changes
    /// nothing.
    void set_bindings_text(std::string_view text);

    /// Drives a control from an on-screen button (0 or 1) or stick, and makes it if need be. The value adds to the
    /// bindings' and stays until it is set again. Set from an input handler, it shows in this tick's on_update, and
    /// otherwise in the next tick. It is not recorded, since a replay repeats what caused it.
    void set_virtual(std::string_view control, float value, int player = 0);
    void set_virtual(std::string_view control, Vec2 value, int player = 0);

    // Text.

    /// Asks for text and composition events. An input method puts its candidates beside `area`, in screen space.
    void start_text_input(Rect area = {});
    void stop_text_input();
    bool is_text_input_active() const;
    /// What was typed in this tick.
    std::string typed_text() const;

    /// For other threads to reach the game. This call too is safe on any thread while the App lives.
    CommandSender command_sender() const;

protected:
    Input();
    ~Input();

private:
    friend class InputDriver;
    friend struct detail::InputAccess;
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck
