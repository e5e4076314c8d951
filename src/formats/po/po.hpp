#pragma once

// gettext's PO files. Its own reader, libgettextpo, is under the GPL, and libintl reads only compiled files.

#include <puck/core/error.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats {

/// One language's translations, in UTF-8. Fuzzy, obsolete and empty ones are left out.
struct StringTable {
    std::size_t plural_forms = 2;
    std::string plural_rule = "n != 1";
    /// The forms of each message, by message_key().
    std::map<std::string, std::vector<std::string>, std::less<>> messages{};
    /// Translations that name an argument which their message does not.
    std::vector<FileError> warnings{};

    /// The form for `count`, or without one the first. Null if it is not translated.
    const std::string* find(std::string_view key, std::optional<std::uint64_t> count) const;
};

/// As gettext joins them. An empty context is not the same as none.
std::string message_key(std::optional<std::string_view> context, std::string_view id);

/// "name", if `text` starts with "{name}". Names are made of ASCII letters, digits and "_".
std::optional<std::string_view> leading_argument(std::string_view text);

/// Throws FileError, with the line.
StringTable parse_po(std::string bytes, const std::string& file);

/// The value for `n` of a Plural-Forms expression, which is in C's syntax: "n%10==1 && n%100!=11 ? 0 : 1". Nothing if
/// it is no such expression, whatever `n` is. A division by zero gives zero.
std::optional<std::uint64_t> evaluate_plural_rule(std::string_view rule, std::uint64_t n);

}  // namespace puck::formats
