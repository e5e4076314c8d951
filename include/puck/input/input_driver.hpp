#pragma once

#include <puck/input/input.hpp>

#include <string>

namespace puck {

/// Input as a test or a bot has it, from App::input(): it can also be made up. What is made up joins the queue of real
/// input, reaches the next tick and is recorded. Positions are in screen space.
///
/// Nodes get only the Input, as what a game made up itself would happen twice in a replay.
class InputDriver : public Input {
public:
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
    /// As under MouseMode::relative: it adds to mouse_movement() and leaves the position.
    void move_mouse_by(Vec2 movement);

    /// Pressing a key that is down is a repeat. Keys type no text.
    void press(Key key);
    void release(Key key);
    void tap(Key key);
    /// As a keyboard layout does that gives the key this unshifted character, for display_name().
    void set_key_symbol(Key key, char32_t symbol);
    void type(std::string text);
    /// Unconfirmed text of an input method, with the caret at its end.
    void compose(std::string text);

    /// Using an empty slot plugs a pad in.
    void press(PadButton button, int pad = 0);
    void release(PadButton button, int pad = 0);
    void tap(PadButton button, int pad = 0);
    void move_axis(PadAxis axis, float value, int pad = 0);
    void move_stick(PadStick stick, Vec2 value, int pad = 0);
    void connect_pad(int pad, std::string name = "Gamepad", PadFamily family = PadFamily::generic);
    void disconnect_pad(int pad);

    /// As when the player goes to another window, and comes back.
    void lose_focus();
    void gain_focus();
    /// As a phone does whose notch and bars cover so many of the window's points at each edge. See Scene::safe_rect().
    void cover_edges(Vec2 left_and_bottom, Vec2 right_and_top);

protected:
    InputDriver() = default;
    ~InputDriver() = default;
};

}  // namespace puck
