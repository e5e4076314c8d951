#include "inspector/place_file.hpp"

#include "formats/document/document.hpp"
#include "formats/json.hpp"
#include "platform/files.hpp"

namespace puck::inspector {

std::optional<Place> read_place(const std::string& path) {
    // A program that is killed may leave it empty.
    if (path.empty() || platform::file_info(path).size == 0) return std::nullopt;
    const formats::Document document{path, platform::read_file(path)};
    const formats::Value root = document.root();
    constexpr std::int64_t most = std::int64_t{1} << 53;
    Place place{.position = {root["x"].real(), root["y"].real()},
                .size = {root["width"].real(), root["height"].real()},
                .is_full_screen = root["full_screen"].flag_or(false),
                .is_inspected = root["inspected"].flag_or(false),
                .was_live = root["was_live"].flag_or(false),
                .picked = static_cast<std::uint64_t>(root["picked"].wide_integer(0, most))};
    if (root["paused_at"]) place.paused_at = root["paused_at"].wide_integer(0, most);
    return place;
}

void write_place(const std::string& path, const Place& place) {
    formats::Json json = formats::Json::object().field("x", place.position.x).field("y", place.position.y);
    json.field("width", place.size.x).field("height", place.size.y).field("full_screen", place.is_full_screen);
    json.field("inspected", place.is_inspected).field("was_live", place.was_live).field("picked", place.picked);
    if (place.paused_at) json.field("paused_at", *place.paused_at);
    platform::write_file(path, json.text());
}

}  // namespace puck::inspector
