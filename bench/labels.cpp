// Damage numbers among sprites, with and without an outline.

#include "sprite_field.hpp"
#include "workloads.hpp"

#include <puck/puck.hpp>

namespace bench {
namespace {

class PuckLabels final : public Contender {
public:
    PuckLabels(float outline, int count) {
        const puck::Texture texture{sprite_image(puck::colors::white)};
        for (int number = 0; const Mover& mover : make_movers(count)) {
            scene_->add<puck::Sprite>(texture)->set_position(mover.position);
            const puck::LabelStyle style{.font_size = 16, .outline = {outline, puck::colors::black}};
            const puck::Ref<puck::Label> label = scene_->add<puck::Label>(std::to_string(++number * 37), style);
            label->set_position(mover.position);
            const puck::Seconds time{0.5 + number * 0.01};
            label->run(
                puck::act::forever(puck::act::sequence(puck::act::fade_to(0.1f, time), puck::act::fade_in(time))));
        }
    }

    void step() override { app_.frame(puck::Seconds{tick_seconds}); }

    std::vector<double> work() override { return {static_cast<double>(app_.stats().draw_calls)}; }

private:
    puck::App app_{{.size = {frame_width, frame_height}, .headless = true}};
    puck::Ref<puck::Scene> scene_ = app_.start<puck::Scene>();
};

}  // namespace

Workload labels_workload() {
    constexpr int count = 200;
    return {
        .name = "labels",
        .description = "CPU time of a tick and a frame, for 200 numbers that fade among as many sprites",
        .steps_per_turn = 100,
        .work_names = {"draw calls"},
        .entries = {{"Plain", maker<PuckLabels>(0.0f, count)}, {"Outlined", maker<PuckLabels>(2.0f, count), "Plain"}},
        .targets = {},
    };
}

}  // namespace bench
