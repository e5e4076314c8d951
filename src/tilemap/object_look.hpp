#pragma once

#include "tilemap/map_data.hpp"
#include "tilemap/text_bars.hpp"

#include <puck/scene/label.hpp>
#include <puck/scene/sprite.hpp>

namespace puck::tilemap {

/// What the objects of a layer take from it and from their map.
struct ObjectStyle {
    Color tint{};
    Filter filter{};
    BlendMode blend_mode{};

    friend bool operator==(const ObjectStyle&, const ObjectStyle&) = default;
};

/// All that a map says of the node that shows an object.
struct ObjectLook {
    enum class Kind { sprite, label, patchwork };

    std::string name{};
    Vec2 position{};
    Angle rotation{};
    float opacity = 1;
    bool hidden = false;
    ObjectStyle style{};

    /// Of a Sprite; none for a Label.
    Gid gid{};
    Texture texture{};
    Vec2 size{};
    Vec2 anchor{};
    bool flipped_x = false;
    bool flipped_y = false;
    /// With these it is a plain Node that repeats the texture: see tiled::Object.
    std::optional<std::array<int, 4>> borders{};

    std::string text{};
    /// With the text's own colour.
    LabelStyle label{};
    /// From `position` to the point at which the text is aligned.
    Vec2 offset{};
    TextBars bars{};

    Kind kind() const {
        if (borders) return Kind::patchwork;
        return gid.bits != 0 ? Kind::sprite : Kind::label;
    }
};

/// The same in each version of the file.
std::string key_of_object(int id, const std::string& iid);

/// Whether two places that come from versions of a file differ only by rounding.
inline bool is_same_place(Vec2 a, Vec2 b) {
    return distance(a, b) < 0.05f;
}

/// None for an object that shows nothing. `object` is `source` in Puck's coordinates, and `time` is its layer's.
std::optional<ObjectLook> look_of(const formats::tiled::Object& source, const MapObject& object,
                                  const detail::MapData& map, Seconds time);

Ref<Node> add_object_node(Node& layer, const ObjectLook& look);
/// Sets only what differs between the two, so that the rest stays as the game has made it. It leaves the pose alone.
void change_object_node(Node& node, const ObjectLook& before, const ObjectLook& now);
/// The same for the pose, which the looks have in the space of `layer`. `drift` is how far the map's tiles have moved.
void move_object_node(Node& node, const Node& layer, const ObjectLook& before, const ObjectLook& now, Vec2 drift);

/// Unless the game has given it another picture than `before`.
void replace_texture(Sprite& sprite, const Texture& before, const Texture& now);

}  // namespace puck::tilemap
