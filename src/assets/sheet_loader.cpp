// From a sheet's descriptor to textures.

#include "assets/loaders.hpp"
#include "assets/sheet_data.hpp"
#include "core/format.hpp"
#include "formats/alpha.hpp"
#include "formats/document/text.hpp"
#include "formats/limits.hpp"
#include "formats/referenced_images.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>
#include <cmath>

namespace puck::assets {
namespace {

using detail::SheetData;

/// The margins that were cut from the two ends of one axis. Where the picture sticks out of its source by more than a
/// rounding, both ends grow alike, so that it keeps its place relative to the centre.
std::pair<int, int> trimmed_margins(float source, float kept, float before) {
    const int spare = static_cast<int>(std::lround(source - kept));
    const int first = static_cast<int>(std::floor(before + 0.5f));
    const int overhang = std::max({-first, first - spare, 0});
    if (overhang <= 1 && spare >= 0) return {std::clamp(first, 0, spare), spare - std::clamp(first, 0, spare)};
    return {first + overhang, spare - first + overhang};
}

SheetFrame layout_of(const formats::SheetFrame& frame) {
    const Vec2 source{std::max(frame.source_size.x, 1.0f), std::max(frame.source_size.y, 1.0f)};
    const auto [left, right] = trimmed_margins(source.x, frame.trimmed_size().x, frame.trim.x);
    const auto [top, bottom] = trimmed_margins(source.y, frame.trimmed_size().y, frame.trim.y);
    return {frame.region, frame.rotated, left, top, right, bottom};
}

/// Copies the frames that were packed as polygons, whose rectangles also hold parts of their neighbours.
class PolygonCutter {
public:
    Image cut(const Image& page, const formats::SheetFrame& frame) {
        const PixelRect region = frame.region;
        spend(region);
        Image picture{region.width, region.height};
        for (std::size_t index = 0; index < frame.triangles.size(); index += 3) {
            const Vec2 a = frame.triangles[index].in_page;
            Vec2 b = frame.triangles[index + 1].in_page;
            Vec2 c = frame.triangles[index + 2].in_page;
            if (cross(b - a, c - a) < 0) std::swap(b, c);
            const PixelRect box = box_within(united({a, a}, united({b, b}, {c, c})), region);
            spend(box);
            for (int y = box.y; y < box.y + box.height; ++y) {
                for (int x = box.x; x < box.x + box.width; ++x) {
                    const Vec2 p{x + 0.5, y + 0.5};
                    if (cross(b - a, p - a) < 0 || cross(c - b, p - b) < 0 || cross(a - c, p - c) < 0) continue;
                    picture.set_pixel(x - region.x, y - region.y, page.pixel(x, y));
                }
            }
        }
        return picture;
    }

    /// Counts a frame's pixels against the limit before any are copied.
    void plan(const formats::SheetFrame& frame) {
        if (!frame.triangles.empty()) planned_ += std::int64_t{frame.region.width} * frame.region.height;
        require_within_limit(planned_, formats::limits::polygon_pixels);
    }

private:
    static PixelRect box_within(Rect box, PixelRect region) {
        const Rect limits = Rect::from_corner({region.x, region.y}, {region.width, region.height});
        const Vec2 low = clamped({std::floor(box.min.x), std::floor(box.min.y)}, limits);
        const Vec2 size = clamped({std::ceil(box.max.x), std::ceil(box.max.y)}, limits) - low;
        return {static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(size.x), static_cast<int>(size.y)};
    }

    static void require_within_limit(std::int64_t pixels, std::int64_t limit) {
        if (pixels > limit) fail("the sheet's polygons cover more pixels than the limit of {}", limit);
    }

    // The boxes around a frame's triangles overlap, so together they cover it a few times.
    void spend(PixelRect box) {
        visited_ += std::int64_t{box.width} * box.height;
        require_within_limit(visited_, 4 * formats::limits::polygon_pixels);
    }

