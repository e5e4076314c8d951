#include "formats/sheet/sheet.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/file_kind.hpp"
#include "formats/limits.hpp"
#include "formats/optional_decoders.hpp"
#include "formats/sheet/readers.hpp"
#include "platform/files.hpp"

#include <cmath>
#include <set>
#include <utility>

namespace puck::formats {
namespace sheet {
namespace {

void require_pixels(const SheetFrame& frame, const Value& node, const char* what, Vec2 value) {
    if (value.x >= 0 && value.y >= 0 && value.x <= limits::pixels && value.y <= limits::pixels) return;
    node.fail(format_text("the {} of frame {} is {}, but must be within the limits of 0 and {}", what,
                          excerpt(frame.name), value, limits::pixels));
}

}  // namespace

bool is_animation_list(const Document& document) {
    return document.syntax() == Syntax::plist && document.root()["frames"].kind() != ValueKind::dictionary;
}

Sheet read_descriptor(const Document& document, Resolver& resolver) {
    const Value root = document.root();
    if (is_animation_list(document)) return read_cocos_animations(root, resolver);
    if (document.syntax() == Syntax::plist) return read_cocos(root, resolver);
    if (document.syntax() == Syntax::json) return read_json(root, resolver);
    return document.syntax() == Syntax::atlas_text ? read_libgdx(root, resolver) : read_starling(root, resolver);
}

void require_page_count(const Value& node, std::size_t count) {
    if (count > limits::pages) node.fail(format_text("there are more pages than the limit of {}", limits::pages));
}

ImageRef only_page(const Value& name, Resolver& resolver) {
    return resolver.find_only_image(name.document().file(), name.place(), name.name_or());
}

SheetFrame& add_frame(Sheet& sheet, const Value& node, std::string name, Vec2 corner, Vec2 size, bool rotated) {
    if (sheet.frames.size() == limits::sheet_frames) {
        node.fail(format_text("there are more frames than the limit of {}", limits::sheet_frames));
    }
    SheetFrame& frame = sheet.frames.emplace_back();
    frame.name = std::move(name);
    frame.number = sheet.frames.size() - 1;
    frame.place = node.place();
    require_pixels(frame, node, "position", corner);
    require_pixels(frame, node, "size", size);
    const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
    frame.region = {whole(corner.x), whole(corner.y), whole(size.x), whole(size.y)};
    if (rotated) std::swap(frame.region.width, frame.region.height);
    frame.rotated = rotated;
    frame.source_size = frame.trimmed_size();
    return frame;
}

void add_drawn_frame(Sheet& sheet, PixelRect area, Vec2 source_size, Seconds duration) {
    sheet.frames.push_back({.name = std::to_string(sheet.frames.size()),
                            .number = sheet.frames.size(),
                            .page = sheet.pictures.size() - 1,
                            .region = {0, 0, area.width, area.height},
                            .source_size = source_size,
                            .trim = {area.x, area.y},
                            .duration = duration});
}

void set_pivot(SheetFrame& frame, Vec2 pivot) {
    if (frame.source_size.x < 1 || frame.source_size.y < 1) return;
    frame.anchor = Vec2{pivot.x / frame.source_size.x, 1 - pivot.y / frame.source_size.y};
}

void set_source_size(SheetFrame& frame, const Value& node, Vec2 size) {
    require_pixels(frame, node, "source size", size);
    if (size.x > 0) frame.source_size.x = size.x;
    if (size.y > 0) frame.source_size.y = size.y;
}

void set_triangles(SheetFrame& frame, const Value& node, const std::vector<float>& in_source,
                   const std::vector<float>& in_page, const std::vector<float>& indices) {
    if (in_source.size() != in_page.size() || in_source.size() % 2 != 0 || indices.size() % 3 != 0) {
        node.fail(format_text("the vertices and triangles of frame {} do not match", excerpt(frame.name)));
    }
    for (const float index : indices) {
        if (index < 0 || index != std::floor(index) || static_cast<std::size_t>(index) >= in_source.size() / 2) {
            node.fail(format_text("frame {} has no vertex {}", excerpt(frame.name), index));
        }
        const std::size_t at = 2 * static_cast<std::size_t>(index);
        frame.triangles.push_back({{in_source[at], in_source[at + 1]}, {in_page[at], in_page[at + 1]}});
    }
}

}  // namespace sheet

Sheet read_sheet_or_gif(const std::string& path, const ReadOptions& options) {
    if (detect_image_format(platform::read_file_start(path, 256)) == ImageFormat::gif) {
        return sheet::read_gif(platform::read_file(path), path);
    }
    const Document document = read_document(path);
    require_kind(document, FileKind::sheet);
    Resolver resolver{options};
    Sheet result = sheet::read_descriptor(document, resolver);
    if (result.frames.empty()) document.root().fail("the sheet has no frames");
    return result;
}

Sheet read_sheet(const std::string& path, const ReadOptions& options) {
    const OptionalDecoders& decoders = optional_decoders();
    if (detect_image_format(platform::read_file_start(path, 256)) == ImageFormat::aseprite) {
        if (decoders.aseprite == nullptr) throw decoder_left_out(path, "Aseprite");
        return decoders.aseprite->sheet(platform::read_file(path), path);
    }
    if (decoders.sheet == nullptr) throw decoder_left_out(path, "sprite sheet");
    return decoders.sheet(path, options);
}

std::vector<std::string> other_files_of(const Sheet& sheet) {
    std::set<std::string> files{sheet.linked_files.begin(), sheet.linked_files.end()};
    for (const SheetFrame& frame : sheet.frames) {
        if (!frame.file.empty()) files.insert(frame.file);
    }
    return {files.begin(), files.end()};
}

void require_frames_fit(const Sheet& sheet, const std::string& path, std::size_t page, int width, int height) {
    for (const SheetFrame& frame : sheet.frames) {
        const auto [x, y, frame_width, frame_height] = frame.region;
        if (frame.page != page || (x + frame_width <= width && y + frame_height <= height)) continue;
        throw FileError{frame.file.empty() ? path : frame.file, frame.place,
                        format_text("frame {}, {}x{} at ({}, {}), lies outside its image of {}x{}", excerpt(frame.name),
                                    frame_width, frame_height, x, y, width, height)};
    }
}

}  // namespace puck::formats
