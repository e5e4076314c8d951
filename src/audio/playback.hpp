#pragma once

#include "audio/device.hpp"
#include "audio/source.hpp"
#include "audio/voice_table.hpp"

#include <condition_variable>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace puck::audio {

/// Makes a device sound as a VoiceTable says. Nothing flows back to the table.
class Playback {
public:
    explicit Playback(std::unique_ptr<Device> device);
    ~Playback();
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    /// Starts, changes and stops sources to match the voices. A voice without a source starts from its position.
    void follow(detail::VoiceTable& voices, Seconds dt);
    /// Call it before the table drops the voices that have run out.
    void note_endings(detail::VoiceTable& voices);
    void stop_all();

    /// Mixes the next stereo samples of a loopback device.
    void render(std::span<float> samples);

    bool is_connected() const { return device_->is_connected(); }
    void set_paused(bool paused) { device_->set_paused(paused); }

private:
    /// A source, and the voice that it plays.
    struct Channel {
        std::unique_ptr<Source> source{};
        /// Keeps the buffer in the cache.
        Sound sound{};
        std::uint64_t voice = 0;
        std::uint32_t seek_count = 0;
        /// Once its voice has gone: for how much longer it may sound.
        Seconds grace{};
    };

    using SoundKey = std::weak_ptr<const detail::SoundData>;

    void start(const VoiceState& voice, SourceSettings settings);
    void release(Channel& channel, Seconds grace);
    void retire_channels(Seconds dt);
    const Buffer& buffer_of(const Sound& sound);
    bool feed_streams();
    void feed_until_closed();

    std::unique_ptr<Device> device_;
    std::map<SoundKey, Buffer, std::owner_less<>> buffers_;
    std::vector<Channel> channels_;
    std::vector<std::unique_ptr<Source>> spare_sources_;
    /// Faults of streams, kept to be logged on the game's thread.
    std::vector<std::string> faults_;

    /// Guards all of the above against the feeder, which only a real device has.
    std::mutex mutex_;
    std::condition_variable wake_feeder_;
    bool is_closing_ = false;
    std::thread feeder_;
};

}  // namespace puck::audio
