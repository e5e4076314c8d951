#pragma once

#include <puck/core/time.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace puck {

namespace detail {
struct SoundAccess;
struct SoundData;
}  // namespace detail

/// A recording that can be played any number of times at once. Copies share it, and it belongs to no App, so any
/// thread may use it. It changes only when its file is watched and reloads.
class Sound {
public:
    /// No sound: it tests false, its getters give zero, and playing it throws.
    Sound() = default;

    /// `samples` run from -1 to 1, left before right in stereo. `channels` is 1 or 2, and `rate` is in frames a
    /// second, from 1,000 to 384,000.
    static Sound from_samples(std::vector<float> samples, int channels, int rate);

    Seconds duration() const;
    /// The length in samples of one channel.
    std::int64_t frame_count() const;
    /// 1 or 2. A surround file is mixed down to stereo.
    int channels() const;
    int rate() const;
    bool is_streamed() const;
    /// The part that its file marks as a loop, or else all of it.
    Seconds loop_start() const;
    Seconds loop_end() const;

    explicit operator bool() const { return data_ != nullptr; }
    /// Whether one is a copy of the other.
    friend bool operator==(const Sound&, const Sound&) = default;

private:
    friend detail::SoundAccess;
    std::shared_ptr<const detail::SoundData> data_;
};

}  // namespace puck
