#include <puck/assets/sprite_sheet.hpp>

#include "assets/loaders.hpp"
#include "assets/sheet_data.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "formats/document/text.hpp"
#include "formats/limits.hpp"
#include "gfx/texture_source.hpp"

#include <algorithm>

namespace puck {
namespace {

using detail::SheetData;

constexpr Seconds usual_frame_duration{0.1};
constexpr std::size_t most_name_bytes_compared = 64;

/// A frame's name without what people leave out or spell otherwise.
std::u32string loose_frame_name(std::string_view name) {
    const assets::FileName parts = formats::split_file_name(name, assets::image_kind);
    const bool is_file_name = formats::extension_rank(parts.extension, assets::image_kind) != std::string_view::npos;
    std::u32string letters = assets::folded(is_file_name ? parts.stem : name);
    std::ranges::replace(letters, U'\\', U'/');
    return letters;
}

const SheetData& data_or_none(const std::shared_ptr<SheetData>& data) {
    static const SheetData none;
    return data ? *data : none;
}

/// `items` have names.
template <class Items>
[[noreturn]] void refuse_sheet_name(const SheetData& sheet, const char* noun, std::string_view name,
                                    const Items& items) {
    const std::u32string wanted = loose_frame_name(name.substr(0, most_name_bytes_compared));
    std::pair<std::size_t, std::string_view> nearest{std::string_view::npos, {}};
    for (const auto& item : items) {
        const std::u32string other = loose_frame_name(std::string_view{item.name}.substr(0, most_name_bytes_compared));
        nearest = std::min(nearest, {assets::edit_distance(wanted, other), item.name});
    }
    const std::string hint = items.empty() ? "it has none" : "the nearest match is " + formats::excerpt(nearest.second);
    const std::string cause = format_text("there is no {} {}; {}", noun, formats::excerpt(name), hint);
    if (sheet.file.empty()) fail("SpriteSheet: {}", cause);
    throw FileError{sheet.file, "", cause};
}

const SheetData::Frame& frame_named(const SheetData& sheet, std::string_view name) {
    if (const SheetData::Frame* frame = sheet.find(name)) return *frame;
    refuse_sheet_name(sheet, "frame", name, sheet.frames);
}

/// The first with just that name, or else in any letter case.
template <class Item>
const Item* find_named(const std::vector<Item>& items, std::string_view name) {
    auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) {
        found =
            std::ranges::find(items, assets::folded(name), [](const Item& item) { return assets::folded(item.name); });
    }
    return found == items.end() ? nullptr : &*found;
}

template <class Item>
const Item& require_named(const SheetData& sheet, const char* noun, const std::vector<Item>& items,
                          std::string_view name) {
    if (const Item* item = find_named(items, name)) return *item;
    refuse_sheet_name(sheet, noun, name, items);
}

const formats::SheetAnimation& animation_named(const SheetData& sheet, std::string_view name) {
    return require_named(sheet, "animation", sheet.animations, name);
}

const formats::SheetLayer& layer_named(const SheetData& sheet, std::string_view name) {
    return require_named(sheet, "layer", sheet.layers, name);
}

template <class Item>
std::vector<std::string> names_among(const std::vector<Item>& items) {
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), &Item::name);
    return names;
}

const SheetData::Frame& frame_at(const SheetData& sheet, int index) {
    if (index < 0 || index >= std::ssize(sheet.frames)) {
        fail("SpriteSheet: there is no frame {} among {}", index, sheet.frames.size());
    }
    return sheet.frames[index];
}

AnimationFrame shown_for(const SheetData::Frame& frame, Seconds duration) {
    return {frame.texture, duration > Seconds{} ? duration : usual_frame_duration};
}

SheetSlice placed_slice(const SheetData& sheet, const formats::SheetSlice& slice, const Texture& picture,
                        std::size_t number) {
    const formats::SliceKey& key = *slice.key_at(number);
    const Texture& frame = std::ranges::find(sheet.frames, number, &SheetData::Frame::number)->texture;
    const auto with_y_up = [&](PixelRect box, const Texture& within) {
        const Vec2 corner = Vec2{box.x, -box.y - box.height} / within.scale() + Vec2{0, within.size().y};
        return Rect::from_corner(corner, Vec2{box.width, box.height} / within.scale());
    };
    return {picture, with_y_up(key.area, frame), gfx::pivot_of(picture),
            key.center ? std::optional{with_y_up(*key.center, picture)} : std::nullopt, slice.properties};
}

