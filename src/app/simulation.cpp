#include "app/simulation.hpp"

#include "assets/access.hpp"
#include "assets/library.hpp"
#include "audio/mixer.hpp"
#include "core/hash.hpp"

namespace puck::app {

Simulation::Simulation(const AppOptions& options, const detail::Resources& resources, Vec2 window_size)
    : languages{*resources.assets, options.language}, services{resources} {
    detail::InputAccess::set_prefers_touch(input, options.touch_first);
    services.input = &input;
    services.languages = &languages;
    services.rng = Rng{*options.seed};
    services.effects_rng = Rng{scrambled(~*options.seed)};
    services.tick_duration = Seconds{1.0 / options.tick_rate};
    services.can_quit = options.can_quit;
    services.scene_size = options.size;
    services.scale_mode = options.scale_mode;
    services.window_size = window_size;
    services.window.full_screen = options.full_screen;
    services.window.title = options.title;
}

void Simulation::tick(std::span<const input::Event> events, detail::PhaseTimes* times) {
    assets::Library& library = detail::AssetsAccess::library(*services.assets);
    for (const input::Event& event : events) {
        if (const auto* loads = std::get_if<input::LoadProgress>(&event)) {
            library.preloader.deliver(loads->count);
        } else if (const auto* stall = std::get_if<input::Stall>(&event)) {
            services.mixer->catch_up(Seconds{stall->lost_seconds}, Seconds{stall->seconds_in_ticks});
        }
    }
    stack.tick(events, times);
    if (std::exchange(library.has_scene_ended, false)) library.release(/*also_awaited=*/false);
    services.mixer->advance(services.tick_duration);
}

}  // namespace puck::app
