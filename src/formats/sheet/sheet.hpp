#pragma once

// Sprite sheets as plain data: Cocos property lists, TexturePacker, PixiJS and Aseprite JSON, Starling and Kenney XML,
// libGDX atlases, Aseprite's own files and GIFs.

#include <puck/core/time.hpp>
#include <puck/core/vec2.hpp>
#include <puck/formats/image.hpp>

#include "formats/document/references.hpp"
#include "formats/sheet/timeline.hpp"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace puck::formats {

/// A corner of a frame that was packed as a polygon. Both positions are in pixels from the top left.
struct SheetVertex {
    Vec2 in_source{};
    Vec2 in_page{};
};

/// The source is the picture as it was drawn, before it was trimmed and packed.
struct SheetFrame {
    std::string name{};
    std::vector<std::string> aliases{};
    /// Its place in the drawing, which slices and cels go by. It is its index unless frames were left out.
    std::size_t number = 0;
    /// An index into Sheet::pages or Sheet::pictures.
    std::size_t page = 0;
    /// The pixels as they are stored, so with the sides swapped if `rotated`. It may be empty.
    PixelRect region{};
    /// Stored a quarter turn clockwise: the picture's top left corner is the region's top right one.
    bool rotated = false;
    /// Stored a half turn round, besides that.
    bool is_upside_down = false;
    Vec2 source_size{};
    /// From the top left of the source to that of the stored picture, y down. It may hold halves.
    Vec2 trim{};
    /// As a fraction of the source, from its bottom left, when the sheet states one.
    std::optional<Vec2> anchor{};
    /// Zero unless the sheet is Aseprite's or a GIF.
    Seconds duration{};
    /// When there are any, the region also holds parts of other frames. Three corners make a triangle.
    std::vector<SheetVertex> triangles{};
    /// The file that describes it, if that is not the sheet's own. See also Sheet::borrows_frames.
    std::string file{};
    /// Where it does, for errors.
    std::string place{};

    /// Of the stored picture when it is upright.
    Vec2 trimmed_size() const {
        return rotated ? Vec2{region.height, region.width} : Vec2{region.width, region.height};
    }
};

struct SheetAnimation {
    std::string name{};
    /// One cycle, as indices into Sheet::frames. There and back over three frames is 0, 1, 2, 1.
    std::vector<std::size_t> frames{};
    /// How many frames are shown, going round the cycle, before it ends. Zero is for ever.
    std::size_t steps = 0;
    /// One for each of `frames`, or none if they last as long as they do anywhere.
    std::vector<Seconds> durations{};
    Properties properties{};
};

struct Sheet {
    /// Such as "Cocos plist 2" or "Aseprite JSON".
    std::string format{};
    std::vector<ImageRef> pages{};
    /// In place of pages, for a file that has its own pixels. Its frames fit them.
    std::vector<std::shared_ptr<Image>> pictures{};
    /// The other files that `pictures` were drawn from.
    std::vector<std::string> linked_files{};
    /// For a list of animations: a frame is only a name, and a `file` that is the sheet that has it or an image.
    bool borrows_frames = false;
    /// In the file's order. Names can repeat, here and among the animations.
    std::vector<SheetFrame> frames{};
    std::vector<SheetAnimation> animations{};
    std::vector<SheetSlice> slices{};
    std::vector<SheetLayer> layers{};
    Properties properties{};
    /// The scale that the pictures were exported at.
    float scale = 1;
    bool has_premultiplied_alpha = false;
};

/// Throws FileError. A missing image is no fault: see its ImageRef.
Sheet read_sheet(const std::string& path, const ReadOptions& options = {});

/// The further files that its frames are from, each once. Pages are not among them.
std::vector<std::string> other_files_of(const Sheet& sheet);

/// Throws FileError if a frame lies outside a page of the given real size. `path` is the sheet's.
void require_frames_fit(const Sheet& sheet, const std::string& path, std::size_t page, int width, int height);

}  // namespace puck::formats
