// The functions that the page's listeners call. Positions are in the canvas's pixels, y up, and texts are UTF-8.

#include "platform/web/page_events.hpp"

#include "core/format.hpp"

namespace puck::platform {

std::vector<input::Event>& page_events() {
    static std::vector<input::Event> events;
    return events;
}

extern "C" {

void puck_on_pointer(input::PointerPhase phase, int id, float x, float y, MouseButton button) {
    const PointerKind kind = id == mouse_pointer ? PointerKind::mouse : PointerKind::touch;
    page_events().emplace_back(
        input::PointerChange{phase, {.id = id, .position = {x, y}, .button = button, .kind = kind}});
}

void puck_on_mouse_motion(float x, float y) {
    page_events().emplace_back(input::MouseMotion{{x, y}});
}

void puck_on_wheel(float right, float away, float x, float y) {
    page_events().emplace_back(WheelEvent{{right, away}, {x, y}});
}

void puck_on_key(bool down, Key key, bool repeat, char32_t symbol, bool shift, bool ctrl, bool alt, bool super) {
    const Modifiers modifiers{.shift = shift, .ctrl = ctrl, .alt = alt, .super = super};
    page_events().emplace_back(
        input::KeyChange{down, {.key = key, .repeat = repeat, .modifiers = modifiers, .symbol = symbol}});
}

void puck_on_key_symbol(Key key, char32_t symbol) {
    page_events().emplace_back(input::KeySymbol{key, symbol});
}

void puck_on_text(const char* text) {
    page_events().emplace_back(TextEvent{text});
}

void puck_on_composition(const char* text) {
    std::string composed = text;
    const auto cursor = static_cast<int>(composed.size());
    page_events().emplace_back(input::CompositionEvent{std::move(composed), cursor});
}

void puck_on_focus(bool focused) {
    page_events().emplace_back(input::FocusChange{focused});
}

void puck_on_pad_connection(int pad, bool connected, const char* name, PadFamily family, bool has_known_layout) {
    if (connected && !has_known_layout) {
        warn("The browser does not know the layout of the gamepad \"{}\", so its buttons are taken in order", name);
    }
    page_events().emplace_back(input::PadConnection{pad, connected, name, family});
}

void puck_on_pad_button(int pad, PadButton button, bool down) {
    page_events().emplace_back(input::PadButtonChange{pad, button, down});
}

void puck_on_pad_axis(int pad, PadAxis axis, float value) {
    page_events().emplace_back(input::PadAxisChange{pad, axis, value});
}

}  // extern "C"

}  // namespace puck::platform
