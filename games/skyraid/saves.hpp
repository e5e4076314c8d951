#pragma once

#include "skyraid/common.hpp"

#include <optional>
#include <string>
#include <vector>

namespace skyraid {

struct Settings {
    /// From 0 to 1.
    float music = 0.7f;
    float effects = 0.8f;
    bool shake = true;
};

Settings load_settings(const Store& store);
void save_settings(Store& store, const Settings& settings);
void set_volumes(Audio& audio, const Settings& settings);

struct HighScore {
    std::string pilot;
    int points = 0;
};

constexpr std::size_t high_score_count = 5;

/// Best first.
std::vector<HighScore> load_high_scores(const Store& store);
/// Enters a score under the last pilot's name, and returns its place from 0; none if it is too low.
std::optional<std::size_t> enter_high_score(Store& store, int points);
/// Names the pilot at a place, and of the scores to come.
void name_pilot(Store& store, std::size_t place, const std::string& pilot);

}  // namespace skyraid
