#include "breakout/look.hpp"

#include "breakout/sounds.hpp"

#include <array>

namespace breakout {

namespace {

Font bold_font() {
    return Font{}.with_style({.weight = FontWeight::bold});
}

void add_stars(Node& sky) {
    Rng scatter{1};  // a fixed seed, so that every screen has the same sky
    for (int count = 0; count < 70; ++count) {
        auto star = add_glow(sky, Vec2{1, 1} * scatter.uniform(4, 9), palette::muted);
        star->set_position(scatter.point_in({{0, 150}, screen_size}));
        const Seconds half_twinkle = scatter.uniform(1s, 3s);
        star->run(act::forever(act::sequence(act::fade_to(0.2f, half_twinkle), act::fade_to(1, half_twinkle))));
    }
}

void add_floor_grid(Node& sky) {
    constexpr float horizon = 150;
    const Color ink = palette::violet.with_alpha(0.14f);
    auto grid = sky.add<DrawNode>();
    for (int lane = -14; lane <= 14; ++lane) {
        const auto side = static_cast<float>(lane);
        grid->draw_line({arena::middle + side * 30, horizon}, {arena::middle + side * 130, 0}, ink, 1);
    }
    for (int row = 0; row < 7; ++row) {
        const float y = horizon - static_cast<float>(row * row) * 3.6f;
        grid->draw_line({0, y}, {screen_size.x, y}, ink, 1);
    }
    add_glow(sky, {1300, 200}, palette::pink.with_alpha(0.16f))->set_position({arena::middle, horizon});
}

}  // namespace

Color palette::rainbow(int step) {
    constexpr std::array bands{pink, orange, gold, green, cyan, violet};
    return bands[static_cast<std::size_t>(step) % bands.size()];
}

Ref<Label> add_text(Node& parent, const std::string& text, Vec2 position, float font_size, Color color) {
    auto label = parent.add<Label>(text, LabelStyle{.font = bold_font(), .font_size = font_size, .color = color});
    label->set_position(position);
    return label;
}

Ref<Sprite> add_glow(Node& parent, Vec2 size, Color color) {
    auto glow = parent.add<Sprite>("glow");
    glow->set_size(size);
    glow->set_tint(color);
    glow->set_blend_mode(BlendMode::add);
    return glow;
}

void add_backdrop(Scene& scene) {
    constexpr Vec2 margin{30, 30};  // a shaking camera sees past the edges
    const Paint gradient = Paint::linear({0, 0}, {0, screen_size.y}, palette::dusk, palette::night);
    auto sky = scene.add<ShapeNode>(Path::rect({-margin, screen_size + margin}), ShapeStyle{.fill = gradient});
    sky->set_z(-10);
    add_stars(*sky);
    add_floor_grid(*sky);
}

void apply_menu_theme(Scene& scene) {
    ui::set_theme(scene, {.font = bold_font(),
                          .accent = Color::from_hex(0xE0407A),
                          .button = Color::from_hex(0x3A2A70),
                          .panel = Color::from_hex(0x1A1238),
                          .border = Color::from_hex(0x5B46A0),
                          .click_sound = sounds().paddle,
                          .focus_sound = sounds().wall});
}

}  // namespace breakout
