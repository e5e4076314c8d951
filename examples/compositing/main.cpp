// One emblem through each effect, a crop and a warp. A click sends a ripple through the whole scene.

#include <puck/puck.hpp>

#include <string_view>

using namespace puck;
using namespace puck::literals;

namespace {

constexpr Color ink = Color::from_hex(0x161a2e);
constexpr Color slate = Color::from_hex(0x2b3252);
constexpr Color coral = Color::from_hex(0xff6b6b);
constexpr Color gold = Color::from_hex(0xffd166);
constexpr Color sky = Color::from_hex(0x4cc9f0);

/// A planet with a moon.
class Emblem : public Node {
public:
    Emblem() {
        add<ShapeNode>(Path::circle(36), ShapeStyle{.fill = Paint::linear({-24, 30}, {24, -30}, gold, coral)});
        const Transform flattened = Transform::from({}, 20_deg, {1, 0.3});
        const Path ring = Path{}.arc({}, 56, 128_deg, 284_deg).transformed(flattened);
        add<ShapeNode>(ring, ShapeStyle{.stroke = sky, .line_width = 5, .cap = LineCap::round});
        const auto orbit = add<Node>();
        orbit->add<ShapeNode>(Path::circle(7, {0, 52}), ShapeStyle{.fill = colors::white});
        orbit->run(act::forever(act::rotate_by(-360_deg, 6s)));
    }
};

class Compositing : public Scene {
public:
    Compositing() {
        set_background(ink);
        card("blur").add<EffectNode>(effect::blur(7))->add<Emblem>();
        card("glow").add<EffectNode>(effect::glow(14, sky))->add<Emblem>();
        card("bloom").add<EffectNode>(effect::bloom(18))->add<Emblem>();
        card("pixelate").add<EffectNode>(effect::pixelate(6))->add<Emblem>();

        const auto tinted = card("colour matrix").add<EffectNode>();
        tinted->add<Emblem>();
        tinted->run(act::forever(act::custom(5s, [tinted](Node&, float progress) {
            tinted->set_effect(effect::color_matrix(ColorMatrix::hue(360_deg * progress)));
        })));

        const auto waving = card("wave").add<EffectNode>();
        waving->add<Emblem>();
        waving->run(act::forever(act::wave(1s, {.amplitude = 5, .wavelength = 45, .direction = {0, 1}, .fade = 0s})));

        const auto crop = card("crop").add<CropNode>();
        crop->add<Emblem>()->set_scale(2.1f);
        crop->add_mask<Label>("Puck", LabelStyle{.font = Font{}.with_style({FontWeight::bold}), .font_size = 56});

        Node& baked = card("texture");
        const auto model = baked.add<Emblem>();
        const Texture picture = render_to_texture(*model);
        model->remove();
        for (const Vec2 place : {Vec2{-36, 32}, Vec2{36, 32}, Vec2{-36, -28}, Vec2{36, -28}}) {
            const auto copy = baked.add<Sprite>(picture);
            copy->set_position(place);
            copy->set_scale(0.55f);
        }
    }

    void on_pointer_down(const Pointer& pointer) override {
        const auto screen = add<ScreenEffect>();
        const RippleOptions rings{
            .center = to_screen(pointer.position), .radius = 400, .amplitude = 9, .wavelength = 70};
        screen->run(act::sequence(act::ripple(1.2s, rings), act::remove()));
    }

private:
    /// The next place of the grid.
    Node& card(std::string_view caption) {
        const Path outline = Path::rounded_rect(Rect::from_center({0, -14}, {180, 202}), 14);
        const auto node = add<ShapeNode>(outline, ShapeStyle{.fill = slate});
        node->set_position({109 + 194 * (cards_ % 4), 347 - 216 * (cards_ / 4)});
        node->add<Label>(caption, LabelStyle{.font_size = 17})->set_position({0, -92});
        ++cards_;
        return *node;
    }

    int cards_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Compositing>(argc, argv, {.title = "Compositing", .size = {800, 450}});
}
