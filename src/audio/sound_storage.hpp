#pragma once

namespace puck {

/// How a sound file is kept in memory. It makes no difference to what is heard.
enum class SoundStorage {
    automatic,  ///< Decoded up to 10 seconds, streamed if longer.
    decoded,    ///< As samples, about 0.8 MB for a second of stereo. The cheapest to play.
    streamed,   ///< As the file's bytes, which each voice decodes while it plays.
};

}  // namespace puck
