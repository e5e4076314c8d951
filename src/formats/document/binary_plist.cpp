// Apple's binary property list: objects that name each other by index, a table of their offsets, and a trailer.
// Read here because libplist gives no cause or place for a fault and has no limit on depth or on shared objects.

#include "core/format.hpp"
#include "formats/bytes.hpp"
#include "formats/document/tree_builder.hpp"
#include "formats/document/unicode.hpp"
#include "formats/limits.hpp"

#include <bit>
#include <cstdint>
#include <string>

namespace puck::formats {
namespace {

class BinaryPlist {
public:
    explicit BinaryPlist(TreeBuilder& tree) : tree_{tree}, bytes_{tree.content()} {}

    void read() {
        constexpr std::size_t header_size = 8;
        constexpr std::size_t trailer_size = 32;
        if (bytes_.size() < header_size + trailer_size) tree_.fail(bytes_.size(), "the property list is cut short");
        if (!bytes_.starts_with("bplist00")) tree_.fail(6, "only version 00 of binary property lists is supported");
        const std::size_t trailer = bytes_.size() - trailer_size;
        offset_width_ = byte_at(trailer + 6);
        index_width_ = byte_at(trailer + 7);
        object_count_ = unsigned_at(trailer + 8, 8);
        table_ = unsigned_at(trailer + 24, 8);
        const bool has_widths = offset_width_ >= 1 && offset_width_ <= 8 && index_width_ >= 1 && index_width_ <= 8;
        if (!has_widths || table_ > trailer || object_count_ > (trailer - table_) / offset_width_) {
            tree_.fail(trailer, "the property list is cut short, or its trailer is damaged");
        }
        copy_object(object_named_at(trailer + 16, 8), {});
    }

private:
    enum Type { simple, integer, real, date, data, ascii, utf16, uid = 8, array = 10, set = 12, dictionary };

    /// The items that follow an object's marker.
    struct Run {
        std::size_t start;
        std::size_t count;
    };

    std::uint64_t unsigned_at(std::size_t at, std::size_t width) const {
        if (at > bytes_.size() || width > bytes_.size() - at) tree_.fail(at, "an object runs past the end of the file");
        return number_in(bytes_.substr(at, width), ByteOrder::big);
    }

    /// The offset of the object whose index is stored at `at`.
    std::size_t object_named_at(std::size_t at, std::size_t width) const {
        const std::uint64_t index = unsigned_at(at, width);
        if (index >= object_count_) tree_.fail(at, format_text("object {} does not exist", index));
        const auto slot = static_cast<std::size_t>(table_ + index * offset_width_);
        const std::uint64_t offset = unsigned_at(slot, offset_width_);
        if (offset < 8 || offset >= table_) tree_.fail(slot, format_text("object {} lies outside the file", index));
        return static_cast<std::size_t>(offset);
    }

    unsigned byte_at(std::size_t at) const { return static_cast<unsigned>(unsigned_at(at, 1)); }
    unsigned type_at(std::size_t at) const { return byte_at(at) >> 4; }
    unsigned size_at(std::size_t at) const { return byte_at(at) & 15; }

    Run run_at(std::size_t at, std::size_t item_width) const {
        std::size_t start = at + 1;
        std::uint64_t count = size_at(at);
        if (count == 15) {
            if (type_at(at + 1) != integer || size_at(at + 1) > 3) tree_.fail(at, "an object's length is damaged");
            const std::size_t width = std::size_t{1} << size_at(at + 1);
            start = at + 2 + width;
            count = unsigned_at(at + 2, width);
        }
        if (count > (bytes_.size() - start) / item_width) {
            tree_.fail(at, "an object runs past the end of the file");
        }
        return {start, static_cast<std::size_t>(count)};
    }

    std::string_view text_at(std::size_t at) {
        const unsigned type = type_at(at);
        const std::size_t width = type == utf16 ? 2 : 1;
        const Run run = run_at(at, width);
        const std::string_view bytes = bytes_.substr(run.start, run.count * width);
        // One object can be named many times, and readers copy what they are given.
        text_bytes_ += bytes.size();
        if (text_bytes_ > limits::descriptor_bytes / 2) tree_.fail(at, "there is more text than the limit");
        if (type == data) return bytes;
        if (type == ascii) return tree_.keep(replace_stray_bytes(bytes));
        std::optional<std::string> text = type == utf16 ? decode_utf16(bytes, true) : std::nullopt;
        if (!text) tree_.fail(at, "a text is damaged");
        return tree_.keep(std::move(*text));
    }

    double number_at(std::size_t at) const {
        const unsigned type = type_at(at);
        const std::size_t width = type == uid ? size_at(at) + 1 : std::size_t{1} << size_at(at);
        if (width > 16) tree_.fail(at, "a number is damaged");
        const std::uint64_t bits = unsigned_at(at + 1, width);
        if (type == integer && width == 8) return static_cast<double>(static_cast<std::int64_t>(bits));
        if (type == integer || type == uid) return static_cast<double>(bits);
        if (width == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        if (width != 8) tree_.fail(at, "a number is damaged");
        return std::bit_cast<double>(bits);
    }

    /// An object that contains itself ends at the limit on depth.
    void copy_members(std::size_t at, bool has_keys) {
        const Run run = run_at(at, index_width_ * (has_keys ? 2 : 1));
        const std::size_t values = run.start + (has_keys ? run.count * index_width_ : 0);
        for (std::size_t i = 0; i < run.count; ++i) {
            std::string_view key;
            if (has_keys) key = text_at(object_named_at(run.start + i * index_width_, index_width_));
            copy_object(object_named_at(values + i * index_width_, index_width_), key);
        }
    }

    void copy_object(std::size_t at, std::string_view key) {
        Entry entry{.key = key, .offset = static_cast<std::uint32_t>(at)};
        switch (const unsigned type = type_at(at)) {
        case simple:
            entry.kind = size_at(at) == 8 || size_at(at) == 9 ? ValueKind::flag : ValueKind::null;
            entry.number = size_at(at) == 9 ? 1 : 0;
            break;
        case integer:
        case real:
        case date:
        case uid:
            entry.kind = type == uid ? ValueKind::reference : ValueKind::number;
            entry.number = number_at(at);
            break;
        case data:
        case ascii:
        case utf16:
            entry.kind = type == data ? ValueKind::bytes : ValueKind::text;
            entry.text = text_at(at);
            break;
        case array:
        case set:
        case dictionary:
            entry.kind = type == dictionary ? ValueKind::dictionary : ValueKind::list;
            tree_.open(entry);
            copy_members(at, type == dictionary);
            return tree_.close();
        default:
            tree_.fail(at, format_text("an object has the unknown type {}", type));
        }
        tree_.add(entry);
    }

    TreeBuilder& tree_;
    std::string_view bytes_;
    std::size_t offset_width_ = 0;
    std::size_t index_width_ = 0;
    std::uint64_t object_count_ = 0;
    std::uint64_t table_ = 0;
    std::size_t text_bytes_ = 0;
};

}  // namespace

void parse_binary_plist(TreeBuilder& tree) {
    BinaryPlist{tree}.read();
}

}  // namespace puck::formats