/// Gives each of `fresh` the handle of its namesake among `old`, which then shows its picture.
void keep_handles(const std::vector<SheetData::Frame>& old, std::vector<SheetData::Frame>& fresh) {
    std::multimap<std::string_view, Texture> handles;
    for (const SheetData::Frame& frame : old) {
        handles.emplace(frame.name, frame.texture);
    }
    for (SheetData::Frame& frame : fresh) {
        const auto handle = handles.lower_bound(frame.name);
        if (handle == handles.end() || handle->first != frame.name) continue;
        gfx::replace_texture(handle->second, frame.texture);
        frame.texture = handle->second;
        handles.erase(handle);
    }
}

/// One axis of a SheetGrid.
struct GridAxis {
    GridAxis(int given_count, int given_side, int pixels, const SheetGrid& grid)
        : count{given_count}, side{given_side} {
        const std::int64_t room = pixels - 2 * grid.margin + grid.spacing;
        if (side == 0) side = static_cast<int>(room / std::max(count, 1)) - grid.spacing;
        if (count == 0 && side > 0) count = static_cast<int>(room / (side + grid.spacing));
        if (count <= 0 || side <= 0 || std::int64_t{count} * (side + grid.spacing) > room) {
            fail("SpriteSheet: the grid does not fit a side of {} pixels", pixels);
        }
    }

    int count;
    int side;
};

}  // namespace

void SheetData::add(Frame frame, const std::vector<std::string>& aliases) {
    const auto index = [this](const std::string& name) {
        by_name.try_emplace(name, frames.size());
        by_loose_name.try_emplace(loose_frame_name(name), frames.size());
    };
    index(frame.name);
    std::ranges::for_each(aliases, index);
    frames.push_back(std::move(frame));
}

const SheetData::Frame* SheetData::find(std::string_view name) const {
    if (const auto exact = by_name.find(name); exact != by_name.end()) return &frames[exact->second];
    const auto loose = by_loose_name.find(loose_frame_name(name));
    return loose == by_loose_name.end() ? find_named(slice_pictures, name) : &frames[loose->second];
}

Texture detail::cut_slice(const Texture& frame, const formats::SliceKey& key) {
    const auto [x, y, width, height] = key.area;
    const Vec2 pixels = frame.size() * frame.scale() + Vec2{0.5, 0.5};
    const int left = std::clamp(x, 0, static_cast<int>(pixels.x));
    const int top = std::clamp(y, 0, static_cast<int>(pixels.y));
    const PixelRect inside{left, top, std::clamp(x + width, 0, static_cast<int>(pixels.x)) - left,
                           std::clamp(y + height, 0, static_cast<int>(pixels.y)) - top};
    const int before = std::clamp(left - x, 0, width);
    const int above = std::clamp(top - y, 0, height);
    Texture slice =
        frame.frame({inside, false, before, above, width - inside.width - before, height - inside.height - above});
    if (key.pivot) gfx::set_pivot(slice, Vec2{0, 1} + *key.pivot / Vec2{width, -height});
    return slice;
}

SpriteSheet detail::SheetAccess::make(SheetData data) {
    SpriteSheet sheet;
    sheet.data_ = std::make_shared<SheetData>(std::move(data));
    return sheet;
}

void detail::SheetAccess::replace(const SpriteSheet& sheet, const SpriteSheet& fresh) {
    SheetData next = *fresh.data_;
    keep_handles(sheet.data_->frames, next.frames);
    keep_handles(sheet.data_->slice_pictures, next.slice_pictures);
    *sheet.data_ = std::move(next);
}

bool detail::SheetAccess::is_unused(const SpriteSheet& sheet) {
    const auto is_idle = [](const SheetData::Frame& frame) { return gfx::use_count_of(frame.texture) == 1; };
    return sheet.data_.use_count() == 1 && std::ranges::all_of(sheet.data_->frames, is_idle) &&
           std::ranges::all_of(sheet.data_->slice_pictures, is_idle);
}

SpriteSheet::SpriteSheet(const Texture& texture, const SheetGrid& grid) : data_{std::make_shared<SheetData>()} {
    if (!texture) fail("SpriteSheet: there is no texture");
    for (const int field : {grid.columns, grid.rows, grid.frame_width, grid.frame_height, grid.margin, grid.spacing}) {
        require_within(field, 0, Image::max_side, "SpriteSheet: a field of the grid");
    }
    const Vec2 pixels = texture.size() * texture.scale() + Vec2{0.5, 0.5};
    const GridAxis across{grid.columns, grid.frame_width, static_cast<int>(pixels.x), grid};
    const GridAxis down{grid.rows, grid.frame_height, static_cast<int>(pixels.y), grid};
    require_within(static_cast<double>(across.count) * down.count, 1, formats::limits::sheet_frames,
                   "SpriteSheet: the number of frames");
    for (int index = 0; index < across.count * down.count; ++index) {
        const int x = grid.margin + index % across.count * (across.side + grid.spacing);
        const int y = grid.margin + index / across.count * (down.side + grid.spacing);
        data_->add({std::to_string(index), texture.region({x, y, across.side, down.side})});
    }
}

