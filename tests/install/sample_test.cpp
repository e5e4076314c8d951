#define main sample_main
#include "sample.cpp"
#undef main

#include <gtest/gtest.h>

TEST(InstalledSample, KillsAMonsterWithATap) {
    App app{{.size = {568, 320}, .assets = "games/ninja/assets", .headless = true, .seed = 7}};
    Ref<Game> game = app.start<Game>();
    game->spawn({400, 160});
    app.input().tap({500, 160});
    app.advance(1s);
    EXPECT_EQ(game->kills, 1);
    Image frame = app.screenshot();
    EXPECT_EQ(frame.pixel(0, 0), (Pixel{255, 255, 255, 255}));
    EXPECT_NE(frame.pixel(30, 160), (Pixel{255, 255, 255, 255}));
}
