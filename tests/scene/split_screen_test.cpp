#include "watching.hpp"

#include <puck/audio/sound.hpp>
#include <puck/scene/parallax.hpp>

namespace puck::testing {
namespace {

constexpr Rect left_half{{0, 0}, {0.5, 1}};
constexpr Rect right_half{{0.5, 0}, {1, 1}};
constexpr Category on_map{1};

/// The left half shows (0, 0) to (100, 100) of the world, and the right one (1000, 0) to (1100, 100).
struct Split : TestGame {
    explicit Split(AppOptions options = {.size = {200, 100}}) : TestGame{std::move(options)} {
        left->set_viewport(left_half);
        left->teleport({50, 50});
        right->teleport({1050, 50});
    }

    /// In the top right corner, from (160, 60), with all of both halves' world.
    Ref<Camera> add_map() const {
        const auto map = scene->add<Camera>(Rect{{0.8, 0.6}, {1, 1}});
        map->teleport({500, 0});
        map->set_zoom(0.02f);
        return map;
    }

    Ref<Camera> left = scene->camera();
    Ref<Camera> right = scene->add<Camera>(right_half);
};

TEST(SplitScreen, EachHalfShowsWhatItsCameraWouldAloneInEveryFrame) {
    const auto film = [](std::optional<int> alone) {
        TestGame game{{.size = {alone ? 60 : 120, 40}, .scale_mode = ScaleMode::pixel}};
        game.scene->set_anchor({0.5, 0.5});
        const auto layer = game.scene->add<ParallaxLayer>(0.3f);
        for (int index = 0; index < 150; ++index) {
            const Color color = Color::from_hsv(static_cast<float>(index) / 150, 1, 1);
            const auto box = (index % 3 == 0 ? *layer : static_cast<Node&>(*game.scene)).add<Sprite>(color, Vec2{5, 3});
            box->set_position({index * 1.3 - 30, index * 7 % 40 - 20});
            if (index > 120) box->set_velocity({-40, 9});
        }
        for (int player = 0; player < 2; ++player) {
            const auto hero = game.box({player * 100, 0}, {3, 3});
            hero->set_velocity({37 - 90 * player, 11});
            if (alone && alone != player) continue;
            const auto camera =
                alone ? game.scene->add<Camera>() : game.scene->add<Camera>(player == 0 ? left_half : right_half);
            camera->follow(*hero);
            camera->add<Sprite>(colors::red, Vec2{4, 4})->set_position({-20, 10});
            camera->set_z(1);
            if (player == 1) camera->shake(3, 1s);
        }
        std::vector<Image> frames;
        for (int frame = 0; frame < 12; ++frame) {
            game.ticks(frame % 3 * 6);
            frames.push_back(next_frame(game));
        }
        return frames;
    };
    const std::vector<Image> both = film(std::nullopt);
    for (int player = 0; player < 2; ++player) {
        const std::vector<Image> alone = film(player);
        for (std::size_t frame = 1; frame < both.size(); ++frame) {
            EXPECT_TRUE(both[frame].cropped({player * 60, 0, 60, 40}) == alone[frame]) << player << " in " << frame;
        }
    }
}

TEST(SplitScreen, MasksChooseWhatEachViewShowsAndTheSmallerLiesOnTop) {
    Split game;
    game.right->remove();
    const auto map = game.add_map();
    game.right = game.scene->add<Camera>(right_half);
    game.right->teleport({1050, 50});
    map->set_mask(on_map);
    game.box({1050, 50}, {100, 100}, colors::green);
    const auto hero = game.box({0, 0}, {200, 200}, colors::blue);
    const auto marker = hero->add<Sprite>(colors::red, Vec2{200, 200});
    marker->set_view_mask(on_map);

    Image frame = game.app.screenshot();
    EXPECT_EQ(extent_of(frame, colors::red), Rect::from_center({170, 80}, {4, 4}));
    EXPECT_EQ(extent_of(frame, colors::blue), (Rect{{0, 0}, {100, 100}}));
    EXPECT_NE(pixel_at(frame, {191, 81}), colors::green.to_pixel());
    EXPECT_TRUE(map->sees(*marker) && !map->sees(*hero) && !game.left->sees(*marker));

    map->set_hidden(true);
    marker->set_view_mask(std::nullopt);
    frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {191, 81}), colors::green.to_pixel());
    EXPECT_EQ(extent_of(frame, colors::red), (Rect{{0, 0}, {100, 100}}));

    game.right->remove();
    game.left->set_viewport(std::nullopt);
    EXPECT_EQ(extent_of(game.app.screenshot(), colors::red), (Rect{{0, 0}, {150, 100}}));
}

TEST(SplitScreen, TheHudLiesOverAllAndACamerasOwnKeepsToItsView) {
    Split game;
    game.scene->hud().add<Sprite>(colors::red, Vec2{20, 4})->set_position({100, 90});
    const auto hearts = game.right->hud().add<Sprite>(colors::green, Vec2{20, 20});
    hearts->set_position({0, 20});
    Image frame = game.app.screenshot();
    EXPECT_EQ(extent_of(frame, colors::red), Rect::from_center({100, 90}, {20, 4}));
    EXPECT_EQ(extent_of(frame, colors::green), (Rect{{100, 10}, {110, 30}}));

    game.right->set_viewport(std::nullopt);
    EXPECT_EQ(extent_of(game.app.screenshot(), colors::green), Rect{});
    game.right->remove();
    EXPECT_FALSE(hearts);
}

