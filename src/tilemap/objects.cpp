#include "tilemap/objects.hpp"
#include "geometry/polygon.hpp"

#include <puck/core/error.hpp>

namespace puck {
namespace {

MapObjectKind kind_of_shape(formats::tiled::ObjectShape shape) {
    using formats::tiled::ObjectShape;
    switch (shape) {
    case ObjectShape::rectangle:
        return MapObjectKind::rectangle;
    case ObjectShape::ellipse:
        return MapObjectKind::ellipse;
    case ObjectShape::capsule:
        return MapObjectKind::capsule;
    case ObjectShape::polygon:
        return MapObjectKind::polygon;
    case ObjectShape::polyline:
        return MapObjectKind::polyline;
    case ObjectShape::tile:
        return MapObjectKind::tile;
    case ObjectShape::text:
        return MapObjectKind::text;
    case ObjectShape::point:
        break;
    }
    return MapObjectKind::point;
}

/// In Tiled's coordinates, relative to the object's position and not yet rotated.
std::vector<Vec2> own_points(const formats::tiled::Object& object, MapObjectKind kind) {
    if (kind == MapObjectKind::point) return {Vec2{}};
    if (kind == MapObjectKind::polygon || kind == MapObjectKind::polyline) return object.points;
    const Vec2 top_left = -object.anchor * object.size;
    return {top_left + Vec2{0, object.size.y}, top_left + object.size, top_left + Vec2{object.size.x, 0}, top_left};
}

/// Throws Error if it has no area.
Shape boxed_shape(const MapObject& object) {
    const std::vector<Vec2>& corners = object.points;
    const Vec2 across = corners[1] - corners[0];
    const Vec2 up = corners[3] - corners[0];
    const Vec2 size{length(across), length(up)};
    const Vec2 middle = (corners[0] + corners[2]) / 2;
    if (object.kind == MapObjectKind::capsule) {
        return Shape::capsule(size).transformed({normalized(across), normalized(up), middle});
    }
    if (object.kind == MapObjectKind::ellipse) {
        if (size.x == size.y && dot(across, up) == 0) return Shape::circle(size.x / 2, middle);
        return Shape::circle(1).transformed({across / 2, up / 2, middle});
    }
    const bool is_upright = (across.y == 0 && up.x == 0) || (across.x == 0 && up.y == 0);
    return is_upright ? Shape::box(object.bounds().size(), middle) : Shape::polygon(corners);
}

}  // namespace

Rect MapObject::bounds() const {
    return points.empty() ? Rect{position, position} : geometry::box_around(points);
}

Shape MapObject::shape() const {
    // An editor lets one draw flat boxes and crossed polygons, and Shape is the judge of what is degenerate.
    try {
        if (kind == MapObjectKind::polygon) return Shape::polygon(points);
        if (kind != MapObjectKind::polyline && points.size() == 4) return boxed_shape(*this);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its outline is tried next
    }
    if (bounds().size() == Vec2{}) return {};
    try {
        if (kind == MapObjectKind::polyline) return Shape::chain(points);
        return kind == MapObjectKind::polygon && points.size() > 2 ? Shape::loop(points) : Shape::chain(points);
    } catch (const Error&) {
        return {};
    }
}

MapObject tilemap::convert_object(const formats::tiled::Object& object, const Transform& from_tiled) {
    MapObject converted{.id = object.id,
                        .name = object.name,
                        .class_name = object.class_name,
                        .kind = kind_of_shape(object.shape),
                        .position = from_tiled.apply(object.position),
                        .size = object.size,
                        .anchor = {object.anchor.x, 1 - object.anchor.y},
                        .rotation = Angle::from_degrees(-object.rotation_degrees),
                        .tile = MapTile::from_gid(object.gid.bits),
                        .text = object.text ? object.text->content : std::string{},
                        .hidden = !object.visible,
                        .properties = object.properties,
                        .iid = object.iid,
                        .tags = object.tags};
    const bool is_upright = converted.kind == MapObjectKind::tile || converted.kind == MapObjectKind::text;
    const Transform slant = is_upright ? Transform{.y_axis = {0, -1}} : from_tiled;
    converted.points = own_points(object, converted.kind);
    for (Vec2& point : converted.points) {
        point = converted.position + rotated(slant.apply_to_vector(point), converted.rotation);
    }
    return converted;
}

MapObject tilemap::transformed(MapObject object, const Transform& transform) {
    object.position = transform.apply(object.position);
    object.size = object.size * Vec2{length(transform.x_axis), length(transform.y_axis)};
    object.rotation += angle_of(transform.x_axis);
    for (Vec2& point : object.points) {
        point = transform.apply(point);
    }
    return object;
}

std::vector<MapObject> tilemap::only_class(std::vector<MapObject> objects, std::string_view class_name) {
    std::erase_if(objects, [&](const MapObject& object) { return object.class_name != class_name; });
    return objects;
}

void tilemap::ObjectIndex::add(const MapObject& object, const Place& place) {
    by_id_[object.id].push_back(place);
    by_name_[object.name].push_back(place);
    if (!object.iid.empty()) by_name_[object.iid].push_back(place);
}

std::span<const tilemap::ObjectIndex::Place> tilemap::ObjectIndex::with_id(int id) const {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : std::span<const Place>{};
}

std::span<const tilemap::ObjectIndex::Place> tilemap::ObjectIndex::named(std::string_view name) const {
    const auto found = by_name_.find(std::string{name});
    return found != by_name_.end() ? found->second : std::span<const Place>{};
}

}  // namespace puck
