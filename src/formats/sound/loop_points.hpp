#pragma once

// The loops that sound files mark. A mark that makes no sense gives none, as the sound itself is whole.

#include "formats/sound/decoder.hpp"

#include <span>
#include <string_view>

namespace puck::formats {

/// The first loop of a WAV file's `smpl` chunk.
FrameRange wav_loop(std::string_view bytes);
/// From LOOPSTART with LOOPLENGTH or LOOPEND, which count frames or are times such as 1:02.5.
FrameRange comment_loop(std::span<const std::string_view> comments, int rate);
/// The same, for comments as libvorbis and opusfile give them.
FrameRange comment_loop(char* const* texts, const int* lengths, int count, int rate);
FrameRange flac_loop(std::string_view bytes, int rate);

}  // namespace puck::formats
