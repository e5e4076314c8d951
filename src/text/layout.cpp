#include "text/layout.hpp"

#include "text/paragraph.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace puck::text {
namespace {

constexpr float spaces_per_tab = 4;
/// Text that is as wide as the wrap width fits, whatever the rounding of its sum.
constexpr float wrap_tolerance = 1.0001f;

/// A cluster's width when it comes `x` points into its line.
float width_at(const Cluster& cluster, float x) {
    const float stop = cluster.advance * spaces_per_tab;
    if (cluster.first_code_point != U'\t' || stop <= 0) return cluster.advance;
    return (std::floor(x / stop + 0.01f) + 1) * stop - x;
}

struct Fit {
    std::size_t count = 0;
    /// There was no place to break at, or no room for its hyphen.
    bool splits_word = false;
};

/// How many clusters go on the next line: at least one, so that any width finishes.
Fit count_fitting(std::span<const Cluster> clusters, float wrap_width) {
    if (wrap_width <= 0) return {clusters.size()};
    std::size_t last_chance = 0;
    float x = 0;
    bool has_ink = false;
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        const Cluster& cluster = clusters[index];
        x += width_at(cluster, x);
        if (!is_blank(cluster.first_code_point) && cluster.advance != 0) {
            if (has_ink && x > wrap_width * wrap_tolerance)
                return last_chance > 0 ? Fit{last_chance} : Fit{index, true};
            has_ink = true;
        }
        const bool has_room = !cluster.hyphen.face || x + cluster.hyphen.advance <= wrap_width * wrap_tolerance;
        if (has_ink && cluster.may_break_after && has_room) last_chance = index + 1;
    }
    return {clusters.size()};
}

/// How many of a line's clusters leave room for an ellipsis, without the blanks that would come before it.
std::size_t count_before_ellipsis(std::span<const Cluster> clusters, float wrap_width, float ellipsis_width) {
    std::size_t count = 0;
    float x = ellipsis_width;
    for (std::size_t index = 0; index < clusters.size(); ++index) {
        x += width_at(clusters[index], x - ellipsis_width);
        if (wrap_width > 0 && x > wrap_width * wrap_tolerance) break;
        if (!is_blank(clusters[index].first_code_point)) count = index + 1;
    }
    return count;
}

/// A picture's middle is that of its font's line, and its foot a whole number of points from the baseline.
Rect picture_box(const CharacterStyle& style, Vec2 pen) {
    const FaceMetrics metrics = style.font->face->metrics();
    const Vec2 size = style.picture_size();
    return Rect::from_corner(pen + Vec2{0, std::floor(((metrics.ascent - metrics.descent) * style.size - size.y) / 2)},
                             size);
}

/// How much of a line's width lies left of the origin.
float share_left_of_origin(TextAlign align) {
    if (align == TextAlign::center) return 0.5f;
    return align == TextAlign::right ? 1 : 0;
}

class LineSetter {
public:
    LineSetter(Layout& layout, const LayoutOptions& options) : layout_{layout}, options_{options} {}

    void add(const Paragraph& paragraph, bool is_last) {
        std::span<const Cluster> rest = paragraph.clusters;
        do {
            const Fit fit = count_fitting(rest, options_.wrap_width);
            const std::span<const Cluster> clusters = rest.first(fit.count);
            rest = rest.subspan(clusters.size());
            if (std::ssize(layout_.lines) + 1 == options_.max_lines && !(rest.empty() && is_last)) {
                return add_truncated_line(paragraph, clusters);
            }
            add_line(paragraph, clusters, !rest.empty(),
                     rest.empty() || fit.splits_word ? EndMark{} : clusters.back().hyphen);
            if (fit.splits_word) layout_.splits_word = true;
        } while (!rest.empty());
    }

private:
    void add_truncated_line(const Paragraph& paragraph, std::span<const Cluster> clusters) {
        const EndMark ellipsis = ellipsis_in(clusters.empty() ? paragraph.style : clusters.back().style);
        layout_.is_truncated = true;
        add_line(paragraph, clusters.first(count_before_ellipsis(clusters, options_.wrap_width, ellipsis.advance)),
                 true, ellipsis);
        Line& line = layout_.lines.back();
        if (line.cells.empty() && !clusters.empty()) {
            line.begin = line.end = paragraph.grapheme_bytes[clusters.front().first_grapheme];
        }
    }

