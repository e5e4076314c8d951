#pragma once

#include "audio/bus_effects.hpp"
#include "audio/channel.hpp"
#include "audio/cue.hpp"
#include "audio/limiter.hpp"

#include <array>
#include <span>
#include <vector>

namespace puck::audio {

/// Turns cues into stereo samples, left before right. All that is heard or captured comes from one of these.
class Mix {
public:
    /// `rate` is in frames a second.
    explicit Mix(int rate)
        : rate_{rate}, state_{{}, Limiter{rate}, {BusEffects{rate}, BusEffects{rate}, BusEffects{rate}}} {}

    int rate() const { return rate_; }
    /// How many channels are not paused, and buses still ring. With none, it gives silence and time changes nothing.
    int running_count() const { return state_.running_count(); }

    /// They take effect from the next frame. One for a voice that it does not have is ignored.
    void apply(std::span<const Cue> cues);
    void stop_all();
    /// For an output that has fallen silent in the meantime.
    void rise_from_silence();

    void render(std::span<float> samples);
    /// Gives what render would, and stays where it is. Returns the part that it filled: once past `least`, it stops
    /// when the times for which its channels have played add up to `budget`.
    std::span<float> preview(std::span<float> samples, Seconds least, Seconds budget);

private:
    /// All that changes as time passes.
    struct State {
        std::vector<Channel> channels;
        Limiter limiter;
        std::array<BusEffects, 3> buses;

        BusEffects& effects_of(AudioBus bus) { return buses[static_cast<std::size_t>(bus)]; }
        int running_count() const;
    };

    void apply(const Cue& cue);
    void run(State& state, std::span<float> block);

    int rate_;
    State state_;
    std::vector<float> sum_;
    std::vector<float> bus_sum_;
    Channel::Scratch scratch_;
};

}  // namespace puck::audio
