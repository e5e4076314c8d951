#pragma once

#include "contacts/contacts.hpp"
#include "support/tile_yard.hpp"
#include "tree/stage.hpp"

namespace puck::testing {

/// A square of solid tiles, from the origin, that counts how many of them are read. It must outlive the scene.
class CountingRock final : public detail::Terrain {
public:
    static constexpr int cells = 300;
    static constexpr float cell_side = 16;

    void add_to(Scene& scene) {
        const Ref<Node> node = scene.add();
        auto& contacts = detail::stage_of(*node).system<detail::Contacts>();
        contacts.terrains().add(detail::slot_of(*node), *this, collision::Space::world);
    }

    Rect extent() const override { return {{}, Vec2{cells, cells} * cell_side}; }
    void collect(Rect area, Mask /*mask*/, std::vector<detail::TerrainTile>& tiles) const override {
        const auto number_of = [](float place) { return std::min(static_cast<int>(place / cell_side), cells - 1); };
        for (int y = number_of(area.min.y); y <= number_of(area.max.y); ++y) {
            for (int x = number_of(area.min.x); x <= number_of(area.max.x); ++x, ++tiles_read) {
                tiles.push_back({{x, y}, &square_, {.origin = Vec2{x + 0.5, y + 0.5} * cell_side}, categories()});
            }
        }
    }

    std::uint64_t revision() const override { return 0; }
    Mask categories() const override { return tile_kinds::ground; }
    float grain() const override { return cell_side; }
    Mask category_at(GridCell /*cell*/) const override { return categories(); }
    bool is_joined_to(const Terrain& /*other*/) const override { return false; }
    std::optional<GridCell> count_as_own(const Terrain& /*joined*/, GridCell /*cell*/) const override { return {}; }
    bool is_new(const detail::TerrainTile& /*tile*/, Mask /*mask*/) const override { return false; }
    void forget_edits() override {}
    bool was_edited() const override { return false; }
    void expect_body(Rect /*area*/, Mask /*deflecting*/) override {}
    void prepare_for(detail::Dynamics& /*bodies*/) override {}

    mutable std::int64_t tiles_read = 0;

private:
    Shape square_ = Shape::box({cell_side, cell_side});
};

}  // namespace puck::testing
