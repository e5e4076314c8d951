#include "core/trig.hpp"
#include "effects/pictures.hpp"

#include <puck/effects/effect_node.hpp>
#include <puck/effects/lights.hpp>
#include <puck/effects/render_to_texture.hpp>
#include <puck/effects/shape_node.hpp>
#include <puck/scene/camera.hpp>

#include <cmath>

namespace puck::testing {
namespace {

/// A white floor that takes light.
struct LitGame : DarkGame {
    LitGame() { floor->set_lighting(); }

    /// As bright everywhere.
    Ref<Light> even_light(Vec2 position, Color color = colors::white, Mask category = Category{0}) {
        return put<Light>(position, LightOptions{.color = color, .radius = 500, .falloff = 0, .category = category});
    }

    Ref<Sprite> floor = box({100, 50}, {200, 100});
};

Texture dome_normals(int side) {
    Image image{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vec2 out = Vec2{x + 0.5, side - y - 0.5} * 2 / side - Vec2{1, 1};
            const Vec2 slope = length(out) < 1 ? out : Vec2{};
            const float up = std::sqrt(1 - length_squared(slope));
            image.set_pixel(x, y, Color{slope.x / 2 + 0.5, slope.y / 2 + 0.5, up / 2 + 0.5}.to_pixel());
        }
    }
    return Texture{image};
}

TEST(Lights, ShineInEachViewThatShowsThem) {
    LitGame game;
    game.floor->set_size({4000, 100});
    game.floor->set_view_mask(Mask::all());
    game.even_light({50, 50}, colors::red);
    game.even_light({1500, 50}, colors::blue);
    game.scene->camera().set_viewport(Rect{{0, 0}, {0.5, 1}});
    game.scene->add<Camera>(Rect{{0.5, 0}, {1, 1}})->teleport({1500, 50});
    game.scene->add<Camera>(Rect{{0.4, 0.8}, {0.6, 1}})->set_mask(Category{1});
    const Image frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {50, 50}), colors::red.to_pixel());
    EXPECT_EQ(pixel_at(frame, {150, 50}), colors::blue.to_pixel());
    EXPECT_EQ(pixel_at(frame, {100, 90}), colors::white.to_pixel());
}

TEST(Lights, MatchTheirPicture) {
    LitGame game;
    game.scene->add<AmbientLight>(Color{0.1, 0.1, 0.2});
    game.put<Light>({40, 60}, LightOptions{.color = colors::orange, .radius = 140, .intensity = 1.5f, .height = 30});
    game.put<Light>({180, 80},
                    LightOptions{.color = colors::cyan, .radius = 110, .height = 30, .shadow_softness = 8_deg});
    const auto crate = game.box({70, 40}, {16, 16}, colors::brown);
    crate->set_rotation(20_deg);
    crate->set_lighting();
    crate->add<ShadowCaster>();
    game.put<ShadowCaster>({160, 55}, Path::circle(7));
    game.box({115, 70}, {40, 40})->set_lighting({.normal_map = dome_normals(40)});
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "lights"));
}

TEST(Lights, FadeWithDistanceAndAddToTheAmbient) {
    LitGame game;
    EXPECT_EQ(game.pixel({100, 50}).r, 255);
    const auto light = game.put<Light>({50.5, 50.5}, LightOptions{.color = colors::red, .radius = 100});
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {64, 0, 0, 255}));
    game.scene->add<AmbientLight>(Color{0.25, 0.25, 0});
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {128, 64, 0, 255}));
    light->set_alpha(0.5f);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {96, 64, 0, 255}));
    light->remove();
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {64, 64, 0, 255}));
}

TEST(Lights, MasksChooseWhatIsLitShadowedAndBlocked) {
    constexpr Category warm{0}, cold{1}, unused{2};
    LitGame game;
    game.even_light({20, 50}, colors::red, warm);
    game.even_light({20, 50}, colors::blue, cold);
    const auto wall = game.put<ShadowCaster>({100, 50}, Path::polyline({{0, -10}, {0, 10}}));
    const auto behind = [&] { return game.pixel({150, 50}); };
    EXPECT_EQ(game.pixel({150, 90}), (Pixel{255, 0, 255, 255}));
    EXPECT_EQ(behind(), (Pixel{0, 0, 0, 255}));
    wall->set_blocks(warm);
    EXPECT_EQ(behind(), (Pixel{0, 0, 255, 255}));
    game.floor->set_lighting({.lit_by = warm, .shadowed_by = cold});
    EXPECT_EQ(behind(), (Pixel{255, 0, 0, 255}));
    game.floor->set_lighting({.lit_by = unused});
    EXPECT_EQ(behind(), (Pixel{255, 255, 255, 255}));
}

