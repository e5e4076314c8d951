#include <puck/core/rng.hpp>

#include "support/expect.hpp"

#include <set>

namespace puck::testing {

TEST(Rng, GivesXoshiroSequenceForItsSeed) {
    Rng rng{0};
    EXPECT_EQ(rng.bits(), 0x99EC5F36CB75F2B4);  // stored replays depend on these values
    EXPECT_EQ(rng.bits(), 0xBF6E1F784956452A);
}

TEST(Rng, GivesFractionsOfWholeSeconds) {
    Rng rng{1};
    const Seconds time = rng.uniform(2s, 4s);
    EXPECT_NE(time, std::chrono::floor<std::chrono::seconds>(time));
    EXPECT_LE(rng.uniform(0.5s, 2s), 2s);
    EXPECT_GE(rng.uniform(2, 3.5f), 2);
}

TEST(Rng, IntegersIncludeBothEnds) {
    Rng rng{2};
    std::set<int> seen;
    for (int roll = 0; roll < 200; ++roll) {
        seen.insert(rng.integer(-1, 2));
    }
    EXPECT_EQ(seen, (std::set{-1, 0, 1, 2}));
}

TEST(Rng, RefusesEmptyRanges) {
    Rng rng;
    EXPECT_TRUE(throws([&] { rng.uniform(4, 3); }, "above the high end"));
    EXPECT_TRUE(throws([&] { rng.pick(std::vector<int>{}); }, "nothing to pick"));
}

}  // namespace puck::testing
