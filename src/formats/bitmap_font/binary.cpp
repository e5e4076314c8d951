// BMFont's binary format, version 3: blocks of a type byte, a 32-bit size and little-endian fields.

#include "formats/bitmap_font/draft.hpp"
#include "formats/bytes.hpp"
#include "formats/document/unicode.hpp"
#include "formats/limits.hpp"

#include <utility>

namespace puck::formats::bitmap_font {
namespace {

std::string take_name(ByteCursor& block) {
    const std::size_t length = block.rest().find('\0');
    if (length == std::string_view::npos) block.refuse("a name has no end");
    return replace_stray_bytes(block.take(length + 1).substr(0, length));
}

void require_room(const ByteCursor& block, std::size_t count, std::size_t limit, const char* what) {
    if (count == limit) block.refuse(format_text("there are more {} than the limit of {}", what, limit));
}

// BMFont numbers a byte's bits from the top.
void read_info_block(ByteCursor block, BitmapFontData& font) {
    font.size = block.signed_word();
    const int style = block.byte();
    font.italic = (style & 0x20) != 0;
    font.bold = (style & 0x10) != 0;
    block.take(11);  // Character set, stretch, supersampling, padding, spacing and outline.
    font.face = take_name(block);
}

void read_common_block(ByteCursor block, BitmapFontData& font) {
    font.line_height = block.word();
    font.base = block.word();
    block.take(6);                             // The pages' size and count.
    font.packed = (block.byte() & 0x81) != 0;  // Other tools number them from the bottom.
    for (ChannelUse& use : font.channel_uses) {
        const int code = block.byte();
        if (code > 4) block.refuse(format_text("{} is not a channel's use", code));
        use = static_cast<ChannelUse>(code);
    }
}

void read_pages_block(ByteCursor block, Draft& draft) {
    while (!block.rest().empty()) {
        require_room(block, draft.pages.size(), limits::pages, "pages");
        std::string place = block.place();
        draft.pages.push_back({take_name(block), std::move(place)});
    }
}

void read_chars_block(ByteCursor block, Draft& draft) {
    while (!block.rest().empty()) {
        require_room(block, draft.font.glyphs.size(), limits::glyphs, "chars");
        const ByteCursor start = block;
        BitmapGlyph& glyph = draft.font.glyphs.emplace_back();
        glyph.code = block.dword();
        glyph.region = {block.word(), block.word(), block.word(), block.word()};
        glyph.offset_x = block.signed_word();
        glyph.offset_y = block.signed_word();
        glyph.advance = block.signed_word();
        glyph.page = block.byte();
        glyph.channels = block.byte() & 15;
        if (const auto fault = glyph_fault(glyph, draft.pages.size())) start.refuse(*fault);
    }
}

void read_kerning_block(ByteCursor block, BitmapFontData& font) {
    while (!block.rest().empty()) {
        require_room(block, font.kerning.size(), limits::kerning_pairs, "kernings");
        font.kerning.push_back({block.dword(), block.dword(), block.signed_word()});
    }
}

}  // namespace

Draft read_binary(std::string_view bytes, const std::string& file) {
    ByteCursor cursor{file, bytes, bytes, ByteOrder::little, "the data is"};
    cursor.take(3);
    if (bytes[3] != 3) cursor.refuse(format_text("the version is {}, but only 3 is supported", int{bytes[3]}));
    cursor.take(1);

    Draft draft{.font = {.format = "BMFont binary"}};
    while (!cursor.rest().empty()) {
        const ByteCursor start = cursor;
        const int type = cursor.byte();
        const ByteCursor block = cursor.part(cursor.dword());
        if (type < 1 || type > 5) start.refuse(format_text("{} is not a type of block", type));
        if (type == 1) read_info_block(block, draft.font);
        if (type == 2) read_common_block(block, draft.font);
        if (type == 3) read_pages_block(block, draft);
        if (type == 4) read_chars_block(block, draft);
        if (type == 5) read_kerning_block(block, draft.font);
    }
    if (draft.font.line_height == 0) cursor.refuse("the font has no line height");
    if (draft.font.glyphs.empty()) cursor.refuse("the font has no characters");
    return draft;
}

}  // namespace puck::formats::bitmap_font
