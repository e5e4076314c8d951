// How run_game() comes by the inspector.

#include "core/format.hpp"
#include "inspector/workbench.hpp"

namespace puck::inspector {
namespace {

detail::Launch prepare_launch(AppOptions& options, const app::CommandLine& line) {
    if (!line.resume.empty() && !options.replay.empty()) fail("--resume and --replay cannot both be given");
    if (line.seek && options.replay.empty()) fail("--seek needs a recording: give --replay FILE too");
    if (!line.resume.empty()) options.replay = line.resume;
    detail::Launch launch{.keeps_history = !options.headless, .is_resumed = !line.resume.empty()};
    if (options.headless) {
        if (line.seek) options.max_ticks = line.seek;
    } else if (const std::optional<Place> place = read_place(line.place)) {
        launch.window_position = place->position;
        options.window_size = place->size;
    }
    return launch;
}

void attach_workbench(App& app, const app::CommandLine& line, const std::function<void(App&)>& start) {
    detail::RunLoop::state(app).inspector = std::make_unique<Workbench>(app, line, start);
}

}  // namespace

// cmake/with_inspector.cpp calls it, before main().
bool link_module() noexcept {
    static constexpr app::InspectorModule module{prepare_launch, attach_workbench};
    app::inspector_module = &module;
    return true;
}

}  // namespace puck::inspector
