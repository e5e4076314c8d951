#pragma once

// A pixel-art theme and some icons, drawn in code so that the example needs no files. A game would load pictures.

#include <puck/puck.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace pixel_art {

using namespace puck;

constexpr Color ink = Color::from_hex(0x1B1420);
constexpr Color dusk = Color::from_hex(0x2C2233);
constexpr Color slate = Color::from_hex(0x4B3D54);
constexpr Color wood = Color::from_hex(0x8A5A3C);
constexpr Color leaf = Color::from_hex(0x4F9A4B);
constexpr Color gold = Color::from_hex(0xF2C14E);
constexpr Color paper = Color::from_hex(0xF7ECD2);

/// Each pixel is two points. '#' is the outline, 'o' the colour, '+' its light and '-' its shade.
inline Texture picture(Color color, const std::vector<std::string_view>& rows) {
    const Color palette[] = {ink, color, lerp(color, paper, 0.35f), lerp(color, ink, 0.4f), colors::clear};
    Image image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image.set_pixel(x, y, palette[std::string_view{"#o+- "}.find(rows[y][x])].to_pixel());
        }
    }
    return Texture{image, 0.5f};
}

inline Texture raised(Color color) {
    return picture(color, {" ##### ", "#+++++#", "#+ooo-#", "#+ooo-#", "#+ooo-#", "#-----#", " ##### "});
}

inline Texture sunk(Color color) {
    return picture(color, {" ##### ", "#-----#", "#-ooo+#", "#-ooo+#", "#-ooo+#", "#+++++#", " ##### "});
}

inline ui::Skin button(Color color) {
    return {raised(color),
            ui::Insets::all(4),
            {.hover = raised(lerp(color, gold, 0.3f)), .pressed = sunk(color), .disabled = raised(slate)}};
}

/// A picture that keeps its size, and lights up.
inline ui::Skin mark(Color color, const std::vector<std::string_view>& rows) {
    return {
        picture(color, rows), {}, {.hover = picture(lerp(color, gold, 0.5f), rows), .pressed = picture(paper, rows)}};
}

inline Texture disc(Color color, int diameter, float hole = 0) {
    Image image{diameter, diameter};
    const float radius = static_cast<float>(diameter) / 2;
    for (int y = 0; y < diameter; ++y) {
        for (int x = 0; x < diameter; ++x) {
            const float reach = distance(Vec2{x, y} + Vec2{0.5f, 0.5f}, {radius, radius});
            if (reach < radius && reach >= hole) image.set_pixel(x, y, (reach > radius - 1 ? ink : color).to_pixel());
        }
    }
    return Texture{image, 0.5f};
}

inline ui::Theme theme() {
    const ui::Insets edges = ui::Insets::all(4);
    ui::Theme theme{.font_size = 16,
                    .title_font_size = 28,
                    .text = paper,
                    .muted_text = lerp(paper, slate, 0.4f),
                    .well = ink,
                    .control_size = {240, 40},
                    .corner_radius = 0,
                    .spacing = 8,
                    .padding = 20};
    theme.button_skin = theme.scroll_thumb_skin = button(wood);
    theme.primary_button_skin = button(leaf);
    theme.panel_skin = {raised(slate), edges};
    theme.tooltip_skin = {raised(dusk), edges};
    theme.row_skin = {
        {}, edges, {.hover = picture(lerp(slate, paper, 0.1f), std::vector<std::string_view>(5, "ooooo"))}};
    theme.field_skin =
        theme.slot_skin = {sunk(dusk), edges, {.hover = sunk(slate), .pressed = sunk(wood), .focused = sunk(wood)}};
    theme.slider_track_skin = theme.bar_track_skin = theme.scroll_track_skin = {sunk(dusk), edges};
    theme.slider_fill_skin = theme.bar_fill_skin = {raised(leaf), edges};
    theme.tab_skin = {sunk(dusk), edges, {.hover = sunk(slate)}};
    theme.selected_tab_skin = {raised(wood), edges};
    theme.focus_skin = {picture(gold, {"oooo oooo", "o       o", "o       o", "o       o", "         ", "o       o",
                                       "o       o", "o       o", "oooo oooo"}),
                        ui::Insets::all(8)};
    theme.toggle_off_skin =
        mark(dusk, {"###########", "#---------#", "#-ooooooo+#", "#-ooooooo+#", "#-ooooooo+#", "#-ooooooo+#",
                    "#-ooooooo+#", "#-ooooooo+#", "#-ooooooo+#", "#+++++++++#", "###########"});
    theme.toggle_on_skin =
        mark(leaf, {"###########", "#+++++++++#", "#+ooooooo-#", "#+ooooo##-#", "#+oooo##o-#", "#+##o##oo-#",
                    "#+o###ooo-#", "#+oo#oooo-#", "#+ooooooo-#", "#---------#", "###########"});
    theme.slider_knob_skin = mark(gold, {" #### ", "#++++#", "#+oo-#", "#+oo-#", "#+oo-#", "#+oo-#", "#+oo-#", "#+oo-#",
                                         "#+oo-#", "#----#", " #### "});
    theme.previous_skin =
        mark(gold, {"    ##", "   #+#", "  #+o#", " #+oo#", "#+ooo#", " #-oo#", "  #-o#", "   #-#", "    ##"});
    theme.next_skin =
        mark(gold, {"##    ", "#+#   ", "#o+#  ", "#oo+# ", "#ooo+#", "#oo-# ", "#o-#  ", "#-#   ", "##    "});
    theme.ring_track_skin = {disc(slate, 20, 6)};
    theme.ring_fill_skin = {disc(gold, 20, 6)};
    theme.stick_skin = {disc(dusk, 60)};
    theme.stick_knob_skin = {disc(wood, 25), {}, {.pressed = disc(gold, 25)}};
    theme.touch_button_skin = {disc(wood, 30), {}, {.pressed = disc(leaf, 30)}};
    return theme;
}

inline Texture potion(Color color) {
    return picture(color,
                   {"   ######   ", "   #----#   ", "    #++#    ", "    #++#    ", "   #+ooo#   ", "  #+ooooo#  ",
                    " #+ooooooo# ", " #+oooooo-# ", " #ooooooo-# ", " #oooooo--# ", "  #------#  ", "   ######   "});
}

}  // namespace pixel_art
