#pragma once

#include <puck/input/input.hpp>

#include "input/devices.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace puck::detail {

struct BindingAccess {
    static std::span<const InputSource> sources(const Binding& binding) { return binding.sources_; }
    static std::span<InputSource> sources(Binding& binding) { return binding.sources_; }
};

}  // namespace puck::detail

namespace puck::input {

/// Which of a binding's sources goes that way: of a stick's four, or of an axis's two.
constexpr std::size_t index_of_way(Direction way, std::size_t source_count) {
    const bool is_positive = way == Direction::right || way == Direction::up;
    const bool is_upright = way == Direction::up || way == Direction::down;
    return (is_upright && source_count == 4 ? 2 : 0) + (is_positive ? 1 : 0);
}

struct Control {
    std::string name{};
    int player = 0;
    std::vector<Binding> bindings{};
    std::optional<float> dead_zone{};
    Vec2 virtual_value{};
    Vec2 value{};
    ButtonState button{};

    bool uses(const InputSource& source) const;
    /// The index of its first binding on a device that is a stick or an axis, or else that is a button.
    std::optional<std::size_t> find_binding(InputDevice device, bool has_ways) const;
};

/// The named controls of all players, worked out from the devices. `call` starts an error's message.
class Controls {
public:
    explicit Controls(const Devices& devices) : devices_{devices} {}

    const std::vector<Control>& all() const { return controls_; }
    const Control* find(std::string_view name, int player, const char* call) const;
    /// Throws Error, listing the player's controls, if there is no such one.
    const Control& get(std::string_view name, int player, const char* call) const;

    void bind(std::string_view name, int player, std::vector<Binding> bindings);
    void set_virtual(std::string_view name, int player, Vec2 value);

    float dead_zone() const { return dead_zone_; }
    void set_dead_zone(float radius);
    void set_dead_zone(std::string_view name, int player, float radius);

    int pad_player(std::size_t pad) const;
    void assign_pad(std::size_t pad, int player);

    void begin_tick();
    /// Call it after every event that changes a button or axis, so that no short press is missed.
    void update();
    void apply_virtual_values();
    /// Takes back what this tick's consumed presses did.
    void reconsider();
    ButtonState& button(std::size_t index) { return controls_[index].button; }

private:
    struct VirtualValue {
        std::size_t control;
        Vec2 value;
    };

    std::size_t find_or_add(std::string_view name, int player, const char* call);
    Vec2 value_of(const Control& control) const;
    /// After a change of settings. What it puts down is no press; what it lets go is released in the next tick.
    void refresh();

    const Devices& devices_;
    std::vector<Control> controls_;  // never shrinks, so indices last
    std::vector<VirtualValue> pending_virtual_values_;
    std::array<std::optional<int>, pad_slots> assigned_players_{};
    std::array<PadSet, player_slots> pads_by_player_{};
    float dead_zone_ = 0.2f;
};

}  // namespace puck::input
