#pragma once

#include "audio/cue.hpp"
#include "audio/resampler.hpp"
#include "audio/source.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace puck::audio {

/// One sound in a Mix. A copy carries on from the same sample.
class Channel {
public:
    /// Room to work in, which all channels share.
    struct Scratch {
        std::vector<float> input;
        std::vector<float> resampled;
    };

    Channel(const Cue& start, int output_rate);

    /// Zero once it is only dying away.
    std::uint64_t voice() const { return voice_; }
    AudioBus bus() const { return bus_; }
    bool is_paused() const { return paused_; }
    bool has_ended() const;

    /// A pause silences it at once, and a resume rises from silence at the same sample.
    void change(ChannelSettings settings, Seconds glide);
    void fade_out(Seconds time);
    void rise_from_silence();
    /// Leaves its voice, and plays on to the sound's end if that is near.
    void finish();

    /// Adds its next frames to a stereo sum, and stays where it is.
    void add_to(std::span<float> sum, Scratch& scratch) const;
    void advance(std::size_t frames);
    void forget_played() const { source_.forget_before(cursor_.frame); }

private:
    /// From each channel of the sound to the left and the right speaker.
    using Gains = std::array<std::array<float, 2>, 2>;

    void glide_to(const Gains& gains, Seconds time);
    /// The first frame that adds nothing, were it not to loop.
    std::int64_t end_frame() const;

    std::uint64_t voice_;
    AudioBus bus_;
    Source source_;
    int output_rate_;
    Cursor cursor_;
    Resampler resampler_;
    bool paused_ = false;
    bool is_fading_out_ = false;

    /// Those of the last frame that was played. They move in a straight line to `target_`.
    Gains gains_{};
    Gains target_{};
    std::size_t glide_frames_ = 0;
};

}  // namespace puck::audio
