// The same sprites through one camera, and through two that share the screen.

#include "sprite_field.hpp"
#include "workloads.hpp"

#include <puck/puck.hpp>

#include <numbers>
#include <utility>

namespace bench {
namespace {

class PuckViews final : public Contender {
public:
    PuckViews(bool is_split, int count) {
        const puck::Texture texture{sprite_image(puck::colors::white)};
        for (const Mover& mover : make_movers(count)) {
            const puck::Ref<puck::Sprite> sprite = scene_->add<puck::Sprite>(texture);
            sprite->set_position(mover.position);
            sprite->set_velocity(mover.velocity);
            const puck::Seconds turn_time{2 * std::numbers::pi_v<float> / mover.radians_per_second};
            sprite->run(puck::act::forever(puck::act::rotate_by(puck::Angle::from_degrees(360), turn_time)));
        }
        if (!is_split) return;
        // Each shows the other's side, so that together they show what one does.
        scene_->camera().set_viewport(puck::Rect{{0, 0}, {0.5, 1}});
        scene_->camera().teleport({frame_width * 0.75, frame_height / 2});
        scene_->add<puck::Camera>(puck::Rect{{0.5, 0}, {1, 1}})->teleport({frame_width * 0.25, frame_height / 2});
    }

    // Half a tick ahead, so that each frame lies between two ticks and is interpolated, as in a game.
    void step() override { app_.frame(puck::Seconds{tick_seconds} * (std::exchange(is_first_step_, false) ? 1.5 : 1)); }

    std::vector<double> work() override { return {static_cast<double>(app_.stats().quads)}; }

private:
    puck::App app_{{.size = {frame_width, frame_height}, .headless = true}};
    puck::Ref<puck::Scene> scene_ = app_.start<puck::Scene>();
    bool is_first_step_ = true;
};

}  // namespace

Workload views_workload() {
    constexpr int count = 100'000;
    return {
        .name = "views",
        .description = "CPU time of a tick and a frame, for 100,000 moving sprites on a whole and on a split screen",
        .steps_per_turn = 15,
        .work_names = {"drawn"},
        // Those on the seam are drawn twice.
        .entries = {{"One whole", maker<PuckViews>(false, count)},
                    {"Two halves", maker<PuckViews>(true, count), "One whole", 0.05}},
        .targets = {{"Two halves", {"One whole"}, 1.3}},
    };
}

}  // namespace bench
