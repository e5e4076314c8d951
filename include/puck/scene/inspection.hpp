#pragma once

#include <puck/collision/category.hpp>
#include <puck/core/angle.hpp>
#include <puck/core/fact.hpp>
#include <puck/core/time.hpp>
#include <puck/scene/node.hpp>

#include <algorithm>
#include <limits>
#include <string_view>
#include <type_traits>

namespace puck {
namespace detail {

template <class T>
concept NodeHandle = requires(const T& ref) { ref.get()->id(); };

template <class T>
Fact fact_of(const T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, float> || std::is_same_v<T, Vec2> ||
                  std::is_same_v<T, Color>) {
        return value;
    } else if constexpr (std::is_unsigned_v<T>) {
        return static_cast<std::uint64_t>(value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return static_cast<double>(value);
    } else if constexpr (std::is_same_v<T, Angle>) {
        return value.degrees();
    } else if constexpr (std::is_convertible_v<T, Seconds>) {
        return Seconds{value}.count();
    } else if constexpr (std::is_convertible_v<T, Mask>) {
        return Categories{Mask{value}.bits()};
    } else if constexpr (NodeHandle<T>) {
        return value ? value->id() : std::uint64_t{0};
    } else {
        return std::string{value};
    }
}

template <class T>
concept Editable =
    !std::is_const_v<T> &&
    (std::is_arithmetic_v<T> || std::is_same_v<T, Vec2> || std::is_same_v<T, Color> || std::is_same_v<T, Angle> ||
     std::is_same_v<T, Seconds> || std::is_same_v<T, Mask> || std::is_same_v<T, std::string>);

/// The reverse of fact_of(). A whole number stops at the ends of its type.
template <Editable T>
T value_of(const Fact& fact) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
        using Wide = std::conditional_t<std::is_unsigned_v<T>, std::uint64_t, std::int64_t>;
        using Limits = std::numeric_limits<T>;
        return static_cast<T>(std::clamp<Wide>(std::get<Wide>(fact), Limits::min(), Limits::max()));
    } else if constexpr (std::is_same_v<T, long double> || std::is_same_v<T, Seconds>) {
        return T{std::get<double>(fact)};
    } else if constexpr (std::is_same_v<T, Angle>) {
        return Angle::from_degrees(std::get<float>(fact));
    } else if constexpr (std::is_same_v<T, Mask>) {
        return Mask::from_bits(static_cast<std::uint32_t>(std::get<Categories>(fact)));
    } else {
        return std::get<T>(fact);
    }
}

}  // namespace detail

/// Shows a node's own members to the inspector and to `--dump`, a line each. Node::on_inspect is given one:
///
///     void on_inspect(Inspection& show) override {
///         show("health", health);
///         show("is hurt", health < 3);
///     }
///
/// It takes flags, numbers, enums, text, Vec2, Color, Angle (in degrees), Seconds, Mask and Ref (as the node's id).
class Inspection {
public:
    Inspection(const Inspection&) = delete;
    Inspection& operator=(const Inspection&) = delete;

    /// The inspector can edit a variable that is not const, unless it is an enum or a Ref.
    template <class T>
    Inspection& operator()(std::string_view name, T&& value) {
        using Value = std::remove_reference_t<T>;
        if constexpr (std::is_lvalue_reference_v<T> && detail::Editable<Value>) {
            return (*this)(name, value, [&value](const Value& edited) { value = edited; });
        } else {
            visit(name, detail::fact_of(value), /*is_editable=*/false);
            return *this;
        }
    }

    /// For a value with a setter: calls `set(edited)` when it is edited.
    template <detail::Editable T, class Set>
    Inspection& operator()(std::string_view name, const T& value, const Set& set) {
        const detail::Fact* edited = visit(name, detail::fact_of(value), /*is_editable=*/true);
        if (edited != nullptr) set(detail::value_of<T>(*edited));
        return *this;
    }

    /// Puts what `body()` shows under a heading.
    template <class Body>
    void group(std::string_view name, const Body& body) {
        open(name, /*is_list=*/false);
        body();
        close();
    }

    /// The same, but what it shows is numbered, and its names are ignored.
    template <class Body>
    void list(std::string_view name, const Body& body) {
        open(name, /*is_list=*/true);
        body();
        close();
    }

protected:
    Inspection() = default;
    ~Inspection() = default;

private:
    /// Returns the new value, of the same type, if this is the one to be edited.
    virtual const detail::Fact* visit(std::string_view name, const detail::Fact& fact, bool is_editable) = 0;
    virtual void open(std::string_view name, bool is_list) = 0;
    virtual void close() = 0;
};

}  // namespace puck
