#pragma once

#include <puck/core/time.hpp>
#include <puck/gfx/texture.hpp>

#include <memory>
#include <vector>

namespace puck {

struct AnimationFrame {
    Texture texture{};
    Seconds duration{};
};

/// Textures to show one after another, for act::animate. It never changes, copies share it, and it belongs to no App.
class Animation {
public:
    /// No frames: it tests false and takes no time.
    Animation() = default;
    /// These throw Error for no frames, an empty texture, or a duration that is not above zero.
    Animation(const std::vector<Texture>& textures, Seconds time_per_frame);
    explicit Animation(std::vector<AnimationFrame> frames);

    explicit operator bool() const { return data_ != nullptr; }

    int frame_count() const;
    /// Throws Error if there is no such frame.
    AnimationFrame frame(int index) const;
    Seconds duration() const;
    /// The frame that shows at a time: the first before the start, and the last from the end on.
    int index_at(Seconds time) const;

    /// From the last frame to the first.
    Animation reversed() const;
    /// Forwards and then back, without the two ends twice, so that it loops evenly.
    Animation ping_pong() const;

    /// True for copies of one animation.
    friend bool operator==(const Animation&, const Animation&) = default;

private:
    struct Data;

    std::shared_ptr<const Data> data_;
};

}  // namespace puck
