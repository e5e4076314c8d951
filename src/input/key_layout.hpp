#pragma once

#include <puck/input/keys.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace puck::input {

/// The unshifted character of each key that types one. It starts as a US keyboard.
class KeyLayout {
public:
    /// No key with a higher number types anything.
    static constexpr std::size_t key_limit = 144;

    KeyLayout() {
        set_run(Key::a, "abcdefghijklmnopqrstuvwxyz1234567890");
        set_run(Key::space, " -=[]\\#;'`,./");
    }

    /// Whether layouts differ in what the key types.
    static constexpr bool varies(Key key) {
        constexpr Key first_japanese{135};
        return (key >= Key::a && key <= Key::digit_0) || (key >= Key::minus && key <= Key::slash) ||
               key == Key::iso_backslash || (key >= first_japanese && static_cast<std::size_t>(key) < key_limit);
    }

    /// 0 if it has none.
    char32_t symbol(Key key) const {
        return static_cast<std::size_t>(key) < key_limit ? symbols_[static_cast<std::size_t>(key)] : 0;
    }

    /// Returns whether that was a change. A key that does not vary, and a blank or control character, are passed over.
    bool set(Key key, char32_t typed) {
        const bool is_visible = typed > U' ' && (typed < 0x7F || typed > 0xA0) && (typed < 0xD800 || typed > 0xDFFF);
        if (!varies(key) || !is_visible || symbol(key) == typed) return false;
        symbols_[static_cast<std::size_t>(key)] = typed;
        return true;
    }

private:
    void set_run(Key first, std::string_view symbols) {
        auto number = static_cast<std::size_t>(first);
        for (const char typed : symbols) {
            symbols_[number++] = static_cast<char32_t>(typed);
        }
    }

    std::array<char32_t, key_limit> symbols_{};
};

}  // namespace puck::input
