// Puck's sprites: ordinary nodes, each with a velocity and an action of its own, or with an on_update.

#include "sprite_field.hpp"
#include "workloads.hpp"

#include <puck/puck.hpp>

#include <numbers>

namespace bench {
namespace {

using puck::Ref;
using puck::Sprite;

enum class Layout { flat, updated, families, churn, random_churn, still };

class Spinner final : public Sprite {
public:
    Spinner(const Mover& mover, const puck::Texture& texture)
        : Sprite{texture}, heading_{mover.velocity}, spin_{puck::Angle::from_radians(mover.radians_per_second)} {
        set_position(mover.position);
    }

    void on_update(puck::Seconds dt) override {
        set_position(position() + heading_ * dt);
        set_rotation(rotation() + spin_ * dt);
    }

private:
    puck::Vec2 heading_;
    puck::Angle spin_;
};

class PuckSprites final : public Contender {
public:
    PuckSprites(Layout layout, int count, Evidence evidence)
        : layout_{layout}, evidence_{evidence}, movers_{make_movers(count)} {
        scene_->set_background(puck::colors::black);
        textures_.emplace_back(sprite_image(puck::colors::white));
        if (layout == Layout::families) {
            add_families();
            return;
        }
        for (const Mover& mover : movers_) {
            if (layout == Layout::still) {
                sprites_.push_back(scene_->add<Sprite>(textures_.front()));
                sprites_.back()->set_position(mover.position + puck::Vec2{2 * frame_width, 0});
            } else if (layout == Layout::updated) {
                sprites_.emplace_back(scene_->add<Spinner>(mover, textures_.front()));
            } else {
                sprites_.push_back(add_mover(*scene_, mover, textures_.front()));
            }
        }
    }

    void step() override {
        if (layout_ == Layout::churn || layout_ == Layout::random_churn) replace_some();
        if (evidence_ == Evidence::picture) {
            app_.tick();
            frame_ = app_.screenshot();
            return;
        }
        // Half a tick ahead, so that each frame lies between two ticks and is interpolated, as in a game.
        app_.frame(puck::Seconds{tick_seconds} * (is_first_step_ ? 1.5 : 1));
        is_first_step_ = false;
    }

    std::vector<double> work() override {
        if (evidence_ == Evidence::picture) return picture_evidence(frame_.pixels().data());
        for (std::size_t index = 0; index < movers_.size(); ++index) {
            movers_[index].position = sprites_[index]->position();
            movers_[index].radians = sprites_[index]->rotation().radians();
        }
        return state_evidence(movers_, app_.stats().quads);
    }

private:
    static Ref<Sprite> add_mover(puck::Node& parent, const Mover& mover, const puck::Texture& texture) {
        const Ref<Sprite> sprite = parent.add<Sprite>(texture);
        sprite->set_position(mover.position);
        sprite->set_velocity(mover.velocity);
        const puck::Seconds turn_time{2 * std::numbers::pi_v<float> / mover.radians_per_second};
        sprite->run(puck::act::forever(puck::act::rotate_by(puck::Angle::from_degrees(360), turn_time)));
        return sprite;
    }

    void add_families() {
        while (textures_.size() < 20) {
            textures_.emplace_back(sprite_image(puck::Color::from_hsv(rng_.uniform(0, 1), 1, 1)));
        }
        Ref<Sprite> parent;
        for (Mover mover : movers_) {
            const bool is_parent = sprites_.size() % 10 == 0;
            if (!is_parent) mover.position = rng_.direction() * 12;
            if (!is_parent) mover.velocity /= 10;
            sprites_.push_back(
                add_mover(is_parent ? static_cast<puck::Node&>(*scene_) : *parent, mover, rng_.pick(textures_)));
            sprites_.back()->set_z(rng_.uniform(0, 10));
            if (is_parent) parent = sprites_.back();
        }
    }

    // The oldest, as with bullets. Or else any, so that in time the orders of memory and of drawing are unrelated.
    void replace_some() {
        for (int count = 0; count < 1000; ++count) {
            const std::size_t index = (layout_ == Layout::churn ? replaced_++ : rng_.bits()) % sprites_.size();
            sprites_[index]->remove();
            sprites_[index] = add_mover(*scene_, movers_[index], textures_.front());
        }
    }

    Layout layout_;
    Evidence evidence_;
    std::vector<Mover> movers_;
    puck::App app_{{.size = {frame_width, frame_height}, .headless = true}};
    Ref<puck::Scene> scene_ = app_.start();
    puck::Rng rng_{2};
    std::vector<puck::Texture> textures_;
    std::vector<Ref<Sprite>> sprites_;
    puck::Image frame_;
    std::size_t replaced_ = 0;
    bool is_first_step_ = true;
};

template <auto make>
Entry sprite_peer(const char* name, int count, Evidence evidence, double tolerance) {
    return {name, [=] { return make(count, evidence); }, "Puck", tolerance};
}

}  // namespace

Workload sprites_workload() {
    constexpr int count = 100'000;
    const auto puck_entry = [](const char* name, Layout layout) {
        return Entry{name, maker<PuckSprites>(layout, count, Evidence::state)};
    };
    return {
        .name = "sprites",
        .description = "CPU time of a tick and a frame, for 100,000 sprites that move and turn",
        .steps_per_turn = 15,
        .work_names = {"drawn", "mean_x", "mean_angle"},
        .entries = {puck_entry("Puck", Layout::flat),
                    {"Puck, in on_update", maker<PuckSprites>(Layout::updated, count, Evidence::state), "Puck"},
                    puck_entry("Puck, families of 10", Layout::families),
                    puck_entry("Puck, oldest 1,000 replaced", Layout::churn),
                    puck_entry("Puck, any 1,000 replaced", Layout::random_churn),
                    puck_entry("Puck, still and off screen", Layout::still),
                    sprite_peer<sdl_sprites>("SDL2 RenderCopyExF", count, Evidence::state, 0.001),
                    sprite_peer<sfml_sprites>("SFML sf::Sprite", count, Evidence::state, 0.001),
                    sprite_peer<sfml_vertex_array>("SFML vertex array", count, Evidence::state, 0.001)},
        .targets = {{"Puck", {"SDL2 RenderCopyExF"}, 1.0 / 4},
                    {"Puck", {"SFML vertex array"}, 1 / 1.5},
                    {"Puck, in on_update", {"SFML vertex array"}, 1},
                    {"Puck, families of 10", {"Puck"}, 2},
                    {"Puck, oldest 1,000 replaced", {"Puck"}, 2},
                    {"Puck, any 1,000 replaced", {"Puck"}, 2},
                    {"Puck, still and off screen", {"Puck"}, 0.1}},
    };
}

Workload raster_workload() {
    constexpr int count = 10'000;
    return {
        .name = "raster",
        .description = "a whole 1280x720 frame of 10,000 sprites, drawn by the driver and read back",
        .driver = Driver::real,
        .steps_per_turn = 4,
        .work_names = {"mean_brightness"},
        .entries = {{"Puck", maker<PuckSprites>(Layout::flat, count, Evidence::picture)},
                    sprite_peer<sdl_sprites>("SDL2 RenderCopyExF", count, Evidence::picture, 0.02),
                    sprite_peer<sfml_vertex_array>("SFML vertex array", count, Evidence::picture, 0.02)},
        .targets = {{"Puck", {"SDL2 RenderCopyExF", "SFML vertex array"}, 1}},
    };
}

}  // namespace bench
