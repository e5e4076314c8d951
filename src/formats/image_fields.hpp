#pragma once

#include "formats/bytes.hpp"

namespace puck::formats {

/// Whole numbers at given offsets of an image file. Reading past its end throws FileError.
struct ImageFields {
    std::string_view bytes;
    const std::string& file_name;
    ByteOrder order = ByteOrder::little;

    void require_length(std::uint64_t length) const {
        if (length <= bytes.size()) return;
        throw FileError{file_name, format_text("byte {}", bytes.size()), "the image is cut short"};
    }

    std::string_view part(std::uint64_t offset, std::uint64_t size) const {
        require_length(offset + size);
        return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
    }

    /// `size` is 1 to 4 bytes.
    std::uint32_t at(std::uint64_t offset, int size) const {
        return static_cast<std::uint32_t>(number_in(part(offset, size), order));
    }
};

}  // namespace puck::formats
