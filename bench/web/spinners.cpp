// 50,000 sprites that move and turn, as in peers.js. V gives each a velocity and an action, and U an on_update.

#include <puck/puck.hpp>

using namespace puck;

namespace {

class Spinner final : public Sprite {
public:
    Spinner(const Texture& texture, Vec2 heading, Angle spin) : Sprite{texture}, heading_{heading}, spin_{spin} {}

    void on_update(Seconds dt) override {
        set_position(position() + heading_ * dt);
        set_rotation(rotation() + spin_ * dt);
    }

private:
    Vec2 heading_;
    Angle spin_;
};

class Spinners final : public Scene {
public:
    void on_key_down(const KeyEvent& event) override {
        const Texture texture{Image{16, 16, colors::orange.with_alpha(0.2).to_pixel()}};
        for (int index = 0; index < 50'000; ++index) {
            const Vec2 place = rng().point_in({{200, 200}, {1080, 520}});
            const Vec2 heading = rng().point_in({{-1, -1}, {1, 1}});
            const Angle spin = Angle::from_radians(rng().uniform(1.5, 3));
            if (event.key == Key::u) {
                add<Spinner>(texture, heading, spin)->set_position(place);
                continue;
            }
            const Ref<Sprite> sprite = add<Sprite>(texture);
            sprite->set_position(place);
            sprite->set_velocity(heading);
            sprite->run(act::forever(act::rotate_by(360_deg, Seconds{360_deg / spin})));
        }
    }
};

}  // namespace

int main(int argc, char** argv) {
    return run_game<Spinners>(argc, argv, {.title = "Spinners", .size = {1280, 720}});
}
