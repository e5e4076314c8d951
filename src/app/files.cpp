// What an App does about its assets between ticks: preloading and watching.

#include "app/state.hpp"
#include "assets/access.hpp"
#include "assets/library.hpp"
#include "gfx/texture_source.hpp"
#include "input/access.hpp"
#include "nodes/label.hpp"
#include "platform/paths.hpp"
#include "platform/system.hpp"
#include "tree/stage.hpp"

#include <puck/scene/label.hpp>
#include <puck/scene/sprite.hpp>

#include <algorithm>

namespace puck {
namespace {

using detail::AssetsAccess;

// A change shows after one or two of these, since the file must first stay the same for one.
constexpr Seconds watch_interval = 200ms;

/// A sprite keeps its size and its quad, and a label its layout, and a new picture or font may need others.
void refit_nodes(detail::Stage& stage) {
    stage.nodes.for_subtree(detail::root_slot, [&](detail::Slot slot) {
        stage.nodes.redraw(slot);
        auto* sprite = dynamic_cast<Sprite*>(&stage.node(slot));
        if (sprite != nullptr && gfx::revision_of(sprite->texture()) != 0) sprite->set_texture(sprite->texture());
        if (const auto* label = dynamic_cast<const Label*>(&stage.node(slot))) detail::follow_font_reloads(*label);
    });
}

}  // namespace

// How fast the disk is must not decide what a game does, unless a recording can keep it. So progress is an input.
void App::State::queue_load_progress() {
    const assets::Preloader& preloader = AssetsAccess::library(assets).preloader;
    if (preloader.pending() == 0) return;
    const int count = options.headless ? 1 : preloader.ready();
    if (count > 0) detail::InputAccess::queue(game->input, input::LoadProgress{count});
}

void App::State::tend_files() {
    AssetsAccess::library(assets).preloader.run_slice();
    if (!options.watch || replays.is_playing()) return;
    const Seconds now = platform::monotonic_time();
    if (now < next_watch_time) return;
    next_watch_time = now + watch_interval;
    reload_files(/*only_settled=*/true);
}

int App::State::reload_files(bool only_settled) {
    const int count = AssetsAccess::watcher(assets).poll(only_settled);
    if (count == 0) return 0;
    for (const std::unique_ptr<detail::Stage>& stage : game->stack.stages()) {
        refit_nodes(*stage);
    }
    mixer.follow_reloads();
    has_reloaded = true;
    follow_tuning_file();
    const assets::Library& library = AssetsAccess::library(assets);
    for (const std::string& path : library.watcher.reloaded_files()) {
        if (path != tuning_file.path) edit(input::AssetReload{library.name_of_file(path)});
    }
    return count;
}

void App::State::watch_tuning() {
    // In the first folder that has one, or else in the first that is there.
    const std::vector<std::string> folders = assets.folders();
    const auto file_in = [](const std::string& folder) {
        return platform::join_path(folder, assets::tuning_file_name);
    };
    auto folder = std::ranges::find_if(folders, platform::is_file, file_in);
    if (folder == folders.end()) folder = std::ranges::find_if(folders, platform::is_folder);
    tuning_file.path = file_in(folder != folders.end() ? *folder : folders.front());

    tuning_file.watch = AssetsAccess::watcher(assets).watch({tuning_file.path}, [this] {
        read_tuning_file();
        return std::vector{tuning_file.path};
    });
    read_tuning_file();
}

void App::State::read_tuning_file() {
    std::string text = platform::is_file(tuning_file.path) ? platform::read_file(tuning_file.path) : "";
    if (text == tuning_file.stored) return;
    if (game) assets::Tuning{game->tuning}.set_text(text);
    tuning_file.text = tuning_file.stored = std::move(text);
}

void App::State::follow_tuning_file() {
    if (game->tuning.text() != tuning_file.text && !replays.is_playing()) edit(input::TuningChange{tuning_file.text});
}

int App::reload_changed() {
    State& state = *state_;
    int count = 0;
    state.enter("App::reload_changed", [&] { count = state.reload_files(/*only_settled=*/false); });
    return count;
}

}  // namespace puck
