#pragma once

// What a Store holds, and how it becomes the values of a save and comes back.

#include <puck/core/rng.hpp>
#include <puck/core/vec2.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace puck {

namespace saves {
struct SaveValue;
}

namespace detail {

/// Fills in one value of a save. It holds until its parent is given the next.
class SaveWriter {
public:
    /// `key` names the whole value in errors.
    SaveWriter(saves::SaveValue& value, std::string_view key, int depth = 0)
        : value_{&value}, key_{key}, depth_{depth} {}

    template <class T>
    void write(const T& value) const;
    /// What a record's `fields` calls.
    template <class T>
    void operator()(std::string_view name, const T& value) const {
        add_field(name).write(value);
    }

private:
    void put(bool flag) const;
    void put(std::int64_t number) const;
    void put(std::uint64_t number) const;
    void put(double number) const;
    void put(const std::string& text) const;
    void put(Vec2 vector) const;
    void put(const Rng& rng) const;
    void begin_list() const;
    SaveWriter add_item() const;
    void begin_record() const;
    SaveWriter add_field(std::string_view name) const;
    SaveWriter below(saves::SaveValue& value) const;

    saves::SaveValue* value_;
    std::string_view key_;
    int depth_;
};

/// Looks at one value of a save, or at one that is missing.
class SaveReader {
public:
    explicit SaveReader(const saves::SaveValue* value) : value_{value} {}

    /// False, with `value` as it was, if what is saved does not fit.
    template <class T>
    bool read(T& value) const;
    /// What a record's `fields` calls.
    template <class T>
    void operator()(std::string_view name, T& value) const {
        field(name).read(value);
    }

private:
    template <class T>
    bool read_list(T& list) const;
    template <class T>
    bool read_map(T& map) const;

    bool take(bool& flag) const;
    bool take(std::string& text) const;
    bool take(Vec2& vector) const;
    bool take(Rng& rng) const;
    std::optional<double> real(double limit) const;
    std::optional<std::int64_t> whole(std::int64_t low, std::int64_t high) const;
    std::optional<std::uint64_t> natural(std::uint64_t high) const;
    /// None for a value of another kind.
    std::optional<std::size_t> item_count() const;
    SaveReader item(std::size_t index) const;
    std::optional<std::size_t> field_count() const;
    const std::string& field_name(std::size_t index) const;
    SaveReader field(std::string_view name) const;

    const saves::SaveValue* value_;
};

template <class T>
concept SavedAsItIs =
    std::same_as<T, bool> || std::same_as<T, std::string> || std::same_as<T, Vec2> || std::same_as<T, Rng>;

template <class T>
concept SavedRecord = requires(T& record, SaveWriter& field) { record.fields(field); };

template <class T>
concept SavedMap = std::same_as<typename T::key_type, std::string> && requires {
    typename T::mapped_type;
    typename T::key_compare;
};

/// std::array.
template <class T>
concept SavedArray = requires(T& list) { list.fill(std::declval<typename T::value_type>()); };

/// Not those whose order differs between libraries.
template <class T>
concept SavedList = !requires { typename T::hasher; } && !requires {
    typename T::traits_type;
} && (SavedArray<T> || requires(T& list, typename T::value_type item) { list.insert(list.end(), item); });

template <class T>
consteval bool is_storable() {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || SavedAsItIs<T> || std::same_as<T, Seconds> ||
                  std::same_as<T, Angle> || SavedRecord<T>) {
        return true;
    } else if constexpr (SavedMap<T>) {
        return is_storable<typename T::mapped_type>();
    } else if constexpr (SavedList<T>) {
        return is_storable<typename T::value_type>();
    } else {
        return false;
    }
}

}  // namespace detail

/// What a Store holds: a bool, a number, an enum, a std::string, a Vec2, Seconds, an Angle, an Rng or a record; or a
/// std::vector, std::array or std::set of such, or a std::map from std::string to such.
///
/// A record is a struct that names its fields, each of which is Storable:
///
///     void fields(auto& field) { field("name", name); field("count", count); }
template <class T>
concept Storable = detail::is_storable<T>();

/// A string literal or view. Taking these by template leaves `{0, 0}` to mean a Vec2.
template <class T>
concept StorableText = std::convertible_to<const T&, std::string_view> && !Storable<T>;

template <class T>
void detail::SaveWriter::write(const T& value) const {
    static_assert(Storable<T>, "A saved field must be of a type that a Store holds");
    if constexpr (SavedAsItIs<T>) {
        put(value);
    } else if constexpr (std::is_enum_v<T>) {
        write(static_cast<std::underlying_type_t<T>>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
        put(static_cast<double>(value));
    } else if constexpr (std::is_integral_v<T>) {
        put(static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value));
    } else if constexpr (std::same_as<T, Seconds>) {
        write(value.count());
    } else if constexpr (std::same_as<T, Angle>) {
        write(value.radians());
    } else if constexpr (SavedRecord<T>) {
        begin_record();
        const_cast<T&>(value).fields(
            *this);  // NOLINT(*-const-cast): one function serves both ways, and this only reads
    } else if constexpr (SavedMap<T>) {
        begin_record();
        for (const auto& [name, item] : value) {
            add_field(name).write(item);
        }
    } else {
        begin_list();
        for (const auto& item : value) {
            add_item().template write<typename T::value_type>(item);
        }
    }
}

template <class T>
bool detail::SaveReader::read(T& value) const {
    static_assert(Storable<T>, "A saved field must be of a type that a Store holds");
    [[maybe_unused]] const auto assign = [&value](const auto& number) {
        if (number) value = static_cast<T>(*number);
        return number.has_value();
    };
    if constexpr (SavedAsItIs<T>) {
        return take(value);
    } else if constexpr (std::is_enum_v<T>) {
        std::underlying_type_t<T> number{};
        return read(number) && assign(std::optional{number});
    } else if constexpr (std::is_floating_point_v<T>) {
        return assign(real(static_cast<double>(std::numeric_limits<T>::max())));
    } else if constexpr (std::is_signed_v<T>) {
        return assign(whole(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    } else if constexpr (std::is_unsigned_v<T>) {
        return assign(natural(std::numeric_limits<T>::max()));
    } else if constexpr (std::same_as<T, Seconds>) {
        return assign(real(std::numeric_limits<double>::max()));
    } else if constexpr (std::same_as<T, Angle>) {
        float radians = 0;
        return read(radians) && assign(std::optional{Angle::from_radians(radians)});
    } else if constexpr (SavedRecord<T>) {
        if (field_count()) value.fields(*this);
        return field_count().has_value();
    } else if constexpr (SavedMap<T>) {
        return read_map(value);
    } else {
        return read_list(value);
    }
}

template <class T>
bool detail::SaveReader::read_list(T& list) const {
    const std::optional<std::size_t> count = item_count();
    if (!count || (SavedArray<T> && *count > list.size())) return false;
    T items{};
    if constexpr (SavedArray<T>) items = list;
    for (std::size_t index = 0; index < *count; ++index) {
        if constexpr (SavedArray<T>) {
            if (!item(index).read(items[index])) return false;
        } else {
            typename T::value_type one{};
            if (!item(index).read(one)) return false;
            items.insert(items.end(), std::move(one));
        }
    }
    list = std::move(items);
    return true;
}

template <class T>
bool detail::SaveReader::read_map(T& map) const {
    const std::optional<std::size_t> count = field_count();
    if (!count) return false;
    T items;
    for (std::size_t index = 0; index < *count; ++index) {
        if (!field(field_name(index)).read(items[field_name(index)])) return false;
    }
    map = std::move(items);
    return true;
}

}  // namespace puck
