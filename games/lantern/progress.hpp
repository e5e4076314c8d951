#pragma once

#include "lantern/common.hpp"

#include <array>
#include <map>
#include <set>

namespace lantern {

enum class Chapter { dusk, search, siege, duel, dawn };

/// A hero, foe or pickup, as it is saved.
struct Figure {
    std::string kind{};
    Vec2 place{};
    int health = 0;

    void fields(auto& field) {
        field("kind", kind);
        field("place", place);
        field("health", health);
    }
};

struct Stack {
    std::string item{};
    int count = 0;

    void fields(auto& field) {
        field("item", item);
        field("count", count);
    }
};

/// All that a save holds. Two players share it.
struct Progress {
    static constexpr int all_beacons = 3;
    /// The first slots of the bag hold the charms that are worn.
    static constexpr std::size_t worn_slots = 2;

    Chapter chapter = Chapter::dusk;
    int beacons = 0;
    /// Of the next beacon, from 0 to 1.
    float charge = 0;
    int level = 1;
    int embers = 0;
    std::map<std::string, int> ranks{};
    std::array<Stack, worn_slots + 12> bag{};
    std::set<std::string> opened_chests{};
    /// The conversations so far.
    std::vector<std::string> journal{};
    int queen_wounds = 0;
    int kills = 0;
    int falls = 0;
    Seconds time{};

    // These are up to date only in a save.
    std::vector<Figure> heroes{};
    std::vector<Figure> foes{};
    std::vector<Figure> pickups{};
    Rng rng{0};

    int embers_for_level() const { return 4 + level * level; }
    int rank(const std::string& upgrade) const;
    bool has_heard(const std::string& conversation) const;
    bool wears(const std::string& charm) const;
    int count(const std::string& item) const;
    /// A charm is worn at once if there is room. The bag has a slot for every kind of item.
    void give(const std::string& item, int amount = 1);
    /// False if there is none.
    bool take(const std::string& item);

    // What upgrades and charms add up to.
    int max_health() const { return 5 + rank("heart") + (wears("acorn") ? 2 : 0); }
    int damage() const { return (10 + 4 * rank("heat")) * (wears("fang") ? 13 : 10) / 10; }
    float reach() const { return static_cast<float>(36 + 5 * rank("reach") + (wears("lens") ? 8 : 0)); }
    float walking_speed() const { return static_cast<float>(78 + 7 * rank("boots") + (wears("feather") ? 14 : 0)); }
    float pull() const { return static_cast<float>(40 + 6 * rank("boots") + (wears("bell") ? 50 : 0)); }
    Seconds swing_time() const { return 480ms - 50ms * rank("haste"); }

    void fields(auto& field) {
        field("chapter", chapter);
        field("beacons", beacons);
        field("charge", charge);
        field("level", level);
        field("embers", embers);
        field("ranks", ranks);
        field("bag", bag);
        field("opened_chests", opened_chests);
        field("journal", journal);
        field("kills", kills);
        field("falls", falls);
        field("time", time);
        field("heroes", heroes);
        field("foes", foes);
        field("pickups", pickups);
        field("queen_wounds", queen_wounds);
        field("rng", rng);
    }
};

}  // namespace lantern
