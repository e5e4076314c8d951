#pragma once

// OpenAL's sources and buffers. Every call here, destructors included, needs a Device::Scope.

#include "audio/sound_reader.hpp"

#include <puck/audio/sound.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace puck::audio {

class Buffer {
public:
    Buffer();
    ~Buffer();
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    unsigned name() const { return name_; }
    void fill(std::span<const float> samples, int channels, int rate);

private:
    unsigned name_ = 0;
};

/// Decodes a streamed sound into a source's queue. A loop's end and start meet inside a buffer, so it has no gap.
class Stream {
public:
    Stream(const Sound& sound, std::int64_t first_frame, bool loop);

    /// Takes back the buffers that have been heard, and queues one more. Returns whether there was one to queue.
    bool feed(unsigned source);
    bool has_ended() const { return has_ended_; }

private:
    std::size_t read_block();

    SoundReader reader_;
    bool loop_;
    bool has_ended_ = false;
    std::vector<float> block_;
    /// A ring of a tenth of a second each.
    std::array<Buffer, 8> buffers_;
    std::size_t next_buffer_ = 0;
};

/// What a source is told each tick.
struct SourceSettings {
    float gain = 1;
    float rate = 1;
    float pan = 0;
    bool paused = false;

    friend bool operator==(const SourceSettings&, const SourceSettings&) = default;
};

/// Plays one sound at a time, and is then used again.
class Source {
public:
    Source();
    ~Source();
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    void start(const Buffer& buffer, std::int64_t first_frame, bool loop, SourceSettings settings);
    void start(std::unique_ptr<Stream> stream, SourceSettings settings);
    void stop();

    SourceSettings settings() const { return settings_; }
    void change(SourceSettings settings);

    /// Queues a stream's next buffer, and returns whether there was one. Throws FileError for a damaged file.
    bool feed();
    bool has_finished() const;

private:
    void send_settings() const;
    int state() const;

    unsigned name_ = 0;
    SourceSettings settings_;
    std::unique_ptr<Stream> stream_;
};

}  // namespace puck::audio
