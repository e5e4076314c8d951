#include "text/paragraph.hpp"

#include "text/font_library.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace puck::text {
namespace {

constexpr char32_t soft_hyphen = 0xAD;
constexpr char32_t word_joiner = 0x2060;
/// What a picture is shaped as: it has no direction of its own, and joins no ligature.
constexpr char32_t picture_stand_in = U'*';

/// The style of each code point, and then that of the text's end.
std::vector<CharacterStyle> resolve_styles(const DecodedText& text, const LayoutOptions& options) {
    const CharacterStyle plain{.font = &detail::FontAccess::data(options.font), .size = options.font_size};
    std::vector<CharacterStyle> styles(text.bytes.size(), plain);
    for (const TextSpan& span : options.spans) {
        const detail::FontData* font = span.font ? &detail::FontAccess::data(*span.font) : nullptr;
        auto index = static_cast<std::size_t>(std::ranges::lower_bound(text.bytes, span.begin) - text.bytes.begin());
        for (; index < styles.size() && text.bytes[index] < span.end; ++index) {
            if (font) styles[index].font = font;
            if (span.font_size) styles[index].size = *span.font_size;
            if (span.font_size) styles[index].has_own_size = true;
            if (span.color) styles[index].color = span.color;
            if (span.picture) styles[index].picture = &span.picture;
            if (span.wave) styles[index].motion.wave = *span.wave;
            if (span.shake) styles[index].motion.shake = *span.shake;
        }
    }
    return styles;
}

/// Fonts have no glyphs for controls, and would draw boxes.
char32_t shown_as(char32_t code_point) {
    if (code_point == U'\t') return U' ';
    return is_control(code_point) ? word_joiner : code_point;
}

/// Numbers that rise from the left to the right, as the default font shows the code points.
std::vector<std::size_t> visual_places(std::u32string_view text) {
    constexpr std::size_t longest_ligature = 8;
    const Font plain;
    const Face& face = *detail::FontAccess::data(plain).face;
    const std::vector<ShapedGlyph> ordered = face.shape(text, std::vector(text.size(), &face), Ligatures::all);
    std::vector<std::size_t> places(text.size());
    for (std::size_t place = 0; place < ordered.size(); ++place) {
        places[ordered[place].cluster] = (place + 1) * longest_ligature;
    }
    for (std::size_t index = 1; index < places.size(); ++index) {
        if (places[index] != 0) continue;
        // A mark, or the rest of a ligature.
        places[index] = places[index - 1] - (direction_of(text[index]) == CharacterDirection::right_to_left ? 1 : 0);
    }
    return places;
}

/// Turns round the brackets that are read from right to left.
std::u32string with_mirrored_brackets(std::u32string text, std::span<const std::size_t> places) {
    constexpr std::u32string_view pairs = U"()[]{}<>\u00AB\u00BB";
    for (std::size_t index = 0; index < text.size(); ++index) {
        const bool runs_leftwards = (index > 0 && places[index - 1] > places[index]) ||
                                    (index + 1 < text.size() && places[index + 1] < places[index]);
        const std::size_t found = pairs.find(text[index]);
        if (runs_leftwards && found != std::u32string_view::npos) text[index] = pairs[found ^ 1];
    }
    return text;
}

std::vector<ShapedGlyph> shape_runs(std::u32string_view text, std::span<const Face* const> faces, Ligatures ligatures) {
    std::vector<ShapedGlyph> glyphs;
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
        const Face& face = *faces[begin];
        while (end < text.size() && (faces[end] == &face || face.shapes_with(*faces[end]))) {
            ++end;
        }
        for (ShapedGlyph glyph :
             face.shape(text.substr(begin, end - begin), faces.subspan(begin, end - begin), ligatures)) {
            glyph.cluster += begin;
            glyphs.push_back(glyph);
        }
    }
    return glyphs;
}

// A bitmap font knows nothing of directions, so its glyphs are put in order here.
std::vector<ShapedGlyph> shape_all(std::u32string_view text, std::span<const Face* const> faces, Ligatures ligatures) {
    const auto is_bitmap = [](const Face* face) { return face->native_size() > 0; };
    const auto runs_leftwards = [](char32_t letter) {
        return direction_of(letter) == CharacterDirection::right_to_left;
    };
    if (std::ranges::none_of(faces, is_bitmap) || std::ranges::none_of(text, runs_leftwards)) {
        return shape_runs(text, faces, ligatures);
    }
    const std::vector<std::size_t> places = visual_places(text);
    std::vector<ShapedGlyph> glyphs =
        shape_runs(with_mirrored_brackets(std::u32string{text}, places), faces, ligatures);
    std::multimap<std::size_t, ShapedGlyph> sorted;
    for (const ShapedGlyph& glyph : glyphs) {
        sorted.emplace(places[glyph.cluster], glyph);
    }
    std::ranges::transform(sorted, glyphs.begin(), [](const auto& placed) { return placed.second; });
    return glyphs;
}

