#pragma once

#include "assets/library.hpp"
#include "formats/world/world.hpp"

namespace puck::tilemap {

/// Reads levels, and decodes their pictures, in the background. A game cannot tell how far it has come.
class LevelReader {
public:
    /// One level on its way. Dropping it gives the reading up.
    struct Reading;

    explicit LevelReader(assets::Library& library) : library_{&library} {}

    std::shared_ptr<Reading> start(const formats::Level& level);
    /// Goes on to the pictures if the file has been read. Never waits.
    void advance(Reading& reading);
    /// To be called once a tick: where there are no threads, this is what reads.
    void run_slice() { queue_.run_slice(); }

    /// Waits for the rest, and puts the pictures among the assets. Throws FileError.
    formats::tiled::Map finish(Reading& reading);
    /// The same for a level that has not been started, which need not wait for those that have.
    formats::tiled::Map read_now(const formats::Level& level);

    /// Has the assets forget the levels' pictures that nothing holds any more.
    void release_pictures();

private:
    /// None for a picture that has gone, which whoever shows it will report.
    std::optional<assets::Request> request_for(const std::string& path);

    assets::Library* library_;
    /// By source.
    std::map<std::string, assets::Request> pictures_;
    platform::WorkQueue queue_;
};

/// Where the top left corner of a level is in its world's space.
inline Vec2 top_left_of(const formats::Level& level) {
    return {level.position.x, -level.position.y};
}

}  // namespace puck::tilemap
