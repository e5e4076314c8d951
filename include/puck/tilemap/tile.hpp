#pragma once

#include <cstdint>

namespace puck {

/// What a cell of a map holds: one of the map's tiles, and how it is turned. `MapTile{}` is none, and tests false.
struct MapTile {
    /// Counts from 1 through all of a map's tilesets, as in a Tiled file.
    int id = 0;
    bool flipped_x = false;
    bool flipped_y = false;
    /// Swaps the picture's rows and columns, before the other flips: with `flipped_x` it is a quarter turn clockwise.
    /// On a hexagonal map it is a turn of 60 degrees clockwise, after them.
    bool flipped_diagonally = false;
    /// On a hexagonal map, a turn of 120 degrees clockwise.
    bool turned_120 = false;

    /// From the number that Tiled stores, whose top four bits are the flags.
    static constexpr MapTile from_gid(std::uint32_t gid) {
        const auto bit = [gid](int index) { return (gid >> index & 1U) != 0; };
        return {static_cast<int>(gid & 0x0FFF'FFFFU), bit(31), bit(30), bit(29), bit(28)};
    }
    constexpr std::uint32_t gid() const {
        const auto bit = [](bool flag, int index) { return flag ? 1U << index : 0U; };
        return static_cast<std::uint32_t>(id) | bit(flipped_x, 31) | bit(flipped_y, 30) | bit(flipped_diagonally, 29) |
               bit(turned_120, 28);
    }

    explicit constexpr operator bool() const { return id != 0; }

    friend constexpr bool operator==(const MapTile&, const MapTile&) = default;
};

}  // namespace puck
