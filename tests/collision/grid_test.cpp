#include "collision/grid.hpp"

#include "support/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace puck::testing {

TEST(Grids, FindWhatBruteForceFindsHoweverThingsAreSpread) {
    EXPECT_TRUE(holds_for_seeds(40, [](Rng& rng) {
        const float spread = std::pow(10.0f, rng.uniform(1, 4));
        const float size_range = rng.uniform(0, 3);
        const std::vector<Vec2> clusters{
            {}, random_point(rng, 1e3f), random_point(rng, std::pow(10.0f, rng.uniform(0, 7)))};
        const auto random_rect = [&] {
            const Vec2 size = Vec2{rng.uniform(0, 4), rng.uniform(0, 4)} * std::pow(10.0f, rng.uniform(0, size_range));
            return Rect::from_corner(rng.pick(clusters) + random_point(rng, spread), size);
        };
        std::vector<collision::GridEntry> entries(rng.integer(0, 600));
        for (std::uint32_t i = 0; i < entries.size(); ++i) {
            entries[i] = {random_rect(), {Category{rng.integer(0, 1)}, {}}, collision::ColliderId{i}};
        }
        collision::Grid grid;
        grid.build(entries);

        for (int search = 0; search < 60; ++search) {
            const Rect area = search == 0 ? Rect{}.expanded(1e8f) : random_rect().expanded(rng.uniform(0, spread / 8));
            std::vector<collision::ColliderId> expected;
            for (const collision::GridEntry& entry : entries) {
                if (intersects(entry.bounds, area) && entry.interest.category == Category{1})
                    expected.push_back(entry.id);
            }
            std::vector<collision::ColliderId> found;
            grid.search(area, {{}, Category{1}}, [&](collision::ColliderId id) { found.push_back(id); });
            std::sort(found.begin(), found.end());
            RC_ASSERT(found == expected);

            const collision::GridEntry seeker{area, {{}, Category{1}}, {}};
            found.clear();
            grid.search({&seeker, 1}, [&](collision::ColliderId, collision::ColliderId id) { found.push_back(id); });
            std::sort(found.begin(), found.end());
            RC_ASSERT(found == expected);
        }
    }));
}

}  // namespace puck::testing