    std::int64_t planned_ = 0;
    std::int64_t visited_ = 0;
};

/// Calls `work(frame)` for each, and gives any Error the frame's place.
template <class Work>
void for_each_frame(const formats::Sheet& sheet, const std::string& path, const Work& work) {
    for (const formats::SheetFrame& frame : sheet.frames) {
        try {
            work(frame);
        } catch (const Error& error) {
            throw FileError{path, frame.place, format_text("frame {}: {}", formats::excerpt(frame.name), error.what())};
        }
    }
}

SheetData read_sheet_data(const FoundFile& file, const std::string& image, std::vector<std::string>& used_files) {
    formats::Sheet sheet = formats::read_sheet(file.path, {.image = image});
    PolygonCutter cutter;
    for_each_frame(sheet, file.path, [&](const formats::SheetFrame& frame) { cutter.plan(frame); });
    for (const formats::SheetAnimation& animation : sheet.animations) {
        if (animation.steps <= formats::limits::animation_frames) continue;
        throw FileError{file.path, "",
                        format_text("with its repeats, {} has more frames than the limit of {}",
                                    formats::excerpt(animation.name), formats::limits::animation_frames)};
    }

    const std::vector<std::shared_ptr<Image>> pages = formats::load_pages(sheet.pages, file.path);
    const bool has_polygons =
        std::ranges::any_of(sheet.frames, [](const auto& frame) { return !frame.triangles.empty(); });
    const auto scale = static_cast<float>(file.scale);
    for (std::size_t page = 0; page < pages.size(); ++page) {
        formats::require_frames_fit(sheet, file.path, page, pages[page]->width(), pages[page]->height());
        used_files.push_back(sheet.pages[page].path);
    }
    std::map<const Image*, Texture> textures;
    for (const std::shared_ptr<Image>& page : pages) {
        if (textures.contains(page.get())) continue;
        if (sheet.has_premultiplied_alpha)
            std::ranges::transform(page->pixels(), page->pixels().begin(), formats::unpremultiplied);
        textures[page.get()] = has_polygons ? Texture{*page, scale} : Texture{std::move(*page), scale};
    }

    SheetData data;
    data.file = file.path;
    data.animations = std::move(sheet.animations);
    for_each_frame(sheet, file.path, [&](const formats::SheetFrame& frame) {
        SheetFrame layout = layout_of(frame);
        Texture page = textures[pages[frame.page].get()];
        if (!frame.triangles.empty() && layout.area.width > 0 && layout.area.height > 0) {
            page = Texture{cutter.cut(*pages[frame.page], frame), scale};
            layout.area.x = layout.area.y = 0;
        }
        data.add({frame.name, page.frame(layout), frame.anchor, frame.duration}, frame.aliases);
    });
    return data;
}

}  // namespace

SpriteSheet load_sheet(std::span<const FoundFile> files, const std::string& image,
                       std::vector<std::string>& used_files) {
    SheetData sheet = read_sheet_data(files.front(), image, used_files);
    // The caller's image stands for that of the first version only.
    if (!image.empty()) return detail::SheetAccess::make(std::move(sheet));

    std::vector<SheetData> denser;
    for (const FoundFile& file : files.subspan(1)) {
        denser.push_back(read_sheet_data(file, {}, used_files));
    }
    for (SheetData::Frame& frame : sheet.frames) {
        std::vector<Texture> versions;
        for (const SheetData& other : denser) {
            if (const SheetData::Frame* twin = other.find(frame.name)) versions.push_back(twin->texture);
        }
        if (!versions.empty()) frame.texture = gfx::with_variants(frame.texture, std::move(versions));
    }
    return detail::SheetAccess::make(std::move(sheet));
}

SpriteSheet load_atlas(const Atlas& atlas) {
    SheetData sheet;
    sheet.file = atlas.folder;
    for (const auto& [name, files] : atlas.members) {
        sheet.add({name, load_texture(files)});
    }
    return detail::SheetAccess::make(std::move(sheet));
}

}  // namespace puck::assets
