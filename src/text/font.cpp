#include <puck/text/font.hpp>

#include "formats/bitmap_font/bitmap_font.hpp"
#include "formats/document/document.hpp"
#include "formats/file.hpp"
#include "text/bitmap_face.hpp"
#include "text/face.hpp"
#include "text/freetype_face.hpp"
#include "text/system_fonts.hpp"

#include <atomic>

namespace puck {

text::Face::Face() {
    static std::atomic<std::uint64_t> faces_made{0};
    id_ = ++faces_made;
}

Font detail::FontAccess::from_face(std::shared_ptr<const text::Face> face, FontStyle style) {
    FontData data{.face = style == FontStyle{} ? face : face->restyled(style), .style = style};
    data.file_face = std::move(face);
    return from_data(std::make_shared<const FontData>(std::move(data)));
}

Font detail::FontAccess::from_data(std::shared_ptr<const FontData> data) {
    Font font;
    font.data_ = std::move(data);
    return font;
}

const detail::FontData& detail::FontAccess::data(const Font& font) {
    // Installed fonts stay loaded, so the reference outlives the pointer that it comes from.
    return font.data_ ? *font.data_ : *text::installed_font({}, {});
}

bool detail::FontAccess::is_unused(const Font& font) {
    return font.data_.use_count() <= 1;
}

Font Font::from_family(std::string_view family, FontStyle style) {
    return detail::FontAccess::from_data(text::installed_font(family, style));
}

Font Font::from_file(const std::string& path, FontStyle style) {
    const std::string start = formats::read_file_start(path, 4096);
    if (formats::looks_like_binary_font(start) || formats::starts_like_document(start)) {
        return detail::FontAccess::from_face(text::open_bitmap_face(path), style);
    }
    return detail::FontAccess::from_face(text::open_face(formats::read_file(path), path), style);
}

Font Font::with_style(FontStyle style) const {
    if (style == this->style()) return *this;
    if (data_ && data_->file_face) return detail::FontAccess::from_face(data_->file_face, style);
    return from_family(data_ ? data_->installed_family : "", style);
}

std::string Font::family() const {
    return detail::FontAccess::data(*this).face->family();
}

float Font::native_size() const {
    return data_ ? data_->face->native_size() : 0;
}

FontStyle Font::style() const {
    return data_ ? data_->style : FontStyle{};
}

bool operator==(const Font& a, const Font& b) {
    if (a.data_ == b.data_) return true;
    const detail::FontData& first = detail::FontAccess::data(a);
    const detail::FontData& second = detail::FontAccess::data(b);
    if (first.style != second.style) return false;
    return first.file_face ? first.file_face == second.file_face : first.face == second.face;
}

}  // namespace puck
