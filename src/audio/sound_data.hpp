#pragma once

#include "audio/sound_storage.hpp"
#include "formats/sound/decoder.hpp"

#include <puck/audio/sound.hpp>

#include <memory>
#include <string>
#include <vector>

namespace puck::detail {

struct SoundData {
    std::int64_t frames = 0;
    int channels = 0;
    int rate = 0;
    formats::FrameRange loop{};
    /// Empty when streamed.
    std::vector<float> samples{};
    /// Without bytes when decoded.
    formats::SoundFile file{};
    /// What its file has been reloaded as. The thread that mixes never looks here.
    mutable std::shared_ptr<const SoundData> newer{};
};

struct SoundAccess {
    /// The newest. Null for no sound.
    static const std::shared_ptr<const SoundData>& data(const Sound& sound) {
        return sound.data_ && sound.data_->newer ? sound.data_->newer : sound.data_;
    }
    /// Makes every copy of `sound` stand for `fresh`. No other thread may be using a copy.
    static void replace(const Sound& sound, const Sound& fresh) { sound.data_->newer = fresh.data_; }
    static long use_count(const Sound& sound) { return sound.data_.use_count(); }

    static Sound make(SoundData data) {
        Sound sound;
        sound.data_ = std::make_shared<const SoundData>(std::move(data));
        return sound;
    }
};

}  // namespace puck::detail

namespace puck::audio {

/// Makes a Sound of a file's bytes, on any thread. `name` is for errors, which are FileErrors. Pass
/// assets::aac_module as `find_aac`.
Sound load_sound(std::string name, std::string bytes, SoundStorage storage = SoundStorage::automatic,
                 formats::FindAacModule find_aac = nullptr);

}  // namespace puck::audio
