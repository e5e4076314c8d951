#include "app/simulation.hpp"

#include "assets/access.hpp"
#include "assets/library.hpp"
#include "audio/mixer.hpp"
#include "core/format.hpp"
#include "core/hash.hpp"
#include "director/node_facts.hpp"

namespace puck::app {

Simulation::Simulation(const AppOptions& options, const detail::Resources& resources, Vec2 window_size,
                       assets::Tuning first_tuning)
    : tuning{std::move(first_tuning)}, languages{*resources.assets, options.language}, services{resources} {
    detail::InputAccess::set_prefers_touch(input, options.touch_first);
    services.input = &input;
    services.languages = &languages;
    services.tuning = &tuning;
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
    if (library.releases_with_scenes && std::exchange(library.has_scene_ended, false))
        library.release(/*also_awaited=*/false);
    services.mixer->advance(services.tick_duration);
}

void Simulation::edit(const input::Event& change) {
    if (const auto* node_edit = std::get_if<input::NodeEdit>(&change)) {
        try {
            detail::apply_edit(stack, *node_edit);
        } catch (const Error& error) {
            warn("the edit of {} was refused: {}", node_edit->field, error.what());
        }
        return;
    }
    const auto* tuned = std::get_if<input::TuningChange>(&change);
    try {
        if (tuned != nullptr) tuning.set_text(tuned->text);
    } catch (const FileError&) {
        if (!tuning.spare_text) throw;
        tuning.set_text(*tuning.spare_text);
    }
    const std::string_view file =
        tuned != nullptr ? assets::tuning_file_name : std::get<input::AssetReload>(change).file;
    for (const std::unique_ptr<detail::Stage>& stage : stack.stages()) {
        stage->scene().on_reload(file);
    }
}

}  // namespace puck::app