EndMark end_mark_of(char32_t sign, int count, const CharacterStyle& style) {
    const Face& face = FontLibrary::shared().face_for({&sign, 1}, *style.font);
    const std::vector<ShapedGlyph> glyphs = face.shape({&sign, 1}, std::array{&face}, Ligatures::all);
    if (glyphs.empty()) return {};
    return {&face, glyphs[0].id, glyphs[0].advance * style.size * static_cast<float>(count), count};
}

/// For each grapheme, the first of its ligature, or itself.
std::vector<std::size_t> ligature_heads(std::span<const ShapedGlyph> glyphs, std::size_t grapheme_count,
                                        std::span<const std::size_t> grapheme_of) {
    std::vector<std::size_t> heads(grapheme_count);
    for (const ShapedGlyph& glyph : glyphs) {
        heads[grapheme_of[glyph.cluster]] = grapheme_of[glyph.cluster];
    }
    for (std::size_t index = 1; index < heads.size(); ++index) {
        heads[index] = std::max(heads[index], heads[index - 1]);
    }
    return heads;
}

bool has_ligature_to_split(std::span<const Cluster> graphemes, std::span<const std::size_t> heads, bool is_typed) {
    for (std::size_t index = 1; index < graphemes.size(); ++index) {
        if (heads[index] == index) continue;
        const Cluster& before = graphemes[index - 1];
        if (is_typed || before.may_break_after || graphemes[index].style != before.style) return true;
    }
    return false;
}

/// Gives the letters of each ligature its width, so that a text keeps its size and lines when they are set apart.
void keep_widths(std::span<ShapedGlyph> apart, std::span<const ShapedGlyph> joined, std::span<const std::size_t> heads,
                 std::span<const std::size_t> grapheme_of) {
    const auto widths_of = [&](std::span<const ShapedGlyph> glyphs) {
        std::vector<float> widths(heads.size());
        for (const ShapedGlyph& glyph : glyphs) {
            widths[heads[grapheme_of[glyph.cluster]]] += glyph.advance;
        }
        return widths;
    };
    const std::vector<float> wanted = widths_of(joined);
    const std::vector<float> found = widths_of(apart);
    for (ShapedGlyph& glyph : apart) {
        const std::size_t head = heads[grapheme_of[glyph.cluster]];
        if (found[head] > 0) glyph.advance *= wanted[head] / found[head];
    }
}

/// Hands each glyph to its grapheme, and merges a grapheme without glyphs into the ligature before it.
void gather_clusters(Paragraph& paragraph, std::vector<Cluster> graphemes, std::span<const std::size_t> grapheme_of) {
    for (std::size_t index = 0; index < paragraph.glyphs.size(); ++index) {
        const ShapedGlyph& glyph = paragraph.glyphs[index];
        Cluster& owner = graphemes[grapheme_of[glyph.cluster]];
        if (owner.glyph_count == 0) owner.first_glyph = index;
        owner.glyph_count = index + 1 - owner.first_glyph;
        owner.advance += glyph.advance * owner.style.size;
    }
    for (Cluster& grapheme : graphemes) {
        if (grapheme.style.picture) grapheme.advance = grapheme.style.picture_size().x;
        if (grapheme.glyph_count > 0 || paragraph.clusters.empty()) {
            paragraph.clusters.push_back(grapheme);
        } else {
            ++paragraph.clusters.back().grapheme_count;
            paragraph.clusters.back().may_break_after = grapheme.may_break_after;
            paragraph.clusters.back().hyphen = grapheme.hyphen;
        }
    }
}

/// raqm does not tell the directions that it resolved. A letter has its own, and anything else shows its direction by
/// the side on which its neighbour ended up.
void find_directions(Paragraph& paragraph) {
    std::vector<Cluster>& clusters = paragraph.clusters;
    bool seen_letter = false;
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        const CharacterDirection direction = direction_of(clusters[index].first_code_point);
        clusters[index].right_to_left = direction == CharacterDirection::right_to_left;
        if (direction == CharacterDirection::neutral && clusters.size() > 1) {
            const std::size_t later = std::max<std::size_t>(index, 1);
            clusters[index].right_to_left = clusters[later].first_glyph < clusters[later - 1].first_glyph;
        } else if (direction != CharacterDirection::number && !seen_letter) {
            paragraph.right_to_left = clusters[index].right_to_left;
            seen_letter = true;
        }
    }
}

