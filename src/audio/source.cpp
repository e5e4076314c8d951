#include "audio/source.hpp"

#include "audio/resampler.hpp"
#include "audio/sound_data.hpp"
#include "audio/sound_reader.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

namespace puck::audio {
namespace {

/// One that plays once is never read past its end, so it can be taken for a loop of it all.
formats::FrameRange range_to_play(const detail::SoundData& sound, formats::FrameRange loop) {
    return loop.empty() ? formats::FrameRange{0, sound.frames} : loop;
}

}  // namespace

/// Decodes a streamed sound as it is read, and keeps a window of it. A loop's frames count on past its end.
class Stream {
public:
    Stream(const detail::SoundData& sound, formats::FrameRange loop, std::int64_t first_frame)
        : sound_{&sound}, loop_{range_to_play(sound, loop)}, begin_{first_frame}, end_{first_frame} {
        frames(first_frame, 1);
    }

    /// Interleaved, and empty after a fault.
    std::span<const float> frames(std::int64_t first, std::int64_t count) {
        if (has_fault_) return {};
        try {
            if (first < begin_ || first > end_ + slack()) {
                window_.clear();
                begin_ = end_ = first;
            }
            while (end_ < first + count)
                decode_block();
        } catch (const std::exception& error) {
            fault_ = error.what();
            has_fault_ = true;
            return {};
        }
        return std::span{window_}.subspan(samples_in(first - begin_), samples_in(count));
    }

    void forget_before(std::int64_t frame) {
        const std::int64_t unwanted = std::min(frame - slack(), end_) - begin_;
        if (unwanted < slack()) return;
        window_.erase(window_.begin(), window_.begin() + static_cast<std::ptrdiff_t>(samples_in(unwanted)));
        begin_ += unwanted;
    }

    const std::string* fault() const { return has_fault_ ? &fault_ : nullptr; }

private:
    /// Decoding this many frames takes about as long as a seek.
    std::int64_t slack() const { return sound_->rate / 4; }
    std::size_t samples_in(std::int64_t frames) const { return static_cast<std::size_t>(frames * sound_->channels); }

    void decode_block() {
        constexpr std::int64_t block_frames = 1024;
        const std::int64_t at = loop_.wrapped(end_);
        const std::int64_t count = std::min(block_frames, loop_.end - at);
        window_.resize(window_.size() + samples_in(count));
        const std::span<float> block = std::span{window_}.last(samples_in(count));
        if (end_ >= loop_.end && end_ - loop_.size() >= begin_) {
            // A short loop would otherwise cost a seek for every few frames.
            std::copy_n(block.data() - samples_in(loop_.size()), block.size(), block.data());
        } else {
            if (!reader_) reader_.emplace(sound_->file);
            reader_->seek(at);
            reader_->read(block);
        }
        end_ += count;
    }

    /// Each Source that shares the stream keeps it alive.
    const detail::SoundData* sound_;
    formats::FrameRange loop_;
    std::optional<SoundReader> reader_;
    /// The frames from `begin_` to `end_`.
    std::vector<float> window_;
    std::int64_t begin_;
    std::int64_t end_;
    std::string fault_;
    std::atomic<bool> has_fault_ = false;
};

Source::Source(const Sound& sound, formats::FrameRange loop, std::int64_t first_frame)
    : sound_{detail::SoundAccess::data(sound)}, loop_{loop} {
    if (!sound.is_streamed()) return;
    const std::int64_t first_read = std::max<std::int64_t>(first_frame - Resampler::longest_reach, 0);
    stream_ = std::make_shared<Stream>(*sound_, loop_, first_read);
}

void Source::read(int channel, std::int64_t first, std::span<float> samples) const {
    const detail::SoundData& data = *sound_;
    const auto channels = static_cast<std::size_t>(data.channels);
    std::ranges::fill(samples, 0.0f);
    const formats::FrameRange range = range_to_play(data, loop_);
    const std::int64_t end = loops() ? first + std::ssize(samples) : std::min(first + std::ssize(samples), data.frames);
    for (std::int64_t at = std::max<std::int64_t>(first, 0); at < end;) {
        const std::int64_t count = std::min(end - at, range.end - range.wrapped(at));
        const std::span<const float> from =
            stream_ ? stream_->frames(at, count)
                    : std::span{data.samples}.subspan(static_cast<std::size_t>(range.wrapped(at)) * channels,
                                                      static_cast<std::size_t>(count) * channels);
        float* to = samples.data() + (at - first);
        for (std::size_t i = channel; i < from.size(); i += channels)
            *to++ = from[i];
        at += count;
    }
}

void Source::forget_before(std::int64_t frame) const {
    if (stream_) stream_->forget_before(frame);
}

const std::string* Source::fault() const {
    return stream_ ? stream_->fault() : nullptr;
}

}  // namespace puck::audio
