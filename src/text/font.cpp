#include <puck/text/font.hpp>

#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/document/document.hpp"
#include "platform/files.hpp"
#include "text/face.hpp"
#include "text/font_library.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <atomic>

namespace puck {
namespace {

void follow_file(const detail::FontData& font) {
    if (!font.file || font.made_from == font.file->face->id()) return;
    font.face = font.style == FontStyle{} ? font.file->face : font.file->face->restyled(font.style);
    font.made_from = font.file->face->id();
}

Font font_of_file(std::shared_ptr<detail::FontFile> file, FontStyle style) {
    detail::FontData data{.style = style, .file = std::move(file)};
    follow_file(data);
    return detail::FontAccess::from_data(std::make_shared<const detail::FontData>(std::move(data)));
}

}  // namespace

text::Face::Face() {
    static std::atomic<std::uint64_t> faces_made{0};
    id_ = ++faces_made;
}

bool text::Face::covers(std::u32string_view characters) const {
    return std::ranges::all_of(characters, [this](char32_t c) { return is_invisible(c) || has_glyph(c); });
}

Font detail::FontAccess::from_face(std::shared_ptr<const text::Face> face, FontStyle style) {
    return font_of_file(std::make_shared<FontFile>(FontFile{std::move(face)}), style);
}

Font detail::FontAccess::from_data(std::shared_ptr<const FontData> data) {
    Font font;
    font.data_ = std::move(data);
    return font;
}

const detail::FontData& detail::FontAccess::data(const Font& font) {
    if (font.data_) follow_file(*font.data_);
    // The library's fonts stay loaded, so the reference outlives the pointer that it comes from.
    return font.data_ ? *font.data_ : *text::FontLibrary::shared().font({}, {});
}

void detail::FontAccess::replace(const Font& font, const Font& fresh) {
    font.data_->file->face = fresh.data_->file->face;
}

bool detail::FontAccess::is_unused(const Font& font) {
    return !font.data_ || (font.data_.use_count() == 1 && font.data_->file.use_count() <= 1);
}

Font Font::from_family(std::string_view family, FontStyle style) {
    return detail::FontAccess::from_data(text::FontLibrary::shared().font(family, style));
}

Font Font::from_file(const std::string& path, FontStyle style) {
    const std::string start = platform::read_file_start(path, 4096);
    if (formats::looks_like_binary_font(start) || formats::starts_like_document(start)) {
        return detail::FontAccess::from_face(text::open_bitmap_face(path), style);
    }
    auto bytes = std::make_shared<const std::string>(platform::read_file(path));
    return detail::FontAccess::from_face(text::open_face(std::move(bytes), 0, path), style);
}

Font Font::with_style(FontStyle style) const {
    if (style == this->style()) return *this;
    if (data_ && data_->file) return font_of_file(data_->file, style);
    return from_family(data_ ? data_->family : "", style);
}

std::string Font::family() const {
    return detail::FontAccess::data(*this).face->family();
}

float Font::native_size() const {
    return data_ ? detail::FontAccess::data(*this).face->native_size() : 0;
}

FontStyle Font::style() const {
    return data_ ? data_->style : FontStyle{};
}

bool operator==(const Font& a, const Font& b) {
    if (a.data_ == b.data_) return true;
    const detail::FontData& first = detail::FontAccess::data(a);
    const detail::FontData& second = detail::FontAccess::data(b);
    if (first.style != second.style) return false;
    return first.file ? first.file == second.file : first.face == second.face;
}

}  // namespace puck
