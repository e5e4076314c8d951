#pragma once

#include <puck/input/keys.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace puck {

namespace detail {
struct BindingAccess;
}

/// One way of a pad's axis, which then works like a button that can be pressed partly.
struct HalfAxis {
    PadAxis axis = PadAxis::left_x;
    bool negative = false;

    friend bool operator==(const HalfAxis&, const HalfAxis&) = default;
};

/// Anything that a player can press.
using InputSource = std::variant<Key, MouseButton, PadButton, HalfAxis>;

/// "space", "mouse_left", "pad_south", "pad_left_x-".
std::string name_of(const InputSource& source);
std::optional<InputSource> source_named(std::string_view name);

/// One way to work a named control: a button, a pair that makes an axis, or four that make a stick.
class Binding {
public:
    Binding(Key key);
    Binding(MouseButton button);
    Binding(PadButton button);
    Binding(HalfAxis half);
    Binding(const InputSource& source);
    Binding(PadAxis axis);
    Binding(PadStick stick);

    static Binding axis(const InputSource& negative, const InputSource& positive);
    static Binding stick(const InputSource& left, const InputSource& right, const InputSource& down,
                         const InputSource& up);
    static Binding wasd();
    static Binding arrows();
    static Binding dpad();

    /// One, two or four, in the order of the arguments above.
    std::vector<InputSource> sources() const;

    friend bool operator==(const Binding&, const Binding&) = default;

private:
    friend struct detail::BindingAccess;

    explicit Binding(std::vector<InputSource> sources, const char* call);

    std::vector<InputSource> sources_;
};

/// "space", "a/d", "a/d/s/w", "pad_left_x", "pad_left_stick".
std::string name_of(const Binding& binding);
std::optional<Binding> binding_named(std::string_view name);

}  // namespace puck
