#include "input/ranges.hpp"

#include <puck/input/input.hpp>

#include "core/format.hpp"

#include <utility>

namespace puck::input {
namespace {

std::size_t checked_index(int number, std::size_t count, const char* call, const char* what) {
    if (number < 0 || std::cmp_greater_equal(number, count)) {
        fail("{}: the {} is {}, but must be from 0 to {}", call, what, number, count - 1);
    }
    return static_cast<std::size_t>(number);
}

}  // namespace

std::size_t index_of(Key key, const char* call) {
    return checked_index(static_cast<int>(key), key_count, call, "key");
}

std::size_t index_of(MouseButton button, const char* call) {
    return checked_index(static_cast<int>(button), mouse_button_count, call, "mouse button");
}

std::size_t index_of(PadButton button, const char* call) {
    return checked_index(static_cast<int>(button), pad_button_count, call, "pad button");
}

std::size_t index_of(PadAxis axis, const char* call) {
    return checked_index(static_cast<int>(axis), pad_axis_count, call, "pad axis");
}

std::size_t pad_index(int pad, const char* call) {
    return checked_index(pad, pad_slots, call, "pad");
}

std::size_t player_index(int player, const char* call) {
    return checked_index(player, player_slots, call, "player");
}

void require_known(PadFamily family, const char* call) {
    if (family >= PadFamily::generic && family <= PadFamily::nintendo) return;
    fail("{}: {} is no family of pads", call, static_cast<int>(family));
}

}  // namespace puck::input
