#pragma once

#include <puck/core/rect.hpp>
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

/// Players are numbered from 0 to max_players - 1.
inline constexpr int max_players = 8;

/// What the players do, as of this tick.
///
/// `down` is the state after this tick's events. `pressed` and `released` are true for exactly one tick, and both
/// are for a tap that was shorter than a tick. Positions are in the view's points, y up.
class Input {
public:
    Input();
    ~Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    // Keyboard, mouse and touch.

    bool down(Key key) const;
    bool pressed(Key key) const;
    bool released(Key key) const;
    Modifiers modifiers() const;

    bool down(MouseButton button) const;
    bool pressed(MouseButton button) const;
    bool released(MouseButton button) const;
    Vec2 mouse_position() const;
    /// The notches turned in this tick.
    Vec2 wheel() const;

    /// The fingers that are down, and the mouse while a button is. `movement` is the sum over this tick.
    PointerList pointers() const;
    /// False while another window has the keyboard. Losing it releases everything and cancels the pointers.
    bool focused() const;

    // Gamepads. A pad keeps its slot while it is plugged in, and gets it back if it returns while the slot is free.

    bool down(PadButton button, int pad = any_pad) const;
    bool pressed(PadButton button, int pad = any_pad) const;
    bool released(PadButton button, int pad = any_pad) const;
    float axis(PadAxis axis, int pad = any_pad) const;
    /// At most 1 long.
    Vec2 vector(PadStick stick, int pad = any_pad) const;
    bool pad_connected(int pad = any_pad) const;
    /// Empty when the slot is.
    std::string pad_name(int pad) const;

    /// How far a stick or trigger moves before it counts: 0 to 0.95, at first 0.2. The rest of the way gives 0 to 1.
    float dead_zone() const;
    void set_dead_zone(float radius);

    // Named controls. They last as long as the App. Asking for one that was never bound throws Error.

    /// Makes the control, or replaces its bindings: `bind("move", {Binding::wasd(), PadStick::left})`.
    /// A name is one line without '='. Binding something that is already held does not count as a press.
    void bind(std::string_view control, std::vector<Binding> bindings, int player = 0);
    std::vector<Binding> bindings(std::string_view control, int player = 0) const;
    bool has_control(std::string_view control, int player = 0) const;
    /// In the order in which they were made.
    std::vector<std::string> controls(int player = 0) const;
    /// Gives one control a dead zone of its own.
    void set_dead_zone(std::string_view control, float radius, int player = 0);

    /// A stick or trigger is down from half way, and up again a little below that.
    bool down(std::string_view control, int player = 0) const;
    bool pressed(std::string_view control, int player = 0) const;
    bool released(std::string_view control, int player = 0) const;
    /// From -1 to 1; from 0 to 1 for a button or trigger.
    float axis(std::string_view control, int player = 0) const;
    /// At most 1 long, so that diagonals are no faster.
    Vec2 vector(std::string_view control, int player = 0) const;

    /// Whose controls a pad works. Until it is assigned, pad n is player n's if that player has controls, and
    /// otherwise player 0's, so that any pad works a game for one.
    int pad_player(int pad) const;
    void assign_pad(int pad, int player);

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

    /// Asks for text and composition events. An input method puts its candidates beside `area`, in view points.
    void start_text_input(Rect area = {});
    void stop_text_input();
    bool text_input_active() const;
    /// What was typed in this tick.
    std::string typed_text() const;

    // Commands. These two are safe on any thread while the App lives.

    CommandSender command_sender() const;
    /// Short for command_sender().post().
    void post(std::string name, std::string payload = {});

    // Made-up input, for tests and bots. It joins the queue of real input, reaches the next tick and is recorded.

    /// A click of the left button, or with an id above 0 a finger's tap.
    void tap(Vec2 position, int id = mouse_pointer);
    void pointer_down(Vec2 position, int id = mouse_pointer);
    void pointer_move(Vec2 position, int id = mouse_pointer);
    void pointer_up(Vec2 position, int id = mouse_pointer);
    void pointer_cancel(int id = mouse_pointer);
    /// These act where the mouse is.
    void press(MouseButton button);
    void release(MouseButton button);
    void tap(MouseButton button);
    void scroll(Vec2 notches);

    /// Pressing a key that is down is a repeat. Keys type no text.
    void press(Key key);
    void release(Key key);
    void tap(Key key);
    void type(std::string text);
    /// Unconfirmed text of an input method, with the caret at its end.
    void compose(std::string text);

    /// Using an empty slot plugs a pad in.
    void press(PadButton button, int pad = 0);
    void release(PadButton button, int pad = 0);
    void tap(PadButton button, int pad = 0);
    void move_axis(PadAxis axis, float value, int pad = 0);
    void move_stick(PadStick stick, Vec2 value, int pad = 0);
    void connect_pad(int pad, std::string name = "Gamepad");
    void disconnect_pad(int pad);

    /// As when the player goes to another window, and comes back.
    void lose_focus();
    void gain_focus();

private:
    friend struct detail::InputAccess;
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace puck
