#include "skyraid/saves.hpp"

#include <algorithm>

namespace skyraid {
namespace {

constexpr const char* unnamed_pilot = "Pilot";

void save_high_scores(Store& store, const std::vector<HighScore>& scores) {
    std::vector<std::string> pilots;
    std::vector<int> points;
    for (const HighScore& score : scores) {
        pilots.push_back(score.pilot);
        points.push_back(score.points);
    }
    store.set("high_score_pilots", pilots);
    store.set("high_scores", points);
}

}  // namespace

Settings load_settings(const Store& store) {
    const Settings usual;
    return {.music = std::clamp(store.get("music", usual.music), 0.0f, 1.0f),
            .effects = std::clamp(store.get("effects", usual.effects), 0.0f, 1.0f),
            .shake = store.get("shake", usual.shake)};
}

void save_settings(Store& store, const Settings& settings) {
    store.set("music", settings.music);
    store.set("effects", settings.effects);
    store.set("shake", settings.shake);
}

void set_volumes(Audio& audio, const Settings& settings) {
    audio.set_volume(AudioBus::music, settings.music);
    audio.set_volume(AudioBus::effects, settings.effects);
}

std::vector<HighScore> load_high_scores(const Store& store) {
    const auto pilots = store.get("high_score_pilots", std::vector<std::string>{});
    const auto points = store.get("high_scores", std::vector<int>{});
    std::vector<HighScore> scores;
    for (std::size_t place = 0; place < std::min(points.size(), high_score_count); ++place) {
        scores.push_back({place < pilots.size() ? pilots[place] : unnamed_pilot, points[place]});
    }
    return scores;
}

std::optional<std::size_t> enter_high_score(Store& store, int points) {
    std::vector<HighScore> scores = load_high_scores(store);
    const auto beaten =
        std::ranges::find_if(scores, [points](const HighScore& score) { return score.points < points; });
    const auto place = static_cast<std::size_t>(beaten - scores.begin());
    if (points == 0 || place == high_score_count) return std::nullopt;
    scores.insert(beaten, {store.get("pilot", unnamed_pilot), points});
    scores.resize(std::min(scores.size(), high_score_count));
    save_high_scores(store, scores);
    return place;
}

void name_pilot(Store& store, std::size_t place, const std::string& pilot) {
    std::vector<HighScore> scores = load_high_scores(store);
    scores.at(place).pilot = pilot.empty() ? unnamed_pilot : pilot;
    store.set("pilot", scores[place].pilot);
    save_high_scores(store, scores);
}

}  // namespace skyraid
