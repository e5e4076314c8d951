// From a sheet's descriptor to textures.

#include "assets/loaders.hpp"
#include "assets/sheet_data.hpp"
#include "core/format.hpp"
#include "formats/alpha.hpp"
#include "formats/document/text.hpp"
#include "formats/image_codec.hpp"
#include "formats/image_header.hpp"
#include "formats/limits.hpp"
#include "gfx/texture_source.hpp"
#include "platform/files.hpp"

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
            throw FileError{frame.file.empty() ? path : frame.file, frame.place,
                            format_text("frame {}: {}", formats::excerpt(frame.name), error.what())};
        }
    }
}

/// Trimmed margins take memory once a frame's image() is asked for, so they count as pixels that the files claim.
void require_modest_margins(const formats::Sheet& sheet, const std::string& path) {
    if (sheet.pages.empty()) return;  // a file with pictures of its own has had its canvas checked
    auto bytes = static_cast<std::size_t>(platform::file_info(path).size);
    for (const formats::ImageRef& page : sheet.pages) {
        if (!page.path.empty()) bytes += static_cast<std::size_t>(platform::file_info(page.path).size);
    }
    const std::int64_t allowance = formats::pixel_allowance(bytes);
    for_each_frame(sheet, path, [&](const formats::SheetFrame& frame) {
        const SheetFrame layout = layout_of(frame);
        const Vec2 kept = frame.trimmed_size();
        const double width = double{kept.x} + layout.trim_left + layout.trim_right;
        const double height = double{kept.y} + layout.trim_top + layout.trim_bottom;
        if (width * height - double{kept.x} * kept.y <= static_cast<double>(allowance)) return;
        fail("it claims {} x {} pixels untrimmed, but the limit for files of {} bytes is {} pixels", width, height,
             bytes, allowance);
    });
}

/// The pages of a sheet as textures.
class SheetPages {
public:
    SheetPages(formats::Sheet& sheet, const FoundFile& file) : scale_{static_cast<float>(file.scale)} {
        for_each_frame(sheet, file.path, [&](const formats::SheetFrame& frame) { cutter_.plan(frame); });
        images_ = sheet.pages.empty() ? std::move(sheet.pictures) : formats::load_pages(sheet.pages, file.path);
        for (std::size_t page = 0; page < sheet.pages.size(); ++page) {
            formats::require_frames_fit(sheet, file.path, page, images_[page]->width(), images_[page]->height());
        }
        const bool needs_images = std::ranges::any_of(sheet.frames, [](const formats::SheetFrame& frame) {
            return !frame.triangles.empty() || frame.is_upside_down;
        });
        for (const std::shared_ptr<Image>& image : images_) {
            if (upright_.contains(image.get())) continue;
            if (sheet.has_premultiplied_alpha)
                std::ranges::transform(image->pixels(), image->pixels().begin(), formats::unpremultiplied);
            upright_[image.get()] = needs_images ? Texture{*image, scale_} : Texture{std::move(*image), scale_};
        }
    }

    Texture cut(const formats::SheetFrame& frame) {
        SheetFrame layout = layout_of(frame);
        PixelRect& area = layout.area;
        const Image& image = *images_[frame.page];
        Texture page = upright_[&image];
        if (!frame.triangles.empty() && area.width > 0 && area.height > 0) {
            page = Texture{cutter_.cut(image, frame), scale_};
            area.x = area.y = 0;
        } else if (frame.is_upside_down) {
            page = upside_down(image);
            area.x = image.width() - area.x - area.width;
            area.y = image.height() - area.y - area.height;
        }
        return page.frame(layout);
    }

private:
    Texture upside_down(const Image& image) {
        Texture& texture = upside_down_[&image];
        if (texture) return texture;
        Image turned = image;
        std::ranges::reverse(turned.pixels());
        return texture = Texture{std::move(turned), scale_};
    }

    float scale_;
    PolygonCutter cutter_;
    std::vector<std::shared_ptr<Image>> images_;
    std::map<const Image*, Texture> upright_;
    std::map<const Image*, Texture> upside_down_;
};

/// The file and its other densities.
std::vector<FoundFile> variants_of(const std::string& path, const AssetKind& kind) {
    const std::size_t slash = path.rfind('/') + 1;
    const std::string name = path.substr(slash);
    const FileName parts = split_file_name(name, kind);
    std::vector<FoundFile> files = formats::Finder{}.find_variants(
        {}, format_text("{}{}.{}", path.substr(0, slash), parts.stem, parts.extension), kind);
    return files.empty() ? std::vector<FoundFile>{{path, parts.scale}} : files;
}

