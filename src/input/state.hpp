#pragma once

#include <puck/input/input.hpp>

#include "input/controls.hpp"
#include "input/devices.hpp"
#include "input/event.hpp"
#include "input/mailbox.hpp"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace puck {

struct Input::State {
    State();

    /// Checks an event and adds it to the queue. `call` starts an error's message.
    void enqueue(input::Event event, const char* call);
    /// Turns the queue into this tick's events.
    std::span<const input::Event> begin_tick();
    /// The keys come first, then the buttons of the mouse and the pads, and then the controls.
    input::ButtonState& button(std::size_t number);
    std::vector<std::uint32_t> list_buttons(bool (*is_wanted)(const input::ButtonState&));

    input::Devices devices;
    input::Controls controls{devices};
    const std::shared_ptr<detail::Mailbox> mailbox = std::make_shared<detail::Mailbox>();
    std::vector<input::Event> queue;
    /// Where the mouse will be after the queued events.
    Vec2 queued_mouse_position;
    std::optional<Rect> text_input_area;
    /// Since the App last asked.
    bool has_text_input_stopped = false;
    /// By pad, those that the App has not passed on yet.
    std::array<std::optional<Rumble>, pad_slots> rumbles{};
    /// By player.
    std::array<InputDevice, player_slots> last_devices{};
    std::array<int, player_slots> last_pads{};

private:
    void apply(input::Event& event);
    void note_device(const input::Event& event);
    void note_key(const InputSource& source);
    void note_pad(int pad);

    std::vector<input::Event> tick_events_;
    std::vector<input::Event> implied_events_;
};

}  // namespace puck
