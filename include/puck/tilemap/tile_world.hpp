#pragma once

#include <puck/tilemap/tile_map.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
class WorldPart;
}

/// What is known of a level without loading it.
struct WorldLevel {
    /// LDtk's identifier, or the name of a Tiled map's file without its extension. The second and later uses of one
    /// file end in "#2" and so on.
    std::string name{};
    /// In the world's space.
    Rect area{};
    /// LDtk's world layer, and the level's fields.
    int depth = 0;
    Properties properties{};
};

struct TileWorldOptions {
    /// Of an LDtk project with several worlds; the first if it is empty.
    std::string world{};
    /// Levels within this many points of the view are loaded. They are read ahead, and kept, to twice as far.
    float margin = 256;
};

/// An LDtk project or a Tiled world, whose levels are loaded and dropped around the camera. Each is a TileMap that has
/// the level's name, and they all share this node's space: the editor's, with y up.
///
///     auto world = add<TileWorld>("caves");
///     world->set_collision({{.class_name = "rock", .category = solid}});
///     world->on_load([](TileMap& level) {
///         for (const MapObject& spot : level.objects("Bat")) level.add<Bat>()->set_position(spot.center());
///     });
///
/// The tick in which a level comes or goes depends only on the state of the game, so a run replays.
class TileWorld : public Node {
public:
    /// From an ".ldtk" or ".world" file: an asset's name, whose extension may be left out, or an absolute path. Throws
    /// FileError. A level that proves damaged throws it later, from load() or from the tick.
    explicit TileWorld(std::string_view name, const TileWorldOptions& options = {});

    std::string file() const;
    /// Reads the files again, and drops and loads each loaded level. An edited cell keeps its tile, unless the file has
    /// changed it too. If a file is damaged it throws, and nothing has changed.
    void reload();

    // The levels, loaded or not. A name may also be an LDtk iid; these throw Error for one that the world has not.

    /// In the file's order.
    std::vector<WorldLevel> levels() const;
    WorldLevel level(std::string_view name) const;
    /// The first, of the present depth, that holds a point.
    std::optional<WorldLevel> level_at(Vec2 point) const;
    /// Those of its depth that touch it, if only at a corner, and those that overlap it one depth above or below.
    std::vector<WorldLevel> neighbors(std::string_view name) const;
    /// The box around all the levels, as a camera's limits need it.
    Rect area() const;

    /// Only the levels of this depth are kept loaded. It starts as that of the first.
    int depth() const;
    void set_depth(int depth);

    // The loaded levels.

    /// Loads a level at once, unless it is loaded. It is dropped like any other, if the tick ends with it far away.
    Ref<TileMap> load(std::string_view name);
    /// False if it is not loaded.
    Ref<TileMap> map(std::string_view name) const;
    Ref<TileMap> map_at(Vec2 point) const;
    std::vector<Ref<TileMap>> maps() const;

    /// Calls `callback`, in place of any before, each time that a level has been loaded. What it adds to the level goes
    /// when the level does. Tiles that are changed after it are changed again whenever the level comes back.
    void on_load(std::function<void(TileMap&)> callback);
    /// Likewise, just before a level is dropped.
    void on_drop(std::function<void(TileMap&)> callback);
    /// TileMap::set_collision for each level, now and as it is loaded.
    void set_collision(const std::vector<TileRule>& rules);

    /// A y-sorted node of the world's own, for what must outlast the levels. Its children are drawn with the levels'
    /// layers of that name: among the children and tiles of those that are y-sorted, and over the others. Until a
    /// level that has such a layer has been loaded, they lie over all layers.
    Ref<Node> layer(std::string_view name);
    /// The same node. The layer of that name is also y-sorted in each level, now and as it is loaded.
    Ref<Node> sorted_layer(std::string_view name);

    /// Keeps the levels around a node loaded, wherever the camera is, and never drops the node with one. With the name
    /// of a layer, the node is also kept as a child of that layer in whichever level it is in.
    void track(Node& node, std::string layer = {});
    /// Harmless for a node that is not tracked.
    void stop_tracking(const Node& node);

    /// Looks after the tracked nodes, before any other node is updated. An override must call it.
    void on_update(Seconds dt) override;

private:
    friend struct detail::MapAccess;

    detail::WorldPart* world_;
};

}  // namespace puck