void add_borrowed_frames(SheetData& data, const formats::Sheet& list, std::vector<std::string>& used_files) {
    std::map<std::string, SpriteSheet> lenders;
    for (const formats::SheetFrame& frame : list.frames) {
        SpriteSheet& lender = lenders[frame.file];
        if (!lender && formats::detect_image_format(platform::read_file_start(frame.file, 4096))) {
            data.add({frame.name, load_texture(variants_of(frame.file, image_kind))});
            continue;
        }
        if (!lender) lender = load_sheet(variants_of(frame.file, sheet_kind), {}, used_files);
        // A handle of its own, since two names may be of one frame.
        const Texture texture = gfx::with_variants(lender.frame(frame.name), {});
        data.add({frame.name, texture, lender.anchor(frame.name)});
    }
}

void add_own_frames(SheetData& data, formats::Sheet& sheet, const FoundFile& file) {
    SheetPages pages{sheet, file};
    require_modest_margins(sheet, file.path);
    // TexturePacker states the centre for every frame unless it is told otherwise.
    const bool has_pivots = std::ranges::any_of(
        sheet.frames, [](const formats::SheetFrame& frame) { return frame.anchor && *frame.anchor != Vec2{0.5, 0.5}; });
    for_each_frame(sheet, file.path, [&](const formats::SheetFrame& frame) {
        data.add({frame.name, pages.cut(frame), frame.anchor, frame.duration, frame.number}, frame.aliases);
        if (has_pivots) gfx::set_pivot(data.frames.back().texture, frame.anchor);
    });

    std::map<std::size_t, const formats::SheetFrame*> by_number;
    for (const formats::SheetFrame& frame : sheet.frames) {
        by_number.emplace(frame.number, &frame);
    }
    for (formats::SheetSlice& slice : sheet.slices) {
        for (const formats::SliceKey& stated : slice.keys) {
            const auto frame = by_number.lower_bound(stated.frame);
            const formats::SliceKey* const key = frame == by_number.end() ? nullptr : slice.key_at(frame->first);
            if (key == nullptr) continue;
            try {
                // Not from the frame's own handle, which would then never count as unused.
                const Texture picture = detail::cut_slice(pages.cut(*frame->second), *key);
                data.slice_pictures.push_back({slice.name, picture, gfx::pivot_of(picture), {}, frame->first});
            } catch (const Error& error) {
                throw FileError{file.path, "", format_text("slice {}: {}", formats::excerpt(slice.name), error.what())};
            }
            data.slices.push_back(std::move(slice));
            break;
        }
    }
}

SheetData read_sheet_data(const FoundFile& file, const std::string& image, std::vector<std::string>& used_files) {
    formats::Sheet sheet = formats::read_sheet(file.path, {.image = image});
    if (!image.empty() && sheet.pages.empty())
        throw FileError{file.path, "", "it names no image for another to replace"};
    for (const formats::SheetAnimation& animation : sheet.animations) {
        if (animation.steps <= formats::limits::animation_frames) continue;
        throw FileError{file.path, "",
                        format_text("with its repeats, {} has more frames than the limit of {}",
                                    formats::excerpt(animation.name), formats::limits::animation_frames)};
    }
    SheetData data;
    data.file = file.path;
    if (sheet.borrows_frames) {
        add_borrowed_frames(data, sheet, used_files);
    } else {
        add_own_frames(data, sheet, file);
    }
    data.animations = std::move(sheet.animations);
    data.layers = std::move(sheet.layers);
    data.properties = std::move(sheet.properties);
    for (const formats::ImageRef& page : sheet.pages) {
        formats::add_files_of_image(page.path, used_files);
    }
    std::ranges::copy(formats::other_files_of(sheet), std::back_inserter(used_files));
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
    const auto add_versions = [&](SheetData::Frame& frame) {
        std::vector<Texture> versions;
        for (const SheetData& other : denser) {
            if (const SheetData::Frame* twin = other.find(frame.name)) versions.push_back(twin->texture);
        }
        if (!versions.empty()) frame.texture = gfx::with_variants(frame.texture, std::move(versions));
    };
    std::ranges::for_each(sheet.frames, add_versions);
    std::ranges::for_each(sheet.slice_pictures, add_versions);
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
