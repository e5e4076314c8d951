#pragma once

#include "tilemap/worlds/level_edits.hpp"
#include "tilemap/worlds/level_reader.hpp"
#include "tilemap/worlds/world_layers.hpp"
#include "tree/part.hpp"
#include "tree/shared_callback.hpp"

#include <puck/tilemap/tile_world.hpp>

namespace puck::detail {

/// The private side of a TileWorld: it decides, from the game's state alone, in which tick each level comes and goes.
/// The background only makes those ticks short. A game's callbacks may do anything, also remove or reload the world.
class WorldPart final : public Part {
public:
    struct Room {
        formats::Level source{};
        Rect area{};
        /// The area, and any tiles that have been seen outside it.
        Rect reach{};
        /// The parent of its map, which keeps the maps in one order whichever came first.
        Ref<Node> seat{};

        Ref<TileMap> map{};
        tilemap::LevelLayers layers{};
        tilemap::LevelEdits edits{};
        /// While `on_load` runs for it.
        bool is_being_set_up = false;

        std::shared_ptr<tilemap::LevelReader::Reading> reading{};
        int ticks_of_reading = 0;
        assets::Watch watch{};
    };

    struct Tracked {
        Ref<Node> node;
        std::string layer;
    };

    /// Throws FileError.
    WorldPart(TileWorld& node, std::string path, TileWorldOptions options);

    const std::string& path() const { return path_; }
    const std::vector<Room>& rooms() const { return rooms_; }
    const std::shared_ptr<WorldMaps>& maps() const { return maps_; }
    /// Throws Error, starting with `caller`.
    std::size_t index_of(std::string_view name, const char* caller) const;
    /// Of the present depth; null if there is none.
    const Room* room_at(Vec2 point) const;

    Ref<TileMap> load(std::size_t index);
    /// The other levels of its depth that are loaded and meet an area, with their own. `loads` loads all that do.
    /// None for a level that is being set up, which must come out the same whatever is loaded.
    std::vector<std::pair<std::shared_ptr<MapData>, Rect>> levels_around(const MapData& level, Rect area, bool loads);
    void reload();
    /// The world's own node in the layers of a name. `sorts_levels` has those y-sorted from now on.
    Ref<Node> layer(std::string_view name, bool sorts_levels);
    /// Gives the tracked nodes, and the one that the camera follows, their levels and their layers.
    void attend_to_nodes();

    void step(Seconds dt) override;
    void draw(Canvas& canvas) override;
    void hash(Hasher& hasher) const override;
    void describe(Inspection& show) const override;

    int depth = 0;
    std::vector<TileRule> rules;
    std::vector<Tracked> tracked;
    SharedCallback<std::reference_wrapper<TileMap>> on_load;
    SharedCallback<std::reference_wrapper<TileMap>> on_drop;

private:
    /// What the files say of the world, with nothing changed yet.
    struct Plan {
        std::vector<Room> rooms;
        tilemap::Grid grid;
        std::vector<std::string> files;
    };

    struct OwnLayer {
        std::string name;
        Ref<Node> node{};
        bool sorts_levels = false;
        float given_z = 0;
    };

    Plan read_plan() const;
    void adopt(Plan plan);
    assets::Watch watch(const std::vector<std::string>& files);

    /// In the world's space: where those nodes are and, if asked for, the view.
    std::vector<Rect> places_of_interest(bool with_view) const;
    /// Along the axis on which it is further; infinite for a level of another depth.
    float gap_to(const Room& room, const std::vector<Rect>& places) const;
    void load_needed(const std::vector<Rect>& places);
    void stream(const std::vector<Rect>& places);
    void keep_in_layer(const Tracked& one) const;

    Ref<TileMap> build(std::size_t index, formats::tiled::Map file);
    void drop(std::size_t index);
    void list_maps();
    void stack_own_layers();

    TileWorld* node_;
    std::string path_;
    TileWorldOptions options_;
    std::vector<Room> rooms_;
    std::shared_ptr<WorldMaps> maps_ = std::make_shared<WorldMaps>();
    /// The names of all the layers that have been seen, from back to front.
    std::vector<std::string> layer_order_;
    std::vector<OwnLayer> own_layers_;
    /// Rises with each reload, after which the indices of the rooms mean something else.
    int generation_ = 0;
    bool has_dropped_ = false;
    assets::Watch watch_;
    tilemap::LevelReader reader_;
};

}  // namespace puck::detail
