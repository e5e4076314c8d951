#include "formats/image_libraries.hpp"

#include "core/format.hpp"

#include <SDL_image.h>

#include <cstring>
#include <limits>
#include <memory>
#include <mutex>

namespace puck::formats {

namespace {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

SDL_Surface* load_surface(ImageFormat format, SDL_RWops* source, int width, int height) {
    switch (format) {
    case ImageFormat::jpeg:
        return IMG_LoadJPG_RW(source);
    case ImageFormat::webp:
        return IMG_LoadWEBP_RW(source);
    case ImageFormat::svg:
        return IMG_LoadSizedSVG_RW(source, width, height);
    case ImageFormat::tiff:
        return IMG_LoadTIF_RW(source);
    case ImageFormat::gif:
        return IMG_LoadGIF_RW(source);
    case ImageFormat::bmp:
        return IMG_LoadBMP_RW(source);
    case ImageFormat::tga:
        return IMG_LoadTGA_RW(source);
    case ImageFormat::png:
        break;
    }
    return IMG_LoadPNG_RW(source);
}

}  // namespace

Image decode_with_sdl(ImageFormat format, std::string_view bytes, const std::string& file_name, int width, int height) {
    static std::once_flag initialized;  // the loaders would otherwise race to do it
    std::call_once(initialized, [] { IMG_Init(IMG_INIT_JPG | IMG_INIT_TIF | IMG_INIT_WEBP); });
    if (bytes.size() > std::numeric_limits<int>::max()) throw FileError{file_name, "", "the image is over 2 GiB"};

    SDL_RWops* source = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
    if (source == nullptr) throw std::bad_alloc{};
    SDL_ClearError();
    SdlSurface surface{load_surface(format, source, width, height), SDL_FreeSurface};
    SDL_RWclose(source);
    if (surface) surface.reset(SDL_ConvertSurfaceFormat(surface.get(), SDL_PIXELFORMAT_RGBA32, 0));
    if (!surface) {
        const std::string_view cause = SDL_GetError();
        throw FileError{file_name, "",
                        format_text("the {} cannot be read: {}", name_of(format),
                                    cause.empty() ? "it is damaged or of an unusual kind" : cause)};
    }

    Image image{surface->w, surface->h};
    const auto* row = static_cast<const char*>(surface->pixels);
    for (std::size_t first = 0; first < image.pixels().size(); first += image.width(), row += surface->pitch) {
        std::memcpy(&image.pixels()[first], row, image.width() * sizeof(Pixel));
    }
    return image;
}

}  // namespace puck::formats
