#include "commands.hpp"
#include "map_picture.hpp"

#include "core/format.hpp"
#include "formats/file_kind.hpp"

namespace puck::tool {
namespace {

Image draw_file(const RenderOptions& options) {
    const formats::FileKind kind = formats::detect_file_kind(options.file);
    if (kind == formats::FileKind::map) return draw_map(options.file, !options.no_objects);
    throw FileError{options.file, {}, format_text("its kind is \"{}\", and only a map can be drawn", name_of(kind))};
}

}  // namespace

int render(const RenderOptions& options) {
    draw_file(options).save_png(options.output);
    return 0;
}

}  // namespace puck::tool
