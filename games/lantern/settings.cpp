#include "lantern/settings.hpp"

#include "lantern/controls.hpp"

namespace lantern {

Settings settings_of(const Node& node) {
    return node.store().get("settings", Settings{});
}

void restore_settings(const Node& node) {
    if (node.input().has_control("swing")) return;
    const Settings settings = settings_of(node);
    bind_controls(node.input());
    if (!settings.bindings.empty()) node.input().set_bindings_text(settings.bindings);
    node.languages().load();
    if (!settings.language.empty()) node.languages().set_current(settings.language);
    node.audio().set_volume(AudioBus::music, settings.music);
    node.audio().set_volume(AudioBus::effects, settings.effects);
    if (settings.is_full_screen) node.window().set_full_screen(true);
    node.window().set_vsync(settings.has_vsync);
}

}  // namespace lantern
