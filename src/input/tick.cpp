// From the queue to a tick's events.

#include "input/access.hpp"
#include "input/state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace puck {

Input::State::State() {
    // More than a frame of a 1000 Hz mouse and a few pads, so that play never grows them.
    constexpr std::size_t usual_event_count = 128;
    queue.reserve(usual_event_count);
    tick_events_.reserve(usual_event_count);
    implied_events_.reserve(usual_event_count);
}

void Input::State::enqueue(input::Event event, const char* call) {
    input::require_valid(event, call);
    input::limit_distances(event);
    const auto* change = std::get_if<input::PointerChange>(&event);
    if (change && change->pointer.id == mouse_pointer && change->phase != input::PointerPhase::cancel) {
        queued_mouse_position = change->pointer.position;
    }
    queue.push_back(std::move(event));
}

std::span<const input::Event> Input::State::begin_tick() {
    devices.begin_tick();
    controls.begin_tick();
    tick_events_.clear();
    for (input::Event& event : queue) {
        implied_events_.clear();
        devices.add_implied_events(event, implied_events_);
        for (input::Event& implied : implied_events_) {
            apply(implied);
        }
        apply(event);
    }
    queue.clear();
    return tick_events_;
}

void Input::State::apply(input::Event& event) {
    if (!devices.apply(event)) return;
    if (const auto* axis = std::get_if<input::PadAxisChange>(&event)) {
        constexpr float least_rest = 0.2f;  // whatever the dead zone, a stick does not come back to zero
        devices.pads[axis->pad].end_push(axis->axis, std::max(controls.dead_zone(), least_rest));
    }
    const auto* change = std::get_if<input::PointerChange>(&event);
    const bool only_moved =
        (change && change->phase == input::PointerPhase::move) || std::holds_alternative<input::MouseMotion>(event);
    if (!only_moved) controls.update();
    note_device(event);
    tick_events_.push_back(std::move(event));
}

input::ButtonState& Input::State::button(std::size_t number) {
    if (number < input::key_count) return devices.keys[number];
    number -= input::key_count;
    if (number < input::mouse_button_count) return devices.mouse_buttons[number];
    number -= input::mouse_button_count;
    const std::size_t pad = number / input::pad_button_count;
    if (pad < devices.pads.size()) return devices.pads[pad].buttons[number % input::pad_button_count];
    return controls.button(number - devices.pads.size() * input::pad_button_count);
}

std::vector<std::uint32_t> Input::State::list_buttons(bool (*is_wanted)(const input::ButtonState&)) {
    std::vector<std::uint32_t> numbers;
    const std::size_t count = input::key_count + input::mouse_button_count +
                              devices.pads.size() * input::pad_button_count + controls.all().size();
    for (std::uint32_t number = 0; number < count; ++number) {
        if (is_wanted(button(number))) numbers.push_back(number);
    }
    return numbers;
}

void Input::State::note_device(const input::Event& event) {
    constexpr float clear_tilt = 0.5f;  // a stick at rest drifts a little
    if (const auto* change = std::get_if<input::PointerChange>(&event)) {
        if (change->phase != input::PointerPhase::down) return;
        if (change->pointer.id == mouse_pointer) {
            note_key(change->pointer.button);
        } else {
            last_devices[0] = InputDevice::touch;
        }
    } else if (const auto* key = std::get_if<input::KeyChange>(&event)) {
        // A phone's own keyboard sends keys too.
        if (key->down && !(text_input_area && last_devices[0] == InputDevice::touch)) note_key(key->event.key);
    } else if (const auto* button = std::get_if<input::PadButtonChange>(&event)) {
        if (button->down) note_pad(button->pad);
    } else if (const auto* axis = std::get_if<input::PadAxisChange>(&event)) {
        if (std::abs(axis->value) > clear_tilt) note_pad(axis->pad);
    }
}

void Input::State::note_key(const InputSource& source) {
    bool is_taken = false;
    for (const input::Control& control : controls.all()) {
        if (control.player == 0 || !control.uses(source)) continue;
        last_devices[control.player] = InputDevice::keyboard;
        is_taken = true;
    }
    if (!is_taken) last_devices[0] = InputDevice::keyboard;
}

void Input::State::note_pad(int pad) {
    const int player = controls.pad_player(static_cast<std::size_t>(pad));
    last_devices[player] = InputDevice::pad;
    last_pads[player] = pad;
}

namespace detail {

void InputAccess::queue(Input& input, input::Event event) {
    input.state_->enqueue(std::move(event), "Input");
}

std::span<const input::Event> InputAccess::begin_tick(Input& input) {
    input.state_->mailbox->take(input.state_->queue);
    return input.state_->begin_tick();
}

std::span<const input::Event> InputAccess::begin_tick(Input& input, std::span<const input::Event> recorded) {
    Input::State& state = *input.state_;
    state.mailbox->take(state.queue);
    state.queue.clear();
    for (const input::Event& event : recorded) {
        state.enqueue(event, "Replay");
    }
    return state.begin_tick();
}

void InputAccess::consume(Input& input, const input::Event& event) {
    input.state_->devices.consume(event);
    input.state_->controls.reconsider();
}

void InputAccess::consume_recent(Input& input, std::int64_t ticks) {
    input.state_->devices.consume_recent(ticks);
    input.state_->controls.reconsider();
}

ButtonList InputAccess::list_down(Input& input) {
    return input.state_->list_buttons([](const input::ButtonState& button) { return button.down; });
}

ButtonList InputAccess::list_was_down(Input& input) {
    // A release with no press is also one that is being repeated.
    return input.state_->list_buttons(
        [](const input::ButtonState& button) { return button.was_down || (button.released && !button.pressed); });
}

void InputAccess::repeat_releases(Input& input, ButtonList& down) {
    std::erase_if(down, [&](std::uint32_t number) {
        input::ButtonState& button = input.state_->button(number);
        return button.was_down || std::exchange(button.released, true);
    });
}

void InputAccess::take_back_releases(Input& input, const ButtonList& released) {
    for (const std::uint32_t number : released) {
        input.state_->button(number).released = false;
    }
}

const input::Devices& InputAccess::devices(const Input& input) {
    return input.state_->devices;
}

const input::Controls& InputAccess::controls(const Input& input) {
    return input.state_->controls;
}

void InputAccess::apply_virtual_controls(Input& input) {
    input.state_->controls.apply_virtual_values();
}

void InputAccess::set_prefers_touch(Input& input, bool prefers) {
    input.state_->last_devices[0] = prefers ? InputDevice::touch : InputDevice::keyboard;
}

bool InputAccess::is_focus_returning(const Input& input) {
    return std::ranges::any_of(input.state_->queue, [](const input::Event& event) {
        const auto* change = std::get_if<input::FocusChange>(&event);
        return change != nullptr && change->focused;
    });
}

std::optional<Rect> InputAccess::text_input_area(const Input& input) {
    return input.state_->text_input_area;
}

bool InputAccess::take_text_input_stop(Input& input) {
    return std::exchange(input.state_->has_text_input_stopped, false);
}

std::optional<Rumble> InputAccess::take_rumble(Input& input, int pad) {
    return std::exchange(input.state_->rumbles.at(pad), std::nullopt);
}

}  // namespace detail
}  // namespace puck
