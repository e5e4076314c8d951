#pragma once

// Binary data inside a text file. Faults are FileErrors at the value that holds the data.

#include "formats/document/document.hpp"

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace puck::formats {

/// Decodes a value's text. Spaces, line ends and missing padding are no fault.
std::string decode_base64(const Value& value);

enum class Compression { none, zlib_or_gzip, zstd };

/// Tells by the first bytes.
Compression compression_of(std::string_view bytes);

/// Passes the inflated bytes to `take` piece by piece, so memory grows with the data and not with what it claims.
/// Stops and returns false rather than pass more than `limit` bytes.
[[nodiscard]] bool unpack(std::string_view bytes, Compression compression, std::size_t limit, const Value& where,
                          const std::function<void(std::string_view)>& take);

}  // namespace puck::formats
