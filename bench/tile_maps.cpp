// How the cost of a tile map grows with its size.

#include "workloads.hpp"

#include <puck/puck.hpp>

#include <malloc.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace bench {
namespace {

constexpr int tile_pixels = 16;
constexpr int tile_kinds = 64;
constexpr int small_side = 64;
constexpr int large_side = 4096;

puck::Image tile_sheet() {
    return {8 * tile_pixels, 8 * tile_pixels, {90, 160, 70, 255}};
}

double heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// A square map with two full layers, whose middle is in the middle of the view.
struct FullMap {
    explicit FullMap(int side) : middle{side / 2, side / 2} {
        const puck::Ref<puck::Scene> scene = app.start();
        map = scene->add<puck::TileMap>(puck::TileGrid{side, side, {tile_pixels, tile_pixels}});
        map->add_tileset(puck::Texture{tile_sheet()});
        for (const char* name : {"ground", "walls"}) {
            const double before = heap_bytes();
            layer = map->add<puck::TileLayer>(name);
            for (int cell = 0; cell < side * side; ++cell) {
                layer->set_tile({cell % side, cell / side}, random_tile());
            }
            // That of the second layer counts, since the first also pays for the tiles' textures.
            bytes_per_cell = (heap_bytes() - before) / (side * side);
        }
        home = scene->size() / 2 - map->cell_center(middle);
    }

    puck::MapTile random_tile() { return {rng.integer(1, tile_kinds)}; }

    puck::App app{{.size = {800, 600}, .headless = true}};
    puck::Rng rng{1};
    puck::GridCell middle;
    puck::Vec2 home;
    puck::Ref<puck::TileMap> map;
    puck::Ref<puck::TileLayer> layer;
    double bytes_per_cell = 0;
};

class MapFrames final : public Contender {
public:
    explicit MapFrames(int side) : world_{side} {}

    void step() override {
        world_.map->set_position(world_.home + puck::unit_vector(puck::Angle::from_degrees(++steps_ * 3)) * 100);
        world_.app.tick();
        world_.app.render();
    }

    std::vector<double> work() override {
        world_.map->teleport(world_.home + puck::Vec2{1, 1});
        world_.app.render();
        return {static_cast<double>(world_.app.stats().quads)};
    }

private:
    FullMap world_;
    int steps_ = 0;
};

class MapEdits final : public Contender {
public:
    explicit MapEdits(int side) : world_{side} {}

    // In an area of one size, as a game's edits are, so that the processor's caches treat both maps alike.
    void step() override {
        for (int edit = 0; edit < 10'000; ++edit) {
            const puck::GridCell offset{world_.rng.integer(-32, 31), world_.rng.integer(-32, 31)};
            world_.layer->set_tile(world_.middle + offset, world_.random_tile());
        }
        world_.app.tick();
    }

    std::vector<double> work() override { return {world_.bytes_per_cell}; }

private:
    FullMap world_;
};

class MapLoads final : public Contender {
public:
    explicit MapLoads(int side) {
        std::filesystem::create_directories(folder_);
        tile_sheet().save_png(folder_ / "tiles.png");
        std::ofstream file{folder_ / "map.tmx"};
        file << R"(<map orientation="orthogonal" tilewidth="16" tileheight="16" width=")" << side << R"(" height=")"
             << side << R"("><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>)"
             << R"(</tileset><layer name="ground"><data encoding="csv">1)";
        puck::Rng rng{1};
        for (int cell = 1; cell < side * side; ++cell) {
            file << ',' << rng.integer(1, tile_kinds);
        }
        file << "</data></layer></map>";
    }

    void step() override { map_ = app_.start()->add<puck::TileMap>((folder_ / "map.tmx").string()); }

    std::vector<double> work() override {
        std::filesystem::remove_all(folder_);
        return {static_cast<double>(map_->tile_layer("ground")->cells().size())};
    }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / ("puck_bench_" + std::to_string(getpid()));
    puck::App app_{{.headless = true}};
    puck::Ref<puck::TileMap> map_;
};

}  // namespace

Workload map_frames_workload() {
    return {
        .name = "map_frames",
        .description = "CPU time of a tick and a frame that scroll two full layers of 16-pixel tiles, at 800x600",
        .steps_per_turn = 240,
        .work_names = {"drawn"},
        .entries = {{"64x64", maker<MapFrames>(small_side)}, {"4096x4096", maker<MapFrames>(large_side), "64x64"}},
        .targets = {{"4096x4096", {"64x64"}, 1.2}},
    };
}

Workload map_edits_workload() {
    return {
        .name = "map_edits",
        .description = "10,000 tile edits and a tick",
        .steps_per_turn = 100,
        .work_names = {"bytes_a_cell"},
        .entries = {{"64x64", maker<MapEdits>(small_side)}, {"4096x4096", maker<MapEdits>(large_side)}},
        .targets = {{"4096x4096", {"64x64"}, 1.2}},
    };
}

Workload map_loads_workload() {
    return {
        .name = "map_loads",
        .description = "loading a Tiled map in CSV; linear growth is 4 times the time for each doubling of the side",
        .steps_per_turn = 1,
        .work_names = {"cells"},
        .entries = {{"1024x1024", maker<MapLoads>(1024)},
                    {"2048x2048", maker<MapLoads>(2048), "1024x1024", 0.001, 4},
                    {"4096x4096", maker<MapLoads>(4096), "2048x2048", 0.001, 4}},
        .targets = {{"2048x2048", {"1024x1024"}, 5}, {"4096x4096", {"2048x2048"}, 5}},
    };
}

}  // namespace bench
