#pragma once

#include <puck/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace puck::inspector {

/// What a program hands to the one that takes its place, besides its recording.
struct Place {
    Vec2 position{};
    Vec2 size{};
    bool is_full_screen = false;
    bool is_inspected = false;
    /// Whether its recording has input of its own. If not, `puck run` keeps the one that it went on from.
    bool was_live = false;
    std::uint64_t picked = 0;
    /// Where the inspector holds the game still.
    std::optional<std::int64_t> paused_at{};

    friend bool operator==(const Place&, const Place&) = default;
};

/// None if there is no such file. Throws FileError if it is damaged.
std::optional<Place> read_place(const std::string& path);
void write_place(const std::string& path, const Place& place);

}  // namespace puck::inspector
