#include <puck/input/binding.hpp>

#include "input/ranges.hpp"
#include "input/words.hpp"

#include <utility>

namespace puck {
namespace {

constexpr std::string_view mouse_prefix = "mouse_";
constexpr std::string_view pad_prefix = "pad_";

void require_valid_source(const InputSource& source, const char* call) {
    if (const auto* key = std::get_if<Key>(&source)) input::index_of(*key, call);
    if (const auto* button = std::get_if<MouseButton>(&source)) input::index_of(*button, call);
    if (const auto* button = std::get_if<PadButton>(&source)) input::index_of(*button, call);
    if (const auto* half = std::get_if<HalfAxis>(&source)) input::index_of(half->axis, call);
}

std::optional<InputSource> pad_source_named(std::string_view name) {
    if (const auto button = pad_button_named(name)) return *button;
    if (!name.ends_with('+') && !name.ends_with('-')) return std::nullopt;
    const auto axis = pad_axis_named(name.substr(0, name.size() - 1));
    if (!axis) return std::nullopt;
    return HalfAxis{*axis, name.ends_with('-')};
}

/// Whole sticks and axes, which have shorter names than the lists of their halves.
std::vector<std::pair<std::string, Binding>> short_binding_names() {
    std::vector<std::pair<std::string, Binding>> names{{"pad_left_stick", PadStick::left},
                                                       {"pad_right_stick", PadStick::right}};
    for (std::size_t number = 0; number < input::pad_axis_count; ++number) {
        const auto axis = static_cast<PadAxis>(number);
        names.emplace_back(std::string{pad_prefix} + name_of(axis), axis);
    }
    return names;
}

}  // namespace

std::string name_of(const InputSource& source) {
    if (const auto* key = std::get_if<Key>(&source)) return name_of(*key);
    if (const auto* button = std::get_if<MouseButton>(&source)) return std::string{mouse_prefix} + name_of(*button);
    if (const auto* button = std::get_if<PadButton>(&source)) return std::string{pad_prefix} + name_of(*button);
    const HalfAxis half = std::get<HalfAxis>(source);
    return std::string{pad_prefix} + name_of(half.axis) + (half.negative ? '-' : '+');
}

std::optional<InputSource> source_named(std::string_view name) {
    const std::string wanted = input::folded(name);
    if (wanted.starts_with(pad_prefix)) return pad_source_named(wanted.substr(pad_prefix.size()));
    if (wanted.starts_with(mouse_prefix)) return mouse_button_named(wanted.substr(mouse_prefix.size()));
    return key_named(wanted);
}

Binding::Binding(std::vector<InputSource> sources, const char* call) : sources_{std::move(sources)} {
    for (const InputSource& source : sources_) {
        require_valid_source(source, call);
    }
}

Binding::Binding(const InputSource& source) : Binding{std::vector{source}, "Binding"} {}
Binding::Binding(Key key) : Binding{InputSource{key}} {}
Binding::Binding(MouseButton button) : Binding{InputSource{button}} {}
Binding::Binding(PadButton button) : Binding{InputSource{button}} {}
Binding::Binding(HalfAxis half) : Binding{InputSource{half}} {}

Binding::Binding(PadAxis axis)
    : Binding{input::is_trigger(axis) ? Binding{HalfAxis{axis}} : Binding::axis(HalfAxis{axis, true}, HalfAxis{axis})} {
}

Binding::Binding(PadStick stick)
    : Binding{Binding::stick(HalfAxis{input::x_axis_of(stick), true}, HalfAxis{input::x_axis_of(stick)},
                             HalfAxis{input::y_axis_of(stick), true}, HalfAxis{input::y_axis_of(stick)})} {}

Binding Binding::axis(const InputSource& negative, const InputSource& positive) {
    return Binding{{negative, positive}, "Binding::axis"};
}

Binding Binding::stick(const InputSource& left, const InputSource& right, const InputSource& down,
                       const InputSource& up) {
    return Binding{{left, right, down, up}, "Binding::stick"};
}

Binding Binding::wasd() {
    return stick(Key::a, Key::d, Key::s, Key::w);
}

Binding Binding::arrows() {
    return stick(Key::left, Key::right, Key::down, Key::up);
}

Binding Binding::dpad() {
    return stick(PadButton::left, PadButton::right, PadButton::down, PadButton::up);
}

std::vector<InputSource> Binding::sources() const {
    return sources_;
}

std::string name_of(const Binding& binding) {
    for (const auto& [name, named] : short_binding_names()) {
        if (named == binding) return name;
    }
    std::string name;
    for (const InputSource& source : binding.sources()) {
        if (!name.empty()) name += '/';
        name += name_of(source);
    }
    return name;
}

std::optional<Binding> binding_named(std::string_view name) {
    for (const auto& [short_name, named] : short_binding_names()) {
        if (short_name == input::folded(name)) return named;
    }
    std::vector<InputSource> sources;
    for (const std::string_view part : input::split(name, '/')) {
        const std::optional<InputSource> source = source_named(part);
        if (!source) return std::nullopt;
        sources.push_back(*source);
    }
    if (sources.size() == 1) return Binding{sources[0]};
    if (sources.size() == 2) return Binding::axis(sources[0], sources[1]);
    if (sources.size() == 4) return Binding::stick(sources[0], sources[1], sources[2], sources[3]);
    return std::nullopt;
}

}  // namespace puck
