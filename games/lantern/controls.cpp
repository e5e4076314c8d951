#include "lantern/controls.hpp"

namespace lantern {

void bind_controls(Input& input) {
    const auto bind = [&](int player, const Binding& move, Key swing, Key dash, Key drink) {
        input.bind("move", {move, PadStick::left, Binding::dpad()}, player);
        input.bind("swing", {swing, PadButton::south}, player);
        input.bind("dash", {dash, PadButton::east}, player);
        input.bind("drink", {drink, PadButton::west}, player);
        input.bind("menu", {Key::escape, PadButton::start}, player);
    };
    bind(0, Binding::wasd(), Key::space, Key::left_shift, Key::f);
    bind(1, Binding::arrows(), Key::enter, Key::right_shift, Key::slash);
    ui::add_menu_controls(input);
    input.bind("ui_move", {Binding::arrows(), Binding::wasd(), Binding::dpad(), PadStick::left});
}

bool was_pressed_by_anyone(const Input& input, const char* control) {
    return input.was_pressed(control, 0) || input.was_pressed(control, 1);
}

Phrase with_key(const Node& node, const Phrase& text, const char* control, int player) {
    if (node.input().prefers_touch()) return text;
    return markup("[color=#ffb648][[{key}][/color] {text}")
        .with("key", node.input().display_name(control, player))
        .with("text", text);
}

}  // namespace lantern
