#pragma once

// Save files, as docs/saves.md lays them out.

#include <puck/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace puck::saves {

/// Every later Puck must open every earlier version, and tests/data/save keeps a file of each.
/// A file that needs only version 1 is written as that, so that an older build of a game still opens it.
inline constexpr std::uint64_t save_version = 2;
inline constexpr std::size_t max_save_size = std::size_t{16} << 20;
/// How many lists and records a value may lie in.
inline constexpr int max_save_depth = 32;

struct SaveValue;
struct SaveField;
using SaveList = std::vector<SaveValue>;
/// Sorted by name. Names are valid UTF-8.
using SaveRecord = std::vector<SaveField>;

struct SaveValue {
    /// The unsigned alternative holds only what the signed one cannot. A double is finite.
    std::variant<bool, std::int64_t, std::uint64_t, double, std::string, SaveList, SaveRecord> content;

    bool operator==(const SaveValue& other) const;
};

struct SaveField {
    std::string name;
    SaveValue value;

    bool operator==(const SaveField&) const = default;
};

/// Keys are valid UTF-8.
using SaveValues = std::map<std::string, SaveValue, std::less<>>;
/// A key with no value is removed.
using SaveChanges = std::map<std::string, std::optional<SaveValue>, std::less<>>;
/// Among changes, it removes all that was there before the others. It is no UTF-8, and so no value's key.
inline constexpr std::string_view every_key = "\xFF";

void apply_changes(const SaveChanges& changes, SaveValues& values);

/// The file of `values` as `changes` would leave them.
std::string encode_save(const SaveValues& values, const SaveChanges& changes = {});
/// The bytes that one key adds to a file.
std::size_t encoded_size(std::string_view key, const SaveValue& value);
/// The bytes of a file besides those of its keys.
inline constexpr std::size_t save_frame_size = 39;

/// Throws FileError for damage or a newer version.
SaveValues parse_save(std::string_view bytes, const std::string& file);

}  // namespace puck::saves
