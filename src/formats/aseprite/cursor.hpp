#pragma once

#include "formats/bytes.hpp"
#include "formats/document/unicode.hpp"

#include <puck/core/color.hpp>

namespace puck::formats::aseprite {

/// With Aseprite's own kinds of field.
struct Cursor : ByteCursor {
    Cursor(std::string_view bytes, const std::string& file_name)
        : ByteCursor{file_name, bytes.data(), bytes, ByteOrder::little, "the Aseprite file is damaged or"} {}
    Cursor(const ByteCursor& plain) : ByteCursor{plain} {}

    std::string text() { return replace_stray_bytes(take(word())); }
    Pixel color() { return {byte(), byte(), byte(), byte()}; }
};

}  // namespace puck::formats::aseprite