TEST(SplitScreen, AskingForACamerasHudChangesNoRun) {
    const auto play = [](bool asks) {
        Split game;
        if (asks) game.right->hud();
        game.ticks(1);
        if (asks) game.left->hud();
        EXPECT_EQ(game.scene->child_count(), 2);
        const std::uint64_t before = game.app.state_hash();
        const auto banner = game.scene->hud().add<Sprite>(colors::red, Vec2{20, 20});
        EXPECT_EQ(game.scene->hud().children(), std::vector<Ref<Node>>{banner});
        game.ticks(1);
        const std::uint64_t between = game.app.state_hash();
        game.left->hud().add<Sprite>(colors::blue, Vec2{40, 40});
        const auto hearts = game.right->hud().add<Sprite>(colors::green, Vec2{20, 20});
        game.ticks(1);
        EXPECT_EQ(extent_of(game.app.screenshot(), colors::red), (Rect{{0, 0}, {10, 10}}));
        EXPECT_NE(game.app.state_hash(), between);
        return std::array{before, between, game.app.state_hash(), hearts->id(), game.right->hud().id()};
    };
    EXPECT_EQ(play(true), play(false));
}

TEST(SplitScreen, APressGoesThroughItsViewAndStaysWithIt) {
    struct Token : Sprite {
        Token() : Sprite{colors::white, {10, 10}} {}
        void on_pointer_down(const Pointer& pointer) override { places.push_back(pointer.position); }
        void on_pointer_move(const Pointer& pointer) override { places.push_back(pointer.position); }

        std::vector<Vec2> places;
    };
    Split game;
    // The layer is shifted by half of 950 in the right view.
    const auto far = game.scene->add<ParallaxLayer>(0.5f)->add<Token>();
    far->set_position({555, 50});
    const auto masked = game.scene->add<Token>();
    masked->set_position({1030, 50});
    masked->set_view_mask(on_map);
    const auto beyond = game.scene->add<Token>();
    beyond->set_position({130, 50});

    game.app.input().pointer_down({130, 50});
    game.app.input().pointer_move({90, 50});
    game.ticks(1);
    EXPECT_EQ(far->places, (std::vector<Vec2>{{555, 50}, {515, 50}}));
    EXPECT_TRUE(masked->places.empty() && beyond->places.empty());
    EXPECT_EQ(game.scene->camera_at({130, 50}), game.right);
    EXPECT_EQ(game.right->to_screen({1030, 50}), Vec2(130, 50));
    EXPECT_EQ(game.right->from_screen({130, 50}), Vec2(1030, 50));
}

TEST(SplitScreen, BoundsHoldEachViewByItsOwnSize) {
    Split game;
    game.right->set_view_bounds(Rect{{0, 0}, {500, 100}});
    game.ticks(1);
    EXPECT_EQ(game.right->visible_rect(), (Rect{{400, 0}, {500, 100}}));
    EXPECT_EQ(game.scene->visible_rect(), (Rect{{0, 0}, {100, 100}}));
    EXPECT_TRUE(throws([&] { game.right->set_viewport(Rect{{0, 0}, {100, 100}}); }, "fractions of the screen"));
}

TEST(SplitScreen, ANodeIsOffScreenOnlyOnceNoViewShowsIt) {
    Split game;
    game.add_map()->set_mask(on_map);
    const auto shot = game.box({1050, 50});
    shot->set_removes_offscreen(true);
    game.ticks(5);
    shot->teleport({50, 50});
    game.ticks(5);
    ASSERT_TRUE(shot);
    shot->teleport({130, 50});
    game.ticks(1);
    EXPECT_FALSE(shot);
}

TEST(SplitScreen, ASoundIsHeardFromTheNearestViewThatIsNoInset) {
    const auto loudness_at = [](Vec2 place) {
        Split game;
        game.add_map();
        game.app.capture_sound();
        game.box(place)->play_sound(Sound::from_samples(std::vector<float>(48'000, 0.5f), 1, 48'000),
                                    {.positional = true});
        game.app.advance(0.1s);
        const std::vector<float> samples = game.app.take_sound();
        return Vec2{samples[samples.size() - 2], samples.back()};
    };
    const Vec2 left = loudness_at({25, 50});
    EXPECT_GT(left.x, left.y);
    EXPECT_TRUE(is_near(loudness_at({1025, 50}), left));
    EXPECT_TRUE(is_near(loudness_at({500, 50}), {}));
}

TEST(SplitScreen, AViewStaysOnWhileWhatCarriesItsCameraIsHiddenOrFaded) {
    Split game;
    const auto hero = game.box({1050, 50});
    game.box({1020, 50}, {10, 10}, colors::green);
    game.right->set_parent(*hero);
    const auto is_on = [&] { return extent_of(game.app.screenshot(), colors::green) != Rect{}; };
    hero->set_alpha(0);
    hero->set_hidden(true);
    EXPECT_TRUE(is_on());
    hero->set_active(false);
    EXPECT_FALSE(is_on());
}

}  // namespace
}  // namespace puck::testing
