#include "skyraid/looks.hpp"

namespace skyraid {
namespace {

/// Falls the same way however its aircraft turns.
class Shadow : public Sprite {
public:
    explicit Shadow(const Texture& picture) : Sprite{picture} {
        set_tint(colors::black.with_alpha(0.2f));
        set_scale(0.8f);
        set_z(layer::shadows);
        follow();
    }

    void on_update(Seconds) override { follow(); }

private:
    void follow() { set_position(rotated({16, -30}, -parent()->rotation())); }
};

}  // namespace

void add_scenery(Scene& scene) {
    struct Level {
        const char* picture;
        float speed;
        Color tint = colors::white;
    };
    scene.set_background(palette::sea);
    // The land is dimmed, so that bullets stand out against it.
    const Level levels[] = {
        {"sea", 34}, {"islands", 34, Color::from_hex(0xc4e2ee)}, {"clouds_low", 70}, {"clouds_high", 150}};
    for (const Level& level : levels) {
        auto tiles = scene.add<RepeatingLayer>(level.picture, RepeatingOptions{.scroll = {0, -level.speed}});
        tiles->set_position({(field.width() - tiles->tile_size().x) / 2, 0});
        tiles->set_tint(level.tint);
        tiles->set_z(layer::scenery);
    }
}

void apply_theme(Scene& scene) {
    ui::set_theme(scene, {.font = Font{}.with_style({.weight = FontWeight::bold}),
                          .text = palette::cream,
                          .muted_text = Color::from_hex(0x9db4d6),
                          .accent = palette::gold,
                          .text_on_accent = palette::ink,
                          .button = Color::from_hex(0x2f4676),
                          .panel = palette::ink,
                          .well = Color::from_hex(0x0b1226),
                          .border = Color::from_hex(0x40598f),
                          .focus_ring = colors::white,
                          .control_size = {280, 48},
                          .click_sound = scene.assets().sound("click"),
                          .focus_sound = scene.assets().sound("move")});
}

LabelStyle banner_style(float size, Color color, TextAlign align) {
    return {.font = Font{}.with_style({.weight = FontWeight::bold, .italic = true}),
            .font_size = size,
            .color = color,
            .align = align,
            .outline = {.width = 1 + size / 12, .color = palette::ink}};
}

void Aircraft::dress(std::string_view picture, const std::vector<Vec2>& propellers) {
    set_texture(picture);
    remove_children();
    add<Shadow>(texture());

    std::vector<Texture> frames;
    for (const char* name : {"propeller_0", "propeller_1", "propeller_2", "propeller_1"}) {
        frames.push_back(assets().texture(name));
    }
    const Action spin = act::forever(act::animate(frames, 30ms));
    for (const Vec2 place : propellers) {
        auto propeller = add<Sprite>(frames.front());
        propeller->set_name("propeller");
        propeller->set_position(place);
        propeller->run(spin);
    }
}

}  // namespace skyraid
