#include "formats/file_name.hpp"
#include "formats/image_gif.hpp"
#include "formats/limits.hpp"
#include "formats/sheet/readers.hpp"

#include <algorithm>
#include <numeric>

namespace puck::formats::sheet {

namespace {

bool is_empty_area(PixelRect area) {
    return area.width <= 0 || area.height <= 0;
}

PixelRect area_around(PixelRect a, PixelRect b) {
    if (is_empty_area(a) || is_empty_area(b)) return is_empty_area(a) ? b : a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

/// For each frame, the part of the screen that has been drawn on. Only that takes memory.
std::vector<PixelRect> drawn_areas(const std::vector<GifFrame>& frames, const ImageHeader& screen) {
    std::vector<PixelRect> areas;
    PixelRect kept;
    for (const GifFrame& frame : frames) {
        PixelRect own = frame.area;
        own.width = std::min(own.width, screen.width - own.x);
        own.height = std::min(own.height, screen.height - own.y);
        const PixelRect area = area_around(kept, own);
        areas.push_back(is_empty_area(area) ? PixelRect{0, 0, 1, 1} : area);
        if (frame.disposal == GifFrame::Disposal::restore) continue;
        const bool is_wiped = frame.disposal == GifFrame::Disposal::clear && area == own;
        kept = is_wiped ? PixelRect{} : area;
    }
    return areas;
}

}  // namespace

Sheet read_gif(std::string_view bytes, const std::string& path) {
    const ImageFields file{bytes, path};
    const ImageHeader header = read_image_header(ImageFormat::gif, bytes, path);
    GifBlocks blocks{file};
    std::vector<GifFrame> frames;
    while (const std::optional<GifFrame> frame = blocks.next_frame()) {
        if (frames.size() == limits::sheet_frames) {
            throw FileError{path, "", format_text("there are more frames than the limit of {}", limits::sheet_frames)};
        }
        frames.push_back(*frame);
    }
    const std::vector<PixelRect> areas = drawn_areas(frames, header);
    double pixels = 0;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const PixelRect own = frames[index].area;
        pixels += std::max(areas[index].width * areas[index].height, own.width * own.height);
    }
    require_pixel_allowance(pixels, bytes.size(), path, ImageFormat::gif);

    Sheet sheet{.format = "GIF"};
    Image kept;
    PixelRect kept_area;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const PixelRect area = areas[index];
        GifFrame frame = frames[index];
        frame.area.x -= area.x;
        frame.area.y -= area.y;
        const auto picture = sheet.pictures.emplace_back(std::make_shared<Image>(area.width, area.height));
        picture->paste(kept, kept_area.x - area.x, kept_area.y - area.y);
        // One that lies beyond the screen has added nothing to the area.
        if (frames[index].area.x < header.width && frames[index].area.y < header.height) {
            draw_gif_frame(file, frame, *picture);
        }
        if (frame.disposal != GifFrame::Disposal::restore) {
            kept = *picture;
            kept_area = area;
        }
        if (frame.disposal == GifFrame::Disposal::clear) {
            kept.paste({frame.area.width, frame.area.height}, frame.area.x, frame.area.y);
        }
        // As in a browser, a frame that asks for a hundredth of a second or less gets a tenth.
        const Seconds duration{(frame.hundredths > 1 ? frame.hundredths : 10) / 100.0};
        add_drawn_frame(sheet, area, {header.width, header.height}, duration);
    }

    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    SheetAnimation animation{.name = std::string{split_file_name(name, {.has_variants = true}).stem}};
    animation.frames.resize(frames.size());
    std::iota(animation.frames.begin(), animation.frames.end(), std::size_t{0});
    const std::uint64_t steps = std::uint64_t{1} * blocks.plays() * frames.size();
    if (steps <= limits::animation_frames) animation.steps = static_cast<std::size_t>(steps);
    sheet.animations.push_back(std::move(animation));
    return sheet;
}

}  // namespace puck::formats::sheet