Paragraph shape_paragraph(std::u32string_view text, std::span<const std::size_t> bytes,
                          std::span<const CharacterStyle> styles, bool is_typed) {
    Paragraph paragraph{.style = styles.front()};
    std::u32string shown{text};
    std::ranges::transform(shown, shown.begin(), shown_as);
    const std::vector<bool> break_chances = line_break_chances(text);

    std::vector<Cluster> graphemes;
    std::vector<const Face*> faces;
    std::vector<std::size_t> grapheme_of;
    // The last hyphen, and its style.
    EndMark hyphen;
    CharacterStyle hyphenated;
    FontLibrary& fonts = FontLibrary::shared();
    for (const std::size_t end : grapheme_ends(text)) {
        const std::size_t begin = faces.size();
        if (styles[begin].picture) {
            shown.replace(begin, end - begin, end - begin, word_joiner);
            shown[begin] = picture_stand_in;
        }
        const Face& face = fonts.face_for(std::u32string_view{shown}.substr(begin, end - begin), *styles[begin].font);
        faces.resize(end, &face);
        grapheme_of.resize(end, graphemes.size());
        graphemes.push_back({.first_grapheme = graphemes.size(),
                             .face = &face,
                             .style = styles[begin],
                             .first_code_point = styles[begin].picture ? picture_stand_in : text[begin],
                             .may_break_after = break_chances[end - 1]});
        if (text[end - 1] == soft_hyphen) {
            const bool is_as_before = hyphenated.font == styles[begin].font && hyphenated.size == styles[begin].size;
            if (!is_as_before) hyphen = end_mark_of(U'-', 1, styles[begin]);
            hyphenated = styles[begin];
            graphemes.back().hyphen = hyphen;
            // Whoever wrote it wants the break, also where Unicode's rules allow none after a hyphen.
            if (end < text.size() && is_letter(text[end])) graphemes.back().may_break_after = true;
        }
        paragraph.grapheme_bytes.push_back(bytes[begin]);
    }
    paragraph.grapheme_bytes.push_back(bytes[text.size()]);

    paragraph.glyphs = shape_all(shown, faces, Ligatures::all);
    const std::vector<std::size_t> heads = ligature_heads(paragraph.glyphs, graphemes.size(), grapheme_of);
    if (has_ligature_to_split(graphemes, heads, is_typed)) {
        std::vector<ShapedGlyph> apart = shape_all(shown, faces, Ligatures::required);
        keep_widths(apart, paragraph.glyphs, heads, grapheme_of);
        paragraph.glyphs = std::move(apart);
    }
    gather_clusters(paragraph, std::move(graphemes), grapheme_of);
    find_directions(paragraph);
    return paragraph;
}

}  // namespace

Vec2 CharacterStyle::picture_size() const {
    const Vec2 own = picture->size();
    return has_own_size && own.y > 0 ? Vec2{own.x * size / own.y, size} : own;
}

EndMark ellipsis_in(const CharacterStyle& style) {
    constexpr char32_t ellipsis = 0x2026;
    return style.font->face->has_glyph(ellipsis) ? end_mark_of(ellipsis, 1, style) : end_mark_of(U'.', 3, style);
}

std::vector<Paragraph> shape_paragraphs(std::string_view text, const LayoutOptions& options) {
    const DecodedText decoded = decode_utf8(text);
    const std::vector<CharacterStyle> styles = resolve_styles(decoded, options);
    const std::u32string_view code_points = decoded.code_points;

    std::vector<Paragraph> paragraphs;
    for (std::size_t begin = 0;;) {
        const std::u32string_view rest = code_points.substr(begin);
        const auto length = static_cast<std::size_t>(std::ranges::find_if(rest, is_line_end) - rest.begin());
        paragraphs.push_back(shape_paragraph(rest.substr(0, length), std::span{decoded.bytes}.subspan(begin),
                                             std::span{styles}.subspan(begin), options.is_typed));
        if (length == rest.size()) return paragraphs;
        begin += length + (rest.substr(length).starts_with(U"\r\n") ? 2 : 1);
    }
}

}  // namespace puck::text
