// TexturePacker's JSON, with what PixiJS and Aseprite add to it.

#include "core/format.hpp"
#include "formats/document/text.hpp"
#include "formats/file_kind.hpp"
#include "formats/limits.hpp"
#include "formats/sheet/readers.hpp"
#include "platform/files.hpp"

#include <map>
#include <set>
#include <utility>

namespace puck::formats::sheet {
namespace {

/// [[1, 2], [3, 4]] as 1, 2, 3, 4.
std::vector<float> flattened(const Value& rows) {
    std::vector<float> numbers;
    for (const Value& row : rows.members()) {
        for (const Value& item : row.members())
            numbers.push_back(item.real());
    }
    return numbers;
}

void add_json_frames(Sheet& sheet, const Value& frames, std::size_t page) {
    for (const Value& node : frames.members()) {
        std::string name = frames.kind() == ValueKind::list ? node["filename"].name() : std::string{node.key()};
        const Value rect = node["frame"];
        if (!rect) rect.refuse("a rectangle");
        SheetFrame& frame = add_frame(sheet, node, std::move(name), {rect["x"].real(), rect["y"].real()},
                                      {rect["w"].real(), rect["h"].real()}, node["rotated"].flag_or(false));
        frame.page = page;
        set_source_size(frame, node, {node["sourceSize"]["w"].real_or(0), node["sourceSize"]["h"].real_or(0)});
        frame.trim = {node["spriteSourceSize"]["x"].real_or(0), node["spriteSourceSize"]["y"].real_or(0)};
        if (const Value pivot = node["pivot"].or_else(node["anchor"])) {
            frame.anchor = Vec2{pivot["x"].real(), 1 - pivot["y"].real()};
        }
        frame.duration = Seconds{node["duration"].real_or(0) / 1000.0};
        if (frame.duration.count() < 0) node["duration"].refuse("zero or more");
        set_triangles(frame, node, flattened(node["vertices"]), flattened(node["verticesUV"]),
                      flattened(node["triangles"]));
    }
}

/// PixiJS's multipack has a file for each page, and each names the others.
void add_related_packs(Sheet& sheet, const Value& names, Resolver& resolver) {
    std::set<std::string> known{platform::canonical_path(names.document().file())};
    for (const Value& name : names.members()) {
        const std::optional<std::string> path = resolver.find(name.document().file(), name.text());
        if (!path) name.fail(format_text("the related pack {} was not found", excerpt(name.text())));
        if (!known.insert(platform::canonical_path(*path)).second) continue;
        require_page_count(name, sheet.pages.size() + 1);
        const Document pack = read_document(*path);
        require_kind(pack, FileKind::sheet);
        const std::size_t first = sheet.frames.size();
        add_json_frames(sheet, pack.root()["frames"], sheet.pages.size());
        for (SheetFrame& frame : std::span{sheet.frames}.subspan(first)) {
            frame.file = *path;
        }
        sheet.pages.push_back(resolver.find_image(pack.root()["meta"]["image"], stem_of(*path)));
    }
}

/// PixiJS's flavour lists each animation's frames by name.
void add_named_animations(Sheet& sheet, const Value& animations) {
    if (animations.kind() != ValueKind::dictionary) return;
    std::map<std::string_view, std::size_t> index_of;
    for (std::size_t i = 0; i < sheet.frames.size(); ++i)
        index_of.emplace(sheet.frames[i].name, i);
    std::set<std::string> known;
    for (const SheetAnimation& animation : sheet.animations)
        known.insert(animation.name);
    for (const Value& names : animations.members()) {
        if (!known.emplace(names.key()).second) continue;  // each pack may list them all
        SheetAnimation animation{.name = std::string{names.key()}};
        for (const Value& name : names.members()) {
            const auto found = index_of.find(name.name());
            if (found == index_of.end()) {
                name.fail(format_text("animation {} shows {}, which is not a frame of the sheet",
                                      excerpt(animation.name), excerpt(name.name())));
            }
            animation.frames.push_back(found->second);
        }
        if (!animation.frames.empty()) sheet.animations.push_back(std::move(animation));
    }
}

}  // namespace

Sheet read_json(const Value& root, Resolver& resolver) {
    const Value meta = root["meta"];
    const bool is_aseprite = meta["frameTags"] || meta["app"].name_or().find("aseprite") != std::string::npos;
    Sheet sheet{.format = is_aseprite ? "Aseprite JSON" : "TexturePacker JSON"};
    for (const char* side : {"w", "h"})
        meta["size"][side].integer_or(0, 0, limits::pixels);
    sheet.scale = meta["scale"].real_or(1);
    if (sheet.scale <= 0) meta["scale"].refuse("above zero");

    if (root["frames"]) {
        sheet.pages = {only_page(meta["image"], resolver)};
        add_json_frames(sheet, root["frames"], 0);
    } else {
        const std::vector<Value> textures = root["textures"].members();
        require_page_count(root, textures.size());
        for (const Value& texture : textures) {
            add_json_frames(sheet, texture["frames"], sheet.pages.size());
            const Value name = texture["image"];
            sheet.pages.push_back(textures.size() == 1 ? only_page(name, resolver) : resolver.find_image(name));
        }
    }
    if (is_aseprite && !sheet.frames.empty()) add_aseprite_meta(sheet, meta);
    add_related_packs(sheet, meta["related_multi_packs"], resolver);
    add_named_animations(sheet, root["animations"]);
    for (const std::string& pack : other_files_of(sheet)) {
        add_named_animations(sheet, read_document(pack).root()["animations"]);
    }
    return sheet;
}

}  // namespace puck::formats::sheet
