// The ready effects, and one made from options. Click for an explosion; the wand follows the pointer.

#include <puck/puck.hpp>

using namespace puck;
using namespace puck::literals;

namespace {

/// A whirlpool, in Cocos2D's radius mode.
EmitterOptions vortex() {
    return {
        .rate = 160,
        .lifetime = {1.6s, 0.3s},
        .prewarm = 2s,
        .orbit = ParticleOrbit{.radius = {{56, 8}, 2}, .angular_speed = {220_deg, 40_deg}},
        .shape = ParticleShape::streak,
        .size = {6, 3},
        .facing = ParticleFacing::motion,
        .stretch = 90ms,
        .color = {.keyframes = {{0, Color::from_hex(0x5B3DF5)}, {0.6f, Color::from_hex(0x3FC8FF)}, {1, colors::white}}},
        .alpha = {.keyframes = {{0, 0}, {0.3f, 1}}},
        .blend_mode = BlendMode::add};
}

class Gallery : public Scene {
public:
    Gallery() {
        set_background(Color::from_hex(0x141826));
        add<Emitter>(presets::rain({{0, 0}, {480, 540}}, {.amount = 0.4f}));
        add<Emitter>(presets::snow({{520, 0}, {900, 540}}, {.amount = 0.4f}));

        exhibit("fire", 0, presets::fire());
        exhibit("fire, recoloured", 1, presets::fire({.color = Color::from_hex(0x2E8BFF), .scale = 1.3f}));
        exhibit("smoke", 2, presets::smoke());
        exhibit("exhaust", 3, presets::exhaust())->run(act::forever(act::rotate_by(360_deg, 3s)));
        exhibit("orbit", 4, vortex());
        replay(exhibit("explosion", 5, presets::explosion()), 500ms);
        replay(exhibit("sparks", 6, presets::sparks()), 250ms);
        replay(exhibit("dust", 7, presets::dust({.scale = 1.5f})), 300ms);
        replay(exhibit("debris", 8, presets::debris({.scale = 1.5f})), 350ms);
        replay(exhibit("confetti", 9, presets::confetti({.scale = 0.7f})), 900ms);

        wand_ = add<Emitter>(presets::sparkle());
        wand_->set_position({390, 250});
    }

    void on_pointer_down(const Pointer& pointer) override {
        add<Emitter>(presets::explosion())->set_position(pointer.position);
    }

    void on_pointer_move(const Pointer& pointer) override { wand_->set_position(pointer.position); }

private:
    Ref<Emitter> exhibit(std::string_view caption, int index, EmitterOptions options) {
        const Vec2 place{120 + 180 * (index % 5), index < 5 ? 370 : 130};
        add<Label>(caption, LabelStyle{.font_size = 15})->set_position(place - Vec2{0, 90});

        options.removes_when_finished = false;
        const Ref<Emitter> emitter = add<Emitter>(options);
        emitter->set_position(place);
        return emitter;
    }

    /// For an effect that happens once. The interval is shorter than the effect, so there is always something to see.
    void replay(Ref<Emitter> emitter, Seconds interval) {
        every(interval, [emitter] { emitter->restart(); });
    }

    Ref<Emitter> wand_;
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Gallery>(argc, argv, {.title = "Particles", .size = {960, 540}});
}
