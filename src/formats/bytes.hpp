#pragma once

// The fields of binary files.

#include "core/format.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace puck::formats {

enum class ByteOrder { little, big };

/// The unsigned number that up to 8 bytes hold.
inline std::uint64_t number_in(std::string_view bytes, ByteOrder order) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value = value << 8 | static_cast<unsigned char>(bytes[order == ByteOrder::big ? i : bytes.size() - 1 - i]);
    }
    return value;
}

/// Reads the fields of a part of a file, one after another. Going past the end of that part throws FileError.
class ByteCursor {
public:
    /// `subject` starts the message for that: "the data is". `part` lies in `whole`, the bytes of the file.
    ByteCursor(const std::string& file, std::string_view whole, std::string_view part, ByteOrder order,
               const char* subject)
        : file_{&file}, whole_{whole}, rest_{part}, order_{order}, subject_{subject} {}

    std::string_view rest() const { return rest_; }
    std::string place() const { return format_text("byte {}", rest_.data() - whole_.data()); }
    [[noreturn]] void refuse(std::string cause) const { throw FileError{*file_, place(), std::move(cause)}; }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size())
            refuse(format_text("{} cut short: {} of {} bytes are there", subject_, rest_.size(), size));
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Takes the next `size` bytes, to be read by themselves.
    ByteCursor part(std::uint64_t size) { return {*file_, whole_, take(size), order_, subject_}; }

    std::uint64_t number(std::size_t size) { return number_in(take(size), order_); }
    std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t word() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t dword() { return static_cast<std::uint32_t>(number(4)); }
    int signed_word() { return static_cast<std::int16_t>(number(2)); }
    int signed_dword() { return static_cast<std::int32_t>(number(4)); }

private:
    const std::string* file_;
    std::string_view whole_;
    std::string_view rest_;
    ByteOrder order_;
    const char* subject_;
};

}  // namespace puck::formats
