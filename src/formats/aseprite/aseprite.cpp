#include "formats/aseprite/painter.hpp"
#include "formats/optional_decoders.hpp"
#include "formats/sheet/readers.hpp"

namespace puck::formats {
namespace aseprite {
namespace {

Image decode_first_frame(std::string_view bytes, const std::string& file_name) {
    const Drawing drawing = parse_drawing(bytes, file_name);
    return Painter{drawing}.paint(drawing.frames.front(), {0, 0, drawing.width, drawing.height});
}

/// Each is trimmed to its cels, and one that repeats the one before shares its picture.
void add_painted_frames(Sheet& sheet, const Drawing& drawing) {
    Painter painter{drawing};
    const auto repeats = [&](std::size_t index) {
        const std::vector<Frame>& frames = drawing.frames;
        return index > 0 && frames[index].cels == frames[index - 1].cels &&
               frames[index].palette == frames[index - 1].palette;
    };
    std::vector<PixelRect> areas;
    double pixels = 0;
    for (const Frame& frame : drawing.frames) {
        const bool is_new = !repeats(areas.size());
        const PixelRect& area = areas.emplace_back(painter.covered_area(frame));
        if (is_new) pixels += area.width * area.height;
    }
    require_pixel_allowance(pixels, drawing.file_size, drawing.file_name, ImageFormat::aseprite);

    for (std::size_t index = 0; index < areas.size(); ++index) {
        const Frame& frame = drawing.frames[index];
        if (!repeats(index)) {
            const PixelRect area = areas[index].width > 0 ? areas[index] : PixelRect{0, 0, 1, 1};
            sheet.pictures.push_back(std::make_shared<Image>(painter.paint(frame, area)));
        }
        sheet::add_drawn_frame(sheet, areas[index], {drawing.width, drawing.height}, frame.duration);
    }
}

std::vector<std::string> linked_paths(const Drawing& drawing) {
    std::vector<std::string> paths;
    paths.reserve(drawing.linked_files.size());
    for (const std::shared_ptr<const LinkedFile>& file : drawing.linked_files) {
        paths.push_back(file->path);
    }
    return paths;
}

std::vector<std::string> read_linked_paths(std::string_view bytes, const std::string& file_name) {
    return linked_paths(parse_drawing(bytes, file_name));
}

Sheet read_as_sheet(std::string_view bytes, const std::string& file_name) {
    Drawing drawing = parse_drawing(bytes, file_name);
    Sheet sheet{.format = "Aseprite", .properties = drawing.properties};
    add_painted_frames(sheet, drawing);
    sheet.linked_files = linked_paths(drawing);
    sheet::add_tags(sheet, file_name, drawing.tags, sheet.frames.size());
    sheet::add_slices(sheet, std::move(drawing.slices));
    for (const Layer& layer : drawing.layers) {
        sheet.layers.push_back({layer.name, layer.properties});
    }
    for (std::size_t frame = 0; frame < drawing.frames.size(); ++frame) {
        for (const auto& [layer, cel] : drawing.frames[frame].cels) {
            if (!cel.content->properties.empty()) sheet.layers[layer].cels[frame] = cel.content->properties;
        }
    }
    return sheet;
}

}  // namespace
}  // namespace aseprite

const AsepriteReaders aseprite_readers{aseprite::decode_first_frame, aseprite::read_as_sheet,
                                       aseprite::read_linked_paths};

}  // namespace puck::formats
