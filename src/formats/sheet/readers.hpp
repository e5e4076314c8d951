#pragma once

// The reader of each sheet format, and what they share.

#include "formats/document/resolver.hpp"
#include "formats/sheet/sheet.hpp"

namespace puck::formats::sheet {

Sheet read_cocos(const Value& root, Resolver& resolver);
Sheet read_json(const Value& root, Resolver& resolver);
Sheet read_starling(const Value& root, Resolver& resolver);

/// The page of a sheet that has one.
ImageRef only_page(const Value& name, Resolver& resolver);

/// Adds an untrimmed frame whose top left corner in the page is `corner` and whose upright size is `size`.
SheetFrame& add_frame(Sheet& sheet, const Value& node, std::string name, Vec2 corner, Vec2 size, bool rotated);

/// Keeps the untrimmed size along an axis where `size` is zero.
void set_source_size(SheetFrame& frame, const Value& node, Vec2 size);

/// Sets a frame's triangles from flat lists: x and y of each corner, and three indices for each triangle.
void set_triangles(SheetFrame& frame, const Value& node, const std::vector<float>& in_source,
                   const std::vector<float>& in_page, const std::vector<float>& indices);

}  // namespace puck::formats::sheet