TEST(Lights, ShadowFallsBehindACasterInEveryDirection) {
    LitGame game;
    game.even_light({100, 50});
    const auto caster = game.put<ShadowCaster>({}, Path::rect(Rect::from_center({}, {10, 10})).reversed());
    for (int eighth = 0; eighth < 8; ++eighth) {
        const Vec2 away = unit_vector(45_deg * eighth);
        caster->set_position(Vec2{100, 50} + away * 20);
        caster->set_scale({eighth % 3 == 0 ? -1 : 1, 1});
        const Image frame = game.app.screenshot();
        EXPECT_EQ(pixel_at(frame, caster->position()).r, 255) << eighth;
        EXPECT_EQ(pixel_at(frame, caster->position() + away * 20).r, 0) << eighth;
        EXPECT_EQ(pixel_at(frame, caster->position() - away * 60).r, 255) << eighth;
    }
}

TEST(Lights, NormalsTurnAndFlipWithTheSprite) {
    LitGame game;
    game.even_light({100, 95}, colors::gray);
    const auto sprite = game.box({100, 20}, {20, 20});
    sprite->set_lighting({.normal_map = Texture{Image{2, 2, {128, 128, 255, 255}}}});
    EXPECT_NEAR(game.pixel({100, 20}).r, 128, 2);
    sprite->set_lighting({.normal_map = Texture{Image{2, 2, {218, 128, 218, 255}}}});
    sprite->set_rotation(90_deg);
    EXPECT_GT(game.pixel({100, 20}).r, 180);
    sprite->set_flipped_x(true);
    EXPECT_LT(game.pixel({100, 20}).r, 10);
}

TEST(Lights, ReachShapesThroughAnEffectEvenWhenCached) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50}, effect::lighting());
    group->set_cached(true);
    group->add<ShapeNode>(Path::circle(45), ShapeStyle{.fill = colors::white});
    const auto light = game.put<Light>({120, 70}, LightOptions{.radius = 10, .falloff = 0});
    EXPECT_NEAR(red_ink(game.app.screenshot()), pi * 100, 6);
    EXPECT_EQ(game.pixel({120, 70}).r, 255);
    light->set_position({80, 50});
    EXPECT_EQ(game.pixel({80, 50}).r, 255);
    group->set_position({90, 50});
    EXPECT_EQ(game.pixel({87, 50}).r, 255);
}

/// The camera is far from the origin, turned and zoomed, so that no point is the same on the screen as in the world.
struct TravelledGame : DarkGame {
    TravelledGame() {
        scene->camera().teleport({900, -400});
        scene->camera().set_rotation(90_deg);
        scene->camera().set_scale({2, 2});
    }

    /// It shows as a disc with a radius of 10.
    Ref<Light> spot_at(Vec2 screen_point) {
        return put<Light>(scene->from_screen(screen_point), LightOptions{.radius = 20, .falloff = 0});
    }
    Ref<Sprite> hud_sheet() {
        const auto sheet = scene->hud().add<Sprite>(colors::white, Vec2{200, 100});
        sheet->set_position({100, 50});
        return sheet;
    }
};

TEST(Lights, ReachAScreenEffectInTheHudWhereTheyAreSeen) {
    TravelledGame game;
    game.hud_sheet();
    game.scene->hud().add<ScreenEffect>(effect::lighting());
    game.spot_at({150, 30});
    EXPECT_EQ(game.pixel({150, 30}).r, 255);
    EXPECT_NEAR(red_ink(game.app.screenshot()), pi * 100, 6);
}

TEST(Lights, ReachASpriteInTheHudWithItsNormalsUpright) {
    TravelledGame game;
    const auto sheet = game.hud_sheet();
    sheet->set_lighting({.normal_map = Texture{Image{2, 2, {218, 128, 218, 255}}}});
    const auto light = game.spot_at({150, 30});
    light->set_options({.color = colors::gray, .radius = 20, .falloff = 0, .height = 10});
    EXPECT_GT(game.pixel({143, 30}).r, 180);
    EXPECT_LT(game.pixel({157, 30}).r, 10);
    EXPECT_EQ(render_to_texture(*sheet).image().pixel(143, 69), game.pixel({143, 30}));
}

TEST(Lights, InTheHudShineAndCastShadowsOnTheWorld) {
    TravelledGame game;
    game.box({900, -400}, {500, 500})->set_lighting();
    game.scene->hud().add<Light>(LightOptions{.radius = 30, .falloff = 0})->set_position({50, 50});
    game.scene->hud().add<ShadowCaster>(Path::polyline({{60, 40}, {60, 60}}));
    EXPECT_EQ(game.pixel({25, 50}).r, 255);
    EXPECT_EQ(game.pixel({15, 50}).r, 0);
    EXPECT_EQ(game.pixel({70, 50}).r, 0);
}

