#pragma once

// The spelling of asset names. Nothing here touches the disk.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace puck::assets {

/// What a name may stand for.
struct AssetKind {
    /// For errors: "image".
    std::string_view noun{};
    /// In lower case and without the dot, the preferred first. None means any.
    std::span<const std::string_view> extensions{};
    /// Whether "@2x" marks a denser version of the same thing.
    bool has_variants = false;
};

/// "star@2x.png" in pieces.
struct FileName {
    std::string_view stem{};
    /// 1 unless the kind has variants and the name says otherwise.
    int scale = 1;
    /// With the "@2x" and any "~ipad".
    std::string_view full_stem{};
    std::string_view extension{};
    /// 0 for any device, 1 for "~ipad" and 2 for "~iphone".
    int device = 0;
};

std::string with_forward_slashes(std::string_view name);

FileName split_file_name(std::string_view name, const AssetKind& kind);

/// The place of an extension, in any case, among the kind's; npos if it is not one of them.
std::size_t extension_rank(std::string_view extension, const AssetKind& kind);

/// formats::fold_case() as code points.
std::u32string folded(std::string_view text);

/// Sorts names as people count: "run2" before "run10".
std::u32string counting_key(std::string_view name);

/// How many letters must be added, dropped or changed to turn one into the other.
std::size_t edit_distance(std::u32string_view a, std::u32string_view b);

}  // namespace puck::assets