int SpriteSheet::frame_count() const {
    return static_cast<int>(data_or_none(data_).frames.size());
}

std::vector<std::string> SpriteSheet::frame_names() const {
    return names_among(data_or_none(data_).frames);
}

bool SpriteSheet::has_frame(std::string_view name) const {
    return data_or_none(data_).find(name) != nullptr;
}

Texture SpriteSheet::frame(std::string_view name) const {
    return frame_named(data_or_none(data_), name).texture;
}

Texture SpriteSheet::frame(int index) const {
    return frame_at(data_or_none(data_), index).texture;
}

std::vector<Texture> SpriteSheet::frames(std::string_view prefix) const {
    const SheetData& sheet = data_or_none(data_);
    const std::u32string wanted = assets::folded(prefix);
    std::multimap<std::u32string, Texture> ordered;
    for (const SheetData::Frame& frame : sheet.frames) {
        if (assets::folded(frame.name).starts_with(wanted))
            ordered.emplace(assets::counting_key(frame.name), frame.texture);
    }
    if (ordered.empty()) refuse_sheet_name(sheet, "frame that starts with", prefix, sheet.frames);
    std::vector<Texture> textures;
    for (const auto& [key, texture] : ordered) {
        textures.push_back(texture);
    }
    return textures;
}

std::vector<Texture> SpriteSheet::frames(int first, int last) const {
    std::vector<Texture> textures{frame(first)};
    while (first != last) {
        first += first < last ? 1 : -1;
        textures.push_back(frame(first));
    }
    return textures;
}

std::optional<Vec2> SpriteSheet::anchor(std::string_view name) const {
    return frame_named(data_or_none(data_), name).anchor;
}

std::vector<std::string> SpriteSheet::animation_names() const {
    return names_among(data_or_none(data_).animations);
}

Animation SpriteSheet::animation(std::string_view name) const {
    const formats::SheetAnimation& tag = animation_named(data_or_none(data_), name);
    const std::size_t steps = tag.steps == 0 ? tag.frames.size() : tag.steps;
    std::vector<AnimationFrame> shown;
    for (std::size_t step = 0; step < steps && !tag.frames.empty(); ++step) {
        const std::size_t place = step % tag.frames.size();
        const SheetData::Frame& frame = data_->frames[tag.frames[place]];
        shown.push_back(shown_for(frame, tag.durations.empty() ? frame.duration : tag.durations[place]));
    }
    return Animation{std::move(shown)};
}

Animation SpriteSheet::animation() const {
    std::vector<AnimationFrame> shown;
    for (const SheetData::Frame& frame : data_or_none(data_).frames) {
        shown.push_back(shown_for(frame, frame.duration));
    }
    return Animation{std::move(shown)};
}

bool SpriteSheet::loops(std::string_view name) const {
    return animation_named(data_or_none(data_), name).steps == 0;
}

std::vector<std::string> SpriteSheet::slice_names() const {
    return names_among(data_or_none(data_).slices);
}

SheetSlice SpriteSheet::slice(std::string_view name) const {
    const SheetData& sheet = data_or_none(data_);
    const formats::SheetSlice& found = require_named(sheet, "slice", sheet.slices, name);
    const SheetData::Frame& picture = sheet.slice_pictures[&found - sheet.slices.data()];
    return placed_slice(sheet, found, picture.texture, picture.number);
}

std::optional<SheetSlice> SpriteSheet::slice(std::string_view name, int frame_index) const {
    const SheetData& sheet = data_or_none(data_);
    const formats::SheetSlice& found = require_named(sheet, "slice", sheet.slices, name);
    const SheetData::Frame& whole = frame_at(sheet, frame_index);
    const formats::SliceKey* const key = found.key_at(whole.number);
    if (key == nullptr) return std::nullopt;
    return placed_slice(sheet, found, detail::cut_slice(whole.texture, *key), whole.number);
}

Properties SpriteSheet::properties() const {
    return data_or_none(data_).properties;
}

Properties SpriteSheet::animation_properties(std::string_view name) const {
    return animation_named(data_or_none(data_), name).properties;
}

Properties SpriteSheet::layer_properties(std::string_view name) const {
    return layer_named(data_or_none(data_), name).properties;
}

Properties SpriteSheet::cel_properties(std::string_view layer, int frame_index) const {
    const SheetData& sheet = data_or_none(data_);
    const std::map<std::size_t, Properties>& cels = layer_named(sheet, layer).cels;
    const auto cel = cels.find(frame_at(sheet, frame_index).number);
    return cel == cels.end() ? Properties{} : cel->second;
}

}  // namespace puck
