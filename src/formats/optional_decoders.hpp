#pragma once

// The decoders that a build can leave out. Only the table names them, so a program that is linked with a table of its
// own does not carry the others. One that has a library to itself is alone in a file outside the unity build.

#include "formats/image_header.hpp"
#include "formats/sound/decoder.hpp"

#include <puck/core/error.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck::formats {

class Value;
struct ReadOptions;
struct Sheet;

struct AsepriteReaders {
    /// The first frame.
    Image (*image)(std::string_view bytes, const std::string& file_name);
    Sheet (*sheet)(std::string_view bytes, const std::string& file_name);
    /// Those whose tilesets it shows.
    std::vector<std::string> (*linked_files)(std::string_view bytes, const std::string& file_name);
};
extern const AsepriteReaders aseprite_readers;

/// Every kind of sheet but Aseprite's own file.
Sheet read_sheet_or_gif(const std::string& path, const ReadOptions& options);

/// Passes the inflated bytes to `take` until that returns false, and returns whether it never did.
bool unpack_zstd(std::string_view bytes, const Value& where, const std::function<bool(std::string_view)>& take);
Image decode_webp(std::string_view bytes, const std::string& file_name, const ImageHeader& header);
std::unique_ptr<SoundDecoder> open_vorbis(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_opus(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_flac(const SoundFile& file);
std::unique_ptr<SoundDecoder> open_mp3(const SoundFile& file);

/// A member's name is the word that `puck pack --uses` writes for it. It is null if the decoder was left out.
struct OptionalDecoders {
    decltype(&decode_webp) webp = nullptr;
    const AsepriteReaders* aseprite = nullptr;
    decltype(&read_sheet_or_gif) sheet = nullptr;
    decltype(&open_vorbis) vorbis = nullptr;
    decltype(&open_opus) opus = nullptr;
    decltype(&open_flac) flac = nullptr;
    decltype(&open_mp3) mp3 = nullptr;
    decltype(&unpack_zstd) zstd = nullptr;
};

const OptionalDecoders& optional_decoders();

/// What to throw for a null member.
inline FileError decoder_left_out(const std::string& file_name, const std::string& format) {
    return {file_name, "", "this build has no " + format + " decoder, since none of the packed assets needs one"};
}

}  // namespace puck::formats
