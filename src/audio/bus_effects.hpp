#pragma once

#include "audio/cue.hpp"

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace puck::audio {

/// A bus's reverb, and then its low-pass filter. A copy carries on from the same sample.
///
/// The reverb is a feedback delay network of eight lines, behind two all-pass filters for each side. The low-pass is a
/// Butterworth filter in state-variable form, which stays calm while its cut-off moves.
class BusEffects {
public:
    explicit BusEffects(int rate) : rate_{rate} {}

    void change(const BusSettings& settings, Seconds glide);
    void silence_echoes();
    /// Otherwise run() would change nothing.
    bool is_in_use() const;
    /// Whether it would give sound for silence.
    bool is_ringing() const { return is_in_use() && now_.frames_to_ring > 0; }

    /// Works in place, and moves on by `frames`. Up to 2 ms more are a look ahead, which the next call is given again.
    void run(std::span<float> stereo, std::size_t frames);

private:
    static constexpr std::size_t echo_count = 8;
    static constexpr std::size_t line_count = echo_count + 4;

    using Frame = std::array<float, 2>;

    struct Glide {
        float value = 0;
        float target = 0;
        std::size_t frames_left = 0;

        void start(float new_target, std::size_t frames);
        float next();
        bool is_zero() const { return value == 0 && target == 0; }
    };

    /// All that changes from frame to frame, but for what is in the lines. Each line is longer than the look ahead, so
    /// that needs only a copy of this.
    struct Running {
        /// The filter's coefficient, and how much of its output is heard.
        Glide tuning{};
        Glide filtered{};
        /// The gains into the reverb and out of it.
        Glide send{};
        Glide echoes{1, 1};
        Frame band{};
        Frame low{};
        std::array<float, echo_count> damped{};
        std::array<std::size_t, line_count> places{};
        std::size_t frames_to_ring = 0;
    };

    std::size_t frames_in(double seconds) const;
    void make_lines();
    void run_frames(std::span<float> stereo, Running& running, bool writes);
    Frame echo(Frame input, Running& running, bool writes);
    static Frame filter(Frame input, Running& running);

    int rate_;
    Running now_;
    /// The echoes' and then the all-pass filters'. Empty while there is no reverb.
    std::array<std::vector<float>, line_count> lines_;
    std::array<float, echo_count> feedback_{};
    /// Makes the echoes equally loud whatever their decay.
    float input_gain_ = 0;
    float damping_ = 0;
    std::size_t ring_frames_ = 0;
};

}  // namespace puck::audio
