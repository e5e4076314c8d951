#include <puck/gfx/animation.hpp>

#include "core/format.hpp"
#include "core/require.hpp"

#include <algorithm>

namespace puck {
namespace {

std::vector<AnimationFrame> evenly_timed(const std::vector<Texture>& textures, Seconds duration) {
    std::vector<AnimationFrame> frames;
    frames.reserve(textures.size());
    for (const Texture& texture : textures) {
        frames.push_back({texture, duration});
    }
    return frames;
}

}  // namespace

struct Animation::Data {
    std::vector<AnimationFrame> frames;
    std::vector<Seconds> ends;
};

Animation::Animation(const std::vector<Texture>& textures, Seconds time_per_frame)
    : Animation{evenly_timed(textures, time_per_frame)} {}

Animation::Animation(std::vector<AnimationFrame> frames) {
    if (frames.empty()) fail("Animation: there are no frames");
    Data data{std::move(frames), {}};
    Seconds end{};
    for (const AnimationFrame& frame : data.frames) {
        if (!frame.texture) fail("Animation: frame {} has no texture", data.ends.size());
        require_positive(frame.duration, "Animation: a frame's duration");
        end += frame.duration;
        data.ends.push_back(end);
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

int Animation::frame_count() const {
    return data_ ? static_cast<int>(data_->frames.size()) : 0;
}

AnimationFrame Animation::frame(int index) const {
    if (index < 0 || index >= frame_count()) fail("Animation::frame: there is no frame {} of {}", index, frame_count());
    return data_->frames[index];
}

Seconds Animation::duration() const {
    return data_ ? data_->ends.back() : Seconds{};
}

int Animation::index_at(Seconds time) const {
    if (!data_) return 0;
    // A microsecond's grace, so that six sixtieths of a second make a tenth.
    const std::vector<Seconds>& ends = data_->ends;
    return static_cast<int>(std::upper_bound(ends.begin(), ends.end() - 1, time + 1us) - ends.begin());
}

Animation Animation::reversed() const {
    return data_ ? Animation{std::vector<AnimationFrame>(data_->frames.rbegin(), data_->frames.rend())} : Animation{};
}

Animation Animation::ping_pong() const {
    if (frame_count() < 3) return *this;
    std::vector<AnimationFrame> frames = data_->frames;
    frames.insert(frames.end(), data_->frames.rbegin() + 1, data_->frames.rend() - 1);
    return Animation{std::move(frames)};
}

}  // namespace puck