TEST(Lights, ACachedPictureInTheHudFollowsTheCamera) {
    TravelledGame game;
    const auto group = game.scene->hud().add<EffectNode>(effect::lighting());
    group->set_cached(true);
    game.hud_sheet()->set_parent(*group);
    const auto light = game.spot_at({150, 30});
    EXPECT_EQ(game.pixel({150, 30}).r, 255);
    game.scene->camera().teleport(light->position());
    EXPECT_EQ(game.pixel({150, 30}).r, 0);
    EXPECT_EQ(game.pixel({100, 50}).r, 255);
}

TEST(Lights, StayInPlaceOnALargeFloorUnderATurnedCamera) {
    LitGame game;
    game.floor->set_size({600, 600});
    game.put<Light>({160, 70}, LightOptions{.radius = 3, .falloff = 0});
    Camera& camera = game.scene->camera();
    camera.set_rotation(10_deg);
    for (int x = 80; x < 120; ++x) {
        camera.teleport({x, 50});
        ASSERT_EQ(pixel_at(game.app.screenshot(), game.scene->to_screen({160, 70})).r, 255) << x;
    }
}

TEST(Lights, BeyondTheViewReachItThroughABlur) {
    LitGame game;
    const auto group = game.scene->add<EffectNode>(effect::blur(30));
    const auto wall = group->add<Sprite>(colors::white, Vec2{600, 600});
    wall->set_lighting();
    game.put<Light>({222, 50}, LightOptions{.radius = 20, .falloff = 0});
    for (const bool is_cached : {false, true}) {
        group->set_cached(is_cached);
        game.scene->camera().teleport({164, 50});
        const int in_view = game.pixel({134, 50}).r;
        EXPECT_GT(in_view, 40);
        game.scene->camera().teleport({100, 50});
        EXPECT_NEAR(game.pixel({198, 50}).r, in_view, 8);
    }
}

TEST(Lights, AndTheirShadowsAreWarpedIntoTheView) {
    LitGame game;
    const auto group = game.put<EffectNode>({200, 50});
    group->add<Sprite>(colors::white, Vec2{400, 100})->set_lighting();
    Warp squeezed{1, 1};
    squeezed.set_point(1, 0, {0.5, 0});
    squeezed.set_point(1, 1, {0.5, 1});
    group->set_warp(squeezed);
    group->set_cached(true);
    const auto light = game.put<Light>({300, 50}, LightOptions{.radius = 40, .falloff = 0});
    game.put<ShadowCaster>({320, 50}, Path::polyline({{0, -10}, {0, 10}}));
    EXPECT_EQ(game.pixel({140, 50}).r, 255);
    EXPECT_EQ(game.pixel({165, 50}).r, 0);
    light->set_position({360, 50});
    EXPECT_EQ(game.pixel({140, 50}).r, 0);
    EXPECT_EQ(game.pixel({165, 50}).r, 255);

    const auto outer = game.scene->add<EffectNode>();
    outer->set_cached(true);
    group->set_parent(*outer);
    EXPECT_EQ(game.pixel({140, 50}).r, 0);
    light->set_position({300, 50});
    EXPECT_EQ(game.pixel({140, 50}).r, 255);
}

TEST(Lights, AllThatAreInViewShine) {
    LitGame game;
    for (int index = 0; index < 140; ++index) {
        const Vec2 place = index < 100 ? Vec2{-500, 0} : Vec2{10 + index % 10 * 20, 20 + (index - 100) / 10 * 20};
        game.put<Light>(place, LightOptions{.radius = 2, .falloff = 0});
    }
    EXPECT_NEAR(red_ink(game.app.screenshot()), 40 * 12, 0.5);
    EXPECT_THROW(game.scene->add<Light>(LightOptions{.radius = -1}), Error);
    EXPECT_NEAR(red_ink(game.app.screenshot()), 40 * 12, 0.5);
}

TEST(Lights, EachOfAHundredCastsItsShadow) {
    LitGame game;
    for (int index = 0; index < 100; ++index) {
        const Vec2 place{10 + index % 10 * 20, 5 + index / 10 * 10};  // NOLINT(bugprone-integer-division)
        game.put<Light>(place, LightOptions{.radius = 4, .falloff = 0});
        game.put<ShadowCaster>(place, Path::polyline({{1, -5}, {1, 5}}));
    }
    const Image picture = game.app.screenshot();
    for (int index = 0; index < 100; ++index) {
        EXPECT_EQ(picture.pixel(7 + index % 10 * 20, 5 + index / 10 * 10).r, 255) << index;
        EXPECT_EQ(picture.pixel(12 + index % 10 * 20, 5 + index / 10 * 10).r, 0) << index;
    }
}

}  // namespace
}  // namespace puck::testing
