// Puck's particles, against a hand-written loop that only moves and turns as many quads.

#include "sprite_field.hpp"
#include "workloads.hpp"

#include <puck/puck.hpp>

namespace bench {
namespace {

constexpr int particle_count = 100'000;

/// They are born and die all the time, and each falls, turns, grows, changes colour and fades. None leaves the view.
puck::EmitterOptions busy_particles() {
    using namespace puck::literals;
    return {.rate = particle_count / 2.0f,
            .lifetime = {2s, 1s},
            .prewarm = 3s,
            .area = puck::EmissionArea::rect(puck::Rect{{}, {frame_width, frame_height}}.expanded(-150)),
            .speed = {20, 10},
            .acceleration = {0, -10},
            .stay_behind = true,
            .texture = puck::Texture{sprite_image(puck::colors::white)},
            .scale = {{1, 0.3}, {1.5, 0.3}},
            .rotation = {.start = {0_deg, 180_deg}, .per_second = {0_deg, 180_deg}},
            .color = {puck::colors::yellow, puck::colors::red},
            .alpha = {.keyframes = {{0, 0}, {0.2f, 1}, {1, 0}}}};
}

class PuckParticles final : public Contender {
public:
    PuckParticles() {
        app_.start()->add<puck::Emitter>(busy_particles());
        // Half a tick ahead, so that each frame lies between two ticks and is interpolated, as in a game.
        app_.frame(puck::Seconds{tick_seconds} * 1.5);
    }

    void step() override { app_.frame(puck::Seconds{tick_seconds}); }
    std::vector<double> work() override { return {static_cast<double>(app_.stats().quads)}; }

private:
    puck::App app_{{.size = {frame_width, frame_height}, .headless = true}};
};

class SfmlQuads final : public Contender {
public:
    void step() override { quads_->step(); }
    std::vector<double> work() override { return {quads_->work().front()}; }

private:
    std::unique_ptr<Contender> quads_ = sfml_vertex_array(particle_count, Evidence::state);
};

}  // namespace

Workload particles_workload() {
    return {
        .name = "particles",
        .description = "CPU time of a tick and a frame, for 100,000 live particles",
        .steps_per_turn = 40,
        .work_names = {"drawn"},
        .entries = {{"Puck", maker<PuckParticles>()}, {"SFML vertex array", maker<SfmlQuads>(), "Puck", 0.01}},
        .targets = {{"Puck", {"SFML vertex array"}, 1}},
    };
}

}  // namespace bench
