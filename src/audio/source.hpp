#pragma once

#include "audio/sound_data.hpp"

#include <puck/audio/sound.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace puck::audio {

class Stream;

/// The samples that one voice plays, as an endless row of frames: silence, the sound, and then either silence or the
/// loop again. Copies share a streamed sound's decoder and what it has decoded, so they must be read on one thread.
class Source {
public:
    Source() = default;
    /// Opens a streamed sound's decoder near `first_frame`, so that mixing need not wait for that. `loop` is
    /// empty for a sound that plays once.
    Source(const Sound& sound, formats::FrameRange loop, std::int64_t first_frame);

    /// As it was when the source was made.
    const detail::SoundData& sound() const { return *sound_; }
    bool loops() const { return !loop_.empty(); }

    /// Fills `samples` with one channel, from frame `first` on.
    void read(int channel, std::int64_t first, std::span<float> samples) const;
    /// Frees what was decoded well before `frame`. Reading it again would be slow.
    void forget_before(std::int64_t frame) const;

    /// Null unless a streamed file has proved to be damaged, and so has fallen silent. Any thread may ask.
    const std::string* fault() const;

private:
    std::shared_ptr<const detail::SoundData> sound_;
    formats::FrameRange loop_;
    std::shared_ptr<Stream> stream_;
};

}  // namespace puck::audio
