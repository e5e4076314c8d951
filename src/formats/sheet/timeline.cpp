#include "formats/sheet/timeline.hpp"

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/limits.hpp"
#include "formats/sheet/readers.hpp"

#include <algorithm>

namespace puck::formats {

const SliceKey* SheetSlice::key_at(std::size_t frame) const {
    const auto next = std::ranges::upper_bound(keys, frame, {}, &SliceKey::frame);
    if (next == keys.begin()) return nullptr;
    const SliceKey& key = *std::prev(next);
    return key.area.width > 0 && key.area.height > 0 ? &key : nullptr;
}

namespace sheet {
namespace {

SheetAnimation animation_of(const SheetTag& tag, const std::map<std::size_t, std::size_t>& index_of) {
    SheetAnimation animation{.name = tag.name, .properties = tag.properties};
    std::vector<std::size_t>& frames = animation.frames;
    for (auto frame = index_of.lower_bound(tag.from); frame != index_of.end() && frame->first <= tag.to; ++frame) {
        frames.push_back(frame->second);
    }
    if (tag.is_reversed) std::ranges::reverse(frames);

    const std::size_t length = frames.size();
    animation.steps = tag.passes * length;
    if (tag.comes_back && length > 1) {
        for (std::size_t i = length - 2; i > 0; --i)
            frames.push_back(frames[i]);
        // Aseprite counts each way as a pass, and shows the frame at a turn once.
        if (tag.passes > 0) animation.steps = tag.passes * (length - 1) + 1;
    }
    return animation;
}

/// The one that is called "pivot", or else the only one that has a pivot.
const SheetSlice* find_pivot_slice(const std::vector<SheetSlice>& slices) {
    const auto has_pivot = [](const SheetSlice& slice) { return !slice.keys.empty() && slice.keys.front().pivot; };
    for (const SheetSlice& slice : slices) {
        if (has_pivot(slice) && same_ignoring_case(slice.name, "pivot")) return &slice;
    }
    return std::ranges::count_if(slices, has_pivot) == 1 ? &*std::ranges::find_if(slices, has_pivot) : nullptr;
}

}  // namespace

void add_tags(Sheet& sheet, const std::string& path, std::span<const SheetTag> tags, std::size_t frame_count) {
    std::map<std::size_t, std::size_t> index_of;
    for (std::size_t index = 0; index < frame_count; ++index) {
        index_of.emplace(sheet.frames[index].number, index);
    }
    std::size_t total = 0;
    for (const SheetTag& tag : tags) {
        SheetAnimation animation = animation_of(tag, index_of);
        total += animation.frames.size();
        if (total > limits::animation_frames) {
            throw FileError{
                path, tag.place,
                format_text("the animations have more frames than the limit of {}", limits::animation_frames)};
        }
        if (!animation.frames.empty()) sheet.animations.push_back(std::move(animation));
    }
}

void add_slices(Sheet& sheet, std::vector<SheetSlice> slices) {
    sheet.slices = std::move(slices);
    for (SheetSlice& slice : sheet.slices) {
        std::map<std::size_t, SliceKey> by_frame;
        for (const SliceKey& key : slice.keys) {
            by_frame[key.frame] = key;
        }
        slice.keys.clear();
        for (const auto& [frame, key] : by_frame) {
            slice.keys.push_back(key);
        }
    }
    const SheetSlice* const slice = find_pivot_slice(sheet.slices);
    if (slice == nullptr) return;
    for (SheetFrame& frame : sheet.frames) {
        const SliceKey* const key = slice->key_at(frame.number);
        if (key != nullptr && key->pivot) set_pivot(frame, Vec2{key->area.x, key->area.y} + *key->pivot);
    }
}

}  // namespace sheet
}  // namespace puck::formats
