#pragma once

#include "lantern/controls.hpp"
#include "lantern/feedback.hpp"
#include "lantern/hero.hpp"
#include "lantern/horde.hpp"
#include "lantern/hud.hpp"
#include "lantern/settings.hpp"
#include "lantern/story.hpp"
#include "lantern/valley.hpp"
#include "lantern/views.hpp"

namespace lantern {

/// The game itself, from dusk to dawn. Its parts reach each other through it.
class Adventure : public Scene {
public:
    explicit Adventure(Progress saved = {});

    void on_update(Seconds dt) override;
    void on_suspend() override;
    void on_resume() override;
    void on_stop() override;

    Valley& valley() const { return *valley_; }
    Feedback& feedback() const { return *feedback_; }
    Horde& horde() const { return *horde_; }
    Views& views() const { return *views_; }
    Story& story() const { return *story_; }
    const Settings& settings() const { return settings_; }

    bool is_solo() const { return !settings_.has_two_players; }
    Hero& hero(int player) const { return *heroes_.at(static_cast<std::size_t>(player)); }
    /// The heroes who are being played.
    std::vector<Ref<Hero>> party() const { return {heroes_.begin(), heroes_.end() - (is_solo() ? 1 : 0)}; }
    Hero& nearest_hero(Vec2 place) const;
    Hero& weakest_hero() const;
    /// The map that Wren is in.
    const std::string& region() const { return region_; }
    /// The next to be lit, or the last.
    Beacon& beacon() const;
    /// Where the story goes on.
    Vec2 goal() const;

    void give(const std::string& item);
    void upgrade(const std::string& id);
    void heal_party();
    void refit();
    void save();

    Progress progress;

private:
    void restore_figures();
    void seat_players();
    void follow_story();
    void wake_at_last_fire();
    void play_fitting_music();

    Settings settings_;
    Ref<Valley> valley_;
    Ref<Feedback> feedback_;
    std::array<Ref<Hero>, 2> heroes_;
    Ref<Horde> horde_;
    Ref<Views> views_;
    Ref<Hud> hud_;
    Ref<Story> story_;
    Ref<Node> goal_mark_;
    std::string region_;
    std::string music_;
};

}  // namespace lantern