    void add_line(const Paragraph& paragraph, std::span<const Cluster> clusters, bool wraps, const EndMark& mark) {
        std::vector<float> widths;
        float full_width = 0;
        for (const Cluster& cluster : clusters) {
            widths.push_back(width_at(cluster, full_width));
            full_width += widths.back();
        }
        // Blanks at the end hang outside the line where it wraps, or where they would make it too wide.
        const bool hangs = wraps || (options_.wrap_width > 0 && full_width > options_.wrap_width * wrap_tolerance);
        std::size_t shown = clusters.size();
        while (hangs && shown > 0 && is_blank(clusters[shown - 1].first_code_point)) {
            widths[--shown] = 0;
        }

        // A hyphen goes with its word, and an ellipsis ends the whole line.
        const bool has_hyphen = mark.face && !layout_.is_truncated;
        const float ellipsis_width = layout_.is_truncated ? mark.advance : 0;
        if (has_hyphen) widths.back() += mark.advance;

        Line& line = start_line(paragraph, clusters, std::accumulate(widths.begin(), widths.end(), ellipsis_width));
        // The number of the character that ends a cluster.
        const auto character_of = [&](const Cluster& cluster) {
            const std::size_t end = cluster.first_grapheme + cluster.grapheme_count - clusters.front().first_grapheme;
            return layout_.character_count + static_cast<int>(end) - 1;
        };
        std::vector<std::size_t> order(shown);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair{clusters[index].first_glyph, index}; });
        std::vector<float> lefts(clusters.size(), paragraph.right_to_left ? line.box.min.x : line.box.max.x);
        float x = line.box.min.x + (paragraph.right_to_left ? ellipsis_width : 0);
        for (const std::size_t index : order) {
            lefts[index] = x;
            const Cluster& cluster = clusters[index];
            const bool is_hyphenated = has_hyphen && index + 1 == clusters.size();
            const bool hyphen_leads = is_hyphenated && cluster.right_to_left;
            add_glyphs(paragraph, cluster, {hyphen_leads ? x + mark.advance : x, line.baseline}, character_of(cluster));
            if (is_hyphenated) {
                add_mark(mark, cluster.style, {hyphen_leads ? x : x + cluster.advance, line.baseline},
                         character_of(cluster));
            }
            x += widths[index];
        }
        if (mark.face && layout_.is_truncated) {
            add_mark(mark, clusters.empty() ? paragraph.style : clusters.back().style,
                     {paragraph.right_to_left ? line.box.min.x : x, line.baseline},
                     clusters.empty() ? layout_.character_count - 1 : character_of(clusters.back()));
        }

        for (std::size_t index = 0; index < clusters.size(); ++index) {
            add_cells(line, paragraph, clusters[index], lefts[index], widths[index]);
        }
        line.begin = line.cells.empty() ? paragraph.grapheme_bytes.front() : line.cells.front().begin;
        line.end = line.cells.empty() ? line.begin : line.cells.back().end;
        layout_.character_count += static_cast<int>(line.cells.size());
    }

    /// The height comes from the chosen fonts and not from fallbacks, so that one foreign letter moves no line.
    Line& start_line(const Paragraph& paragraph, std::span<const Cluster> clusters, float width) {
        FaceMetrics reach;
        const auto include = [&](const CharacterStyle& style) {
            const FaceMetrics metrics = style.font->face->metrics();
            reach.ascent = std::max(reach.ascent, metrics.ascent * style.size);
            reach.descent = std::max(reach.descent, metrics.descent * style.size);
            reach.line_gap = std::max(reach.line_gap, metrics.line_gap * style.size);
            layout_.largest_font_size = std::max(layout_.largest_font_size, style.size);
            layout_.largest_motion = std::max(layout_.largest_motion, style.motion.wave + style.motion.shake);
            if (!style.picture) return;
            const Rect picture = picture_box(style, {});
            reach.ascent = std::max(reach.ascent, picture.max.y);
            reach.descent = std::max(reach.descent, -picture.min.y);
        };
        if (clusters.empty()) include(paragraph.style);
        for (const Cluster& cluster : clusters) {
            include(cluster.style);
        }

        if (!layout_.lines.empty()) baseline_ -= (space_below_ + reach.ascent) * options_.line_spacing;
        space_below_ = reach.descent + reach.line_gap;
        const float left = -width * share_left_of_origin(options_.align);
        const Rect box{{left, baseline_ - reach.descent}, {left + width, baseline_ + reach.ascent}};
        return layout_.lines.emplace_back(Line{.box = box, .baseline = baseline_});
    }

    void add_glyphs(const Paragraph& paragraph, const Cluster& cluster, Vec2 pen, int character) {
        const CharacterStyle& style = cluster.style;
        if (style.picture) {
            layout_.pictures.push_back({*style.picture, picture_box(style, pen), style.color, character, style.motion});
            return;
        }
        if (cluster.glyph_count == 1 && is_blank(cluster.first_code_point)) return;
        for (const ShapedGlyph& glyph : std::span{paragraph.glyphs}.subspan(cluster.first_glyph, cluster.glyph_count)) {
            const Vec2 origin = pen + glyph.offset * style.size;
            layout_.glyphs.push_back(
                {cluster.face, glyph.id, origin, style.size, style.color, character, style.motion});
            pen.x += glyph.advance * style.size;
        }
    }

    void add_mark(const EndMark& mark, const CharacterStyle& style, Vec2 pen, int character) {
        for (int index = 0; index < mark.count; ++index) {
            layout_.glyphs.push_back({mark.face, mark.id, pen, style.size, style.color, character, style.motion});
            pen.x += mark.advance / static_cast<float>(mark.count);
        }
    }

    /// The graphemes of a ligature share its width evenly.
    static void add_cells(Line& line, const Paragraph& paragraph, const Cluster& cluster, float left, float width) {
        const float share = width / static_cast<float>(cluster.grapheme_count);
        for (std::size_t index = 0; index < cluster.grapheme_count; ++index) {
            const std::size_t place = cluster.right_to_left ? cluster.grapheme_count - 1 - index : index;
            line.cells.push_back({.begin = paragraph.grapheme_bytes[cluster.first_grapheme + index],
                                  .end = paragraph.grapheme_bytes[cluster.first_grapheme + index + 1],
                                  .left = left + share * static_cast<float>(place),
                                  .right = left + share * static_cast<float>(place + 1),
                                  .right_to_left = cluster.right_to_left});
        }
    }

    Layout& layout_;
    const LayoutOptions& options_;
    float baseline_ = 0;
    float space_below_ = 0;
};

