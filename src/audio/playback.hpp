#pragma once

#include "audio/cue.hpp"
#include "audio/voice_table.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace puck::audio {

/// Writes the cues that make a Mix sound as a VoiceTable says. Nothing flows back to the table.
class Playback {
public:
    /// Starts, changes and stops channels to match the voices, with changes spread over `dt`. A voice without a channel
    /// starts from its position, or from where it began if it is no loop and has played for less than `lateness`.
    void follow(detail::VoiceTable& voices, Seconds dt, Seconds lateness = {});
    /// Call it before the table drops the voices that have run out.
    void note_endings(detail::VoiceTable& voices);
    /// Until the next follow.
    void pause_all();
    void stop_all();

    /// Those written since they were last cleared.
    std::span<const Cue> cues() const { return cues_; }
    void clear_cues() { cues_.clear(); }

private:
    /// What the Mix was last told of a voice.
    struct Told {
        std::uint64_t voice = 0;
        std::uint32_t seek_count = 0;
        ChannelSettings settings{};
        Source source{};
        bool has_warned = false;
    };

    void start(const VoiceState& voice, ChannelSettings settings, Seconds glide, Seconds lateness);
    void change(Told& told, ChannelSettings settings, Seconds glide);
    void tell_bus(std::size_t index, const BusSettings& settings, Seconds glide);
    /// The next follow then tells them all again, as a new device's Mix needs.
    void silence_buses();

    std::vector<Told> told_;
    /// None for a bus that has never had effects.
    std::array<std::optional<BusSettings>, 3> told_buses_;
    std::vector<Cue> cues_;
};

}  // namespace puck::audio
