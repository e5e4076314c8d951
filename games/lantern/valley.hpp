#pragma once

#include "lantern/beacon.hpp"
#include "lantern/progress.hpp"

#include <map>

namespace lantern {

constexpr Color dusk_sky = Color::from_hex(0xB894B4);
constexpr Color night_sky = Color::from_hex(0x44569C);
constexpr Color dawn_sky = Color::from_hex(0xE4DCD4);

/// The six maps, the light that falls on them, and the fixtures that their "spots" layers ask for.
class Valley : public Node {
public:
    explicit Valley(Adventure& game);

    const TileWorld& world() const { return *world_; }
    Rect area() const { return world_->area(); }
    /// Its children are sorted among the trees and houses.
    Node& actors() const { return *actors_; }
    /// Where a named spot is.
    Vec2 spot(const std::string& name) const { return spots_.at(name); }
    Beacon& beacon(int number) const { return *beacons_.at(number); }
    std::string region_at(Vec2 place) const;
    /// The houses and fences of the village.
    const ObstacleGraph& obstacles() const { return obstacles_; }

    Action turn_sky(Color from, Color to, Seconds duration) const;
    void set_great_lantern_lit(bool is_lit);
    /// Opens the ways that the lit beacons have freed.
    void burn_thorns();

private:
    void furnish(const MapObject& spot);
    void add_lamp(const MapObject& spot);
    void add_chest(const MapObject& spot);
    void add_thorns(const MapObject& spot);
    Ref<Sprite> add_prop(const std::string& name, Vec2 place);

    Adventure& game_;
    Ref<TileWorld> world_;
    Ref<Node> actors_;
    Ref<AmbientLight> sky_;
    Ref<Sprite> great_lantern_;
    ObstacleGraph obstacles_{6};
    std::map<std::string, Vec2> spots_;
    std::map<int, Ref<Beacon>> beacons_;
};

Phrase name_of_region(const std::string& region);

}  // namespace lantern
