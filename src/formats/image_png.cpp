#include "formats/image_libraries.hpp"

#include "core/format.hpp"

#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>

namespace puck::formats {

namespace {

/// One run of libpng over a file in memory.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : bytes_{bytes} {}
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    /// libpng fails by longjmp, so nothing that this calls may hold an object with a destructor.
    bool read_into(Image& image) {
        if (info_ == nullptr) throw std::bad_alloc{};
        if (setjmp(png_jmpbuf(png_)) != 0) return false;
        read_rows(image);
        return true;
    }

    std::size_t offset() const { return offset_; }
    const char* fault() const { return fault_.data(); }

private:
    void read_rows(Image& image) {
        png_set_read_fn(png_, this, on_read);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // profiles and text are not inflated
        png_read_info(png_, info_);
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t first = 0; first < image.pixels().size(); first += image.width()) {
                png_read_row(png_, reinterpret_cast<png_bytep>(&image.pixels()[first]), nullptr);
            }
        }
    }

    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        PngReader& reader = *static_cast<PngReader*>(png_get_io_ptr(png));
        if (count > reader.bytes_.size() - reader.offset_) png_error(png, "it is cut short");
        std::memcpy(out, reader.bytes_.data() + reader.offset_, count);
        reader.offset_ += count;
    }

    static void on_error(png_structp png, png_const_charp message) {
        PngReader& reader = *static_cast<PngReader*>(png_get_error_ptr(png));
        std::snprintf(reader.fault_.data(), reader.fault_.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp, png_const_charp) {}

    std::string_view bytes_;
    std::size_t offset_ = 0;
    std::array<char, 128> fault_{};
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Image decode_png(std::string_view bytes, const std::string& file_name, const ImageHeader& header) {
    Image image{header.width, header.height};
    PngReader reader{bytes};
    if (!reader.read_into(image)) {
        throw FileError{file_name, format_text("byte {}", reader.offset()),
                        format_text("the PNG is damaged: {}", reader.fault())};
    }
    return image;
}

std::string encode_png(const Image& image) {
    if (image.empty()) fail("Image::save_png: the image is empty");
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width();
    png.height = image.height();
    png.format = PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels().data(), 0, nullptr) == 0) {
        fail("Image::save_png: {}", png.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace puck::formats