float anchor_height(Rect bounds, VerticalAlign align) {
    switch (align) {
    case VerticalAlign::top:
        return bounds.max.y;
    case VerticalAlign::center:
        return bounds.center().y;
    case VerticalAlign::bottom:
        return bounds.min.y;
    case VerticalAlign::baseline:
        break;
    }
    return 0;
}

}  // namespace

bool Layout::is_outdated() const {
    return std::ranges::any_of(
        fonts, [](const auto& used) { return detail::FontAccess::data(used.first).face != used.second; });
}

Layout lay_out(std::string_view text, const LayoutOptions& options) {
    Layout layout;
    const auto keep = [&](const Font& font) { layout.fonts.emplace_back(font, detail::FontAccess::data(font).face); };
    keep(options.font);
    for (const TextSpan& span : options.spans) {
        if (span.font) keep(*span.font);
    }
    LineSetter setter{layout, options};
    const std::vector<Paragraph> paragraphs = shape_paragraphs(text, options);
    // Line ends with only blanks after them are not worth an ellipsis.
    const auto is_unseen = [](const Cluster& cluster) {
        return is_blank(cluster.first_code_point) && !cluster.style.picture;
    };
    std::size_t last = paragraphs.size() - 1;
    while (last > 0 && std::ranges::all_of(paragraphs[last].clusters, is_unseen)) {
        --last;
    }
    for (std::size_t index = 0; index < paragraphs.size(); ++index) {
        if (options.max_lines > 0 && std::ssize(layout.lines) == options.max_lines) break;
        setter.add(paragraphs[index], index >= last);
    }

    layout.bounds = layout.lines.front().box;
    for (const Line& line : layout.lines) {
        layout.bounds = united(layout.bounds, line.box);
    }
    const Vec2 shift{0, -anchor_height(layout.bounds, options.vertical_align)};
    layout.bounds = layout.bounds.moved(shift);
    for (Line& line : layout.lines) {
        line.box = line.box.moved(shift);
        line.baseline += shift.y;
    }
    for (PlacedGlyph& glyph : layout.glyphs) {
        glyph.position += shift;
    }
    for (PlacedPicture& picture : layout.pictures) {
        picture.box = picture.box.moved(shift);
    }
    return layout;
}

}  // namespace puck::text
