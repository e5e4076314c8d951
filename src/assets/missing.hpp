#pragma once

#include "assets/names.hpp"

#include <puck/core/error.hpp>

#include <span>
#include <string>
#include <string_view>

namespace puck::assets {

/// The error for a name that no root has. `path` is the name with forward slashes.
FileError missing_asset(std::string name, std::string_view path, const AssetKind& kind,
                        std::span<const std::string> roots);

}  // namespace puck::assets
