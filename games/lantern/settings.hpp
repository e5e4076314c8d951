#pragma once

#include "lantern/common.hpp"

namespace lantern {

struct Settings {
    float music = 0.9f;
    float effects = 0.8f;
    bool is_full_screen = false;
    bool has_vsync = true;
    bool shakes = true;
    bool shows_damage = true;
    bool has_two_players = false;
    /// Empty until the player has chosen.
    std::string language{};
    std::string bindings{};

    void fields(auto& field) {
        field("music", music);
        field("effects", effects);
        field("full_screen", is_full_screen);
        field("vsync", has_vsync);
        field("shakes", shakes);
        field("shows_damage", shows_damage);
        field("two_players", has_two_players);
        field("language", language);
        field("bindings", bindings);
    }
};

Settings settings_of(const Node& node);
/// Sets up the App's controls, language, sound and window as the store has them. Only the first call does anything.
void restore_settings(const Node& node);

/// A widget's callback that keeps its value.
template <class Value>
auto saving(const Node& node, Value Settings::* setting) {
    return [&store = node.store(), setting](const Value& value) {
        Settings settings = store.get("settings", Settings{});
        settings.*setting = value;
        store.set("settings", settings);
    };
}

}  // namespace lantern
