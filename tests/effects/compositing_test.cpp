#include "effects/pictures.hpp"

#include <puck/actions/basic.hpp>
#include <puck/effects/crop_node.hpp>
#include <puck/effects/effect_node.hpp>
#include <puck/effects/render_to_texture.hpp>
#include <puck/effects/shape_node.hpp>
#include <puck/effects/trail.hpp>
#include <puck/scene/camera.hpp>
#include <puck/scene/label.hpp>

#include <functional>

namespace puck::testing {
namespace {

/// A little emblem, 36 points wide, that is the same in no two directions.
void add_emblem(Node& parent) {
    parent.add<ShapeNode>(Path::circle(18), ShapeStyle{.fill = Color::from_hex(0x2a6fdb)});
    parent.add<Sprite>(colors::orange, Vec2{14, 14})->set_position({-5, 5});
    parent.add<Sprite>(colors::white, Vec2{12, 4})->set_position({5, -9});
}

TEST(Compositing, EffectsMatchTheirPicture) {
    DarkGame game{{240, 120}};
    game.scene->set_background(Color::from_hex(0x404850));
    const std::vector<std::vector<Effect>> chains{
        {effect::blur(2)},
        {effect::blur(10)},
        {effect::glow(8, colors::cyan)},
        {effect::shadow({4, -4}, 3, colors::black)},
        {effect::bloom(8, 0.7f, 2)},
        {effect::color_matrix(ColorMatrix::sepia())},
        {effect::pixelate(6)},
        {effect::color_matrix(ColorMatrix::hue(120_deg)), effect::pixelate(3), effect::glow(4)},
    };
    for (std::size_t index = 0; index < chains.size(); ++index) {
        const auto group = game.put<EffectNode>({30 + index % 4 * 60, 90 - index / 4 * 60});
        group->set_effects(chains[index]);
        add_emblem(*group);
    }
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "effects"));
}

TEST(Compositing, PlainGroupChangesNoPixel) {
    const auto picture = [](auto kind, Angle turn, const Effect& effect) {
        DarkGame game{{100, 60}, 1.5f};
        const auto group = game.put<typename decltype(kind)::type>({50.3, 30.6});
        group->set_rotation(turn);
        add_emblem(*group);
        if (auto* node = dynamic_cast<EffectNode*>(group.get())) node->set_effect(effect);
        return game.app.screenshot();
    };
    constexpr std::type_identity<Node> plain;
    constexpr std::type_identity<EffectNode> flattened;
    EXPECT_LE(largest_difference(picture(plain, 20_deg, {}), picture(flattened, 20_deg, {})), 2);
    EXPECT_LE(largest_difference(picture(plain, 90_deg, {}), picture(flattened, 90_deg, effect::color_matrix({}))), 2);
}

TEST(Compositing, GroupFadesAsOnePicture) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    group->add<Sprite>(colors::red, Vec2{40, 40});
    group->add<Sprite>(colors::green, Vec2{20, 20});
    group->set_alpha(0.5f);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {0, 128, 0, 255}));
    EXPECT_TRUE(is_near_pixel(game.pixel({115, 50}), {128, 0, 0, 255}));
}

TEST(Compositing, TranslucentEdgesNeverDarken) {
    DarkGame game;
    game.scene->set_background(colors::white);
    const auto outer = game.put<EffectNode>({100, 50});
    outer->set_rotation(17_deg);
    const auto crop = outer->add<CropNode>();
    crop->add_mask<ShapeNode>(Path::circle(30), ShapeStyle{.fill = Color{0, 0, 0, 0.7}});
    const auto inner = crop->add<EffectNode>(effect::blur(5));
    inner->add<ShapeNode>(Path::ellipse({80, 30}), ShapeStyle{.fill = Color{1, 1, 1, 0.6}});
    game.put<Sprite>({30, 50}, render_to_texture(*outer))->set_scale(1.3f);
    for (const Effect& step : {Effect{}, effect::blur(12), effect::glow(6), effect::pixelate(5), effect::bloom(5),
                               effect::color_matrix(ColorMatrix::saturation(2))}) {
        outer->set_effect(step);
        EXPECT_LE(largest_difference(game.app.screenshot(), Image{200, 100, {255, 255, 255, 255}}), 1);
    }
}

TEST(Compositing, BlurKeepsItsInkAndHasItsDeviation) {
    for (const float radius : {3.0f, 9.0f, 24.0f}) {
        DarkGame game;
        game.put<EffectNode>({100, 50}, effect::blur(radius))->add<Sprite>(colors::white, Vec2{100, 1000});
        const Image frame = game.app.screenshot();
        EXPECT_NEAR(red_ink(frame), 100 * 100, 60) << radius;
        // One deviation from an edge, a sixth is left.
        EXPECT_NEAR(pixel_at(frame, {150 + radius / 2 - 0.5, 50}).r, 44, 8) << radius;
    }
}

TEST(Compositing, AddedLightSurvivesTheWayThrough) {
    DarkGame game;
    game.scene->set_background(colors::blue);
    const auto group = game.put<EffectNode>({100, 50}, effect::color_matrix(ColorMatrix::hue(120_deg)));
    group->add<Sprite>(colors::red, Vec2{20, 20})->set_blend_mode(BlendMode::add);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {0, 255, 255, 255}));
}

TEST(Compositing, MultiplyActsWithinThePictureUnlessTheEffectNodeHasIt) {
    DarkGame game;
    game.scene->set_background(colors::white);
    const auto group = game.put<EffectNode>({100, 50});
    group->add<Sprite>(colors::white, Vec2{20, 20});
    const auto shade = group->add<Sprite>(Color{0.5f, 0.5f, 0.5f, 1}, Vec2{60, 20});
    shade->set_blend_mode(BlendMode::multiply);
    EXPECT_NEAR(game.pixel({100, 50}).r, 128, 1);
    EXPECT_EQ(game.pixel({120, 50}).r, 255);
    shade->set_blend_mode(BlendMode::alpha);
    group->set_blend_mode(BlendMode::multiply);
    EXPECT_NEAR(game.pixel({120, 50}).r, 128, 1);
}

TEST(Compositing, CacheIsReusedUntilAnythingInItChanges) {
    DarkGame cached_game;
    DarkGame fresh_game;
    const auto build = [](DarkGame& game) {
        const auto group = game.put<EffectNode>({100, 50}, effect::blur(1));
        const auto branch = group->add<Node>();
        add_emblem(*branch);
        branch->add<Label>("a");
        return group;
    };
    const Ref<EffectNode> cached = build(cached_game);
    const Ref<EffectNode> fresh = build(fresh_game);
    cached->set_cached(true);
    const auto check = [&](const std::function<void(EffectNode&)>& change) {
        change(*cached);
        change(*fresh);
        return largest_difference(cached_game.app.screenshot(), fresh_game.app.screenshot());
    };

    Shader shader{"uniform float k; vec4 shade(vec2 uv) { return picture(uv) * k; }"};
    const std::vector<std::function<void(EffectNode&)>> changes{
        [](EffectNode&) {},
        [](EffectNode& group) { group.find<Sprite>()->set_position({0, 3}); },
        [](EffectNode& group) { group.find<Sprite>()->set_tint(colors::red); },
        [](EffectNode& group) { group.find<Sprite>()->set_flash(colors::green); },
        [](EffectNode& group) { group.find<Sprite>()->set_z(1); },
        [](EffectNode& group) { group.find<Sprite>()->set_alpha(0.5f); },
        [](EffectNode& group) { group.find<Sprite>()->set_flash(colors::clear); },
        [](EffectNode& group) { group.find<Sprite>()->set_texture(checker_texture(8, 4, colors::red, colors::black)); },
        [&](EffectNode& group) { group.find<Sprite>()->set_shader(shader); },
        [&](EffectNode&) { shader.set("k", 1); },
        [](EffectNode& group) { group.find<Label>()->set_color(colors::green); },
        [](EffectNode& group) { group.find<ShapeNode>()->set_fill(colors::yellow); },
        [](EffectNode& group) { group.find<ShapeNode>()->set_hidden(true); },
        [](EffectNode& group) { group.find<Sprite>()->remove(); },
        [](EffectNode& group) { group.set_effect(effect::pixelate(4)); },
        [](EffectNode& group) { group.set_scale(2); },
    };
    for (std::size_t index = 0; index < changes.size(); ++index) {
        EXPECT_LE(check(changes[index]), 1) << "change " << index;
    }

    EXPECT_LE(check([](EffectNode& group) { group.set_position({60, 40}); }), 1);
    EXPECT_EQ(cached_game.app.stats().draw_calls, 1);
    cached->set_rotation(33_deg);
    cached->set_alpha(0.5f);
    cached_game.app.render();
    EXPECT_EQ(cached_game.app.stats().draw_calls, 1);
}

TEST(Compositing, HugeGroupIsDrawnWhereItIsSeen) {
    DarkGame game;
    const auto group = game.put<EffectNode>({}, effect::blur(2));
    group->set_cached(true);
    group->add<Sprite>(colors::red, Vec2{1e6, 1e6});
    group->add<Sprite>(colors::green, Vec2{20, 20})->set_position({5100, 50});
    EXPECT_TRUE(is_near_pixel(game.pixel({0, 0}), {255, 0, 0, 255}));
    group->set_position({-5000, 0});
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {0, 255, 0, 255}));
    group->set_scale(0);
    EXPECT_EQ(reddest(game.app.screenshot()), 0);
}

TEST(Compositing, AreaCutsThePicture) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    group->add<Sprite>(colors::white, Vec2{100, 100});
    group->set_area(Rect{{-10, 0}, {20, 10}});
    EXPECT_NEAR(red_ink(game.app.screenshot()), 300, 0.5);
    EXPECT_FALSE(game.scene->node_at({80, 50}));
}

TEST(Compositing, ScreenEffectTakesTheWorldAndLeavesTheHudAndBars) {
    TestGame game{{.size = {200, 100}, .window_size = {200, 140}}};
    game.scene->set_background(colors::red);
    const auto screen = game.scene->add<ScreenEffect>(effect::color_matrix(ColorMatrix::invert()));
    game.box({50, 80}, {20, 20}, colors::blue);
    game.scene->hud().add<Sprite>(colors::blue, Vec2{20, 20})->set_position({150, 50});
    const Image frame = game.app.screenshot();
    EXPECT_EQ(pixel_at(frame, {100, 20}), (Pixel{0, 255, 255, 255}));
    EXPECT_EQ(pixel_at(frame, {50, 100}), (Pixel{255, 255, 0, 255}));
    EXPECT_EQ(pixel_at(frame, {150, 70}), (Pixel{0, 0, 255, 255}));
    EXPECT_EQ(pixel_at(frame, {100, 19}), (Pixel{0, 0, 0, 255}));

    screen->set_parent(game.scene->hud());
    EXPECT_EQ(pixel_at(game.app.screenshot(), {150, 70}), (Pixel{255, 255, 0, 255}));
    screen->set_effect(effect::blur(10));
    EXPECT_TRUE(is_near_pixel(pixel_at(game.app.screenshot(), {0, 20}), {255, 0, 0, 255}));
}

TEST(Compositing, CropsMatchTheirPicture) {
    DarkGame game{{240, 60}};
    const auto crop_at = [&](float x) {
        const auto crop = game.put<CropNode>({x, 30});
        crop->add<Sprite>(checker_texture(52, 6, colors::orange, colors::purple));
        return crop;
    };
    crop_at(30)->add_mask<ShapeNode>(Path::circle(24), ShapeStyle{.fill = colors::black});
    crop_at(90)->add_mask<ShapeNode>(Path::circle(26),
                                     ShapeStyle{.fill = Paint::radial({}, 26, colors::red, colors::clear)});
    crop_at(150)->add_mask<Label>("R", LabelStyle{.font_size = 56});
    const auto hollow = crop_at(210);
    add_emblem(*hollow->add_mask());
    hollow->set_inverted(true);
    hollow->set_rotation(15_deg);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "crops"));
}

TEST(Compositing, CropFollowsItsMask) {
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    const auto content = crop->add<Sprite>(colors::white, Vec2{60, 60});
    const auto mask = crop->add_mask<Sprite>(colors::blue, Vec2{10, 10});
    mask->set_position({20, 0});
    crop->set_alpha(0.5f);
    EXPECT_TRUE(is_near_pixel(game.pixel({120, 50}), {128, 128, 128, 255}));
    EXPECT_NEAR(red_ink(game.app.screenshot()), 50, 1);
    EXPECT_FALSE(game.scene->node_at({100, 50}));

    mask->set_hidden(true);
    EXPECT_EQ(reddest(game.app.screenshot()), 0);
    mask->remove();
    EXPECT_NEAR(red_ink(game.app.screenshot()), 1800, 10);
    EXPECT_EQ(game.scene->node_at({100, 50}), content);
    EXPECT_THROW(crop->set_mask(game.box({})), Error);
}

TEST(Compositing, WhatIsCroppedBlendsWithWhatLiesBehind) {
    for (const BlendMode mode : {BlendMode::multiply, BlendMode::subtract, BlendMode::screen}) {
        DarkGame game;
        game.box({100, 50}, {200, 100}, {0.8, 0.6, 0.4});
        game.box({100, 75}, {200, 50}, {0.2, 0.9, 0.7});
        const auto shadow = game.box({120, 50}, {80, 80}, {0.5, 0.5, 0.5, 0.8});
        shadow->set_blend_mode(mode);
        const Image whole = game.app.screenshot();

        const auto crop = game.put<CropNode>({120, 50});
        shadow->set_parent(*crop);
        crop->add_mask<Sprite>(colors::white, Vec2{40, 40});
        const Image cropped = game.app.screenshot();
        for (const Vec2 inside : {Vec2{101, 49}, Vec2{139, 50}, Vec2{120, 31}}) {
            EXPECT_EQ(pixel_at(cropped, inside), pixel_at(whole, inside));
        }
        EXPECT_EQ(pixel_at(cropped, {99, 49}), pixel_at(whole, {10, 10}));
    }
}

TEST(Compositing, SubtreeBecomesATextureInItsOwnSpace) {
    DarkGame game;
    const auto holder = game.put<Node>({-900, 70});
    const auto flag = holder->add<Sprite>(colors::red, Vec2{20, 10});
    flag->add<Sprite>(Color{0, 0, 1, 0.5}, Vec2{20, 10})->set_position({0, 10});
    flag->set_rotation(40_deg);
    holder->set_hidden(true);
    game.box({100, 50});

    const Texture texture = render_to_texture(*flag, {.scale = 2});
    EXPECT_EQ(texture.size(), (Vec2{20, 20}));
    EXPECT_TRUE(is_near_pixel(texture.image().pixel(0, 0), {0, 0, 255, 128}));
    EXPECT_EQ(texture.image().pixel(39, 39), (Pixel{255, 0, 0, 255}));
    EXPECT_TRUE(holder->is_hidden());
    EXPECT_NEAR(red_ink(game.app.screenshot()), 100, 0.5);

    game.scene->hud().add<Sprite>(colors::red, Vec2{10, 10})->set_position({20, 20});
    EXPECT_EQ(render_to_texture(*game.scene, {.background = colors::black}).image(), game.app.screenshot());
    EXPECT_THROW(render_to_texture(*game.scene->add<Node>()), Error);
    EXPECT_THROW(render_to_texture(*flag, {.scale = 1e6}), Error);
}

TEST(Warps, MatchTheirPicture) {
    DarkGame game{{240, 80}};
    const auto sheet_at = [&](float x) {
        const auto group = game.put<EffectNode>({x, 40});
        group->add<Sprite>(checker_texture(60, 10, colors::white, colors::blue));
        return group;
    };
    Warp pinched{2, 2};
    pinched.set_point(1, 1, {0.75, 0.6});
    pinched.set_point(0, 2, {0.3, 0.9});
    sheet_at(40)->run(act::warp_to(pinched, 0.2s));
    sheet_at(120)->run(act::wave(2s, {.amplitude = 4, .wavelength = 40}));
    sheet_at(200)->run(act::ripple(2s, {.radius = 50, .amplitude = 3, .wavelength = 20}));
    game.app.advance(0.5s);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "warps"));
}

TEST(Warps, WavesLeaveNothingBehind) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    add_emblem(*group);
    const Image still = game.app.screenshot();
    group->run(act::wave(0.5s));
    group->run(act::forever(act::ripple(1s, {.fade = 0s})));
    game.app.advance(0.7s);
    EXPECT_NE(game.app.screenshot(), still);
    group->stop_all_actions();
    EXPECT_EQ(game.app.screenshot(), still);

    group->run(act::group(act::wave(1s), act::sequence(act::wait(0.1s), act::remove())));
    game.app.advance(0.3s);
    EXPECT_FALSE(group);
}

TEST(Warps, WavesBringInWhatLiesBeyondTheView) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    group->add<Sprite>(colors::white, Vec2{400, 300})->add<Trail>();  // so the picture has no known bounds
    const Image still = game.app.screenshot();
    group->run(act::wave(1s, {.amplitude = 10, .fade = 0s}));
    game.ticks(20);
    EXPECT_EQ(largest_difference(game.app.screenshot(), still), 0);
}

TEST(Warps, RefuseWhatIsWrong) {
    DarkGame game;
    EXPECT_THROW(Warp(0, 1), Error);
    EXPECT_THROW(Warp(2, 2).set_point(3, 0, {}), Error);
    EXPECT_THROW(act::wave(1s, {.wavelength = 0}), Error);
    EXPECT_THROW(effect::blur(-1), Error);
    game.box({})->run(act::wave(1s));
    EXPECT_THROW(game.app.tick(), Error);
}

TEST(ColorMatrices, ComposeInOrder) {
    const ColorMatrix both = ColorMatrix::brightness(0.5f).then(ColorMatrix::invert());
    EXPECT_EQ(both.apply(colors::red), (Color{0.5, 1, 1}));
    EXPECT_EQ(ColorMatrix::hue(120_deg).apply(colors::red).to_pixel(), colors::green.to_pixel());
}

TEST(Warps, WavesHoldStillBetweenTicksWhileTimeDoes) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    add_emblem(*group);
    group->run(act::wave(10s, {.frequency = 10}));
    game.ticks(30);
    game.scene->director().set_time_scale(0);
    game.ticks(2);
    EXPECT_EQ(largest_difference(game.frame_at(0.1f), game.frame_at(0.9f)), 0);
}

TEST(Warps, TheReverseOfWarpToOnlyTakesItsTime) {
    DarkGame game;
    const auto group = game.put<EffectNode>({100, 50});
    Warp lean;
    lean.set_point(0, 1, {0.5, 1});
    const Action back = act::warp_to(lean, 100ms).reversed();
    group->run(back);
    game.ticks(10);
    EXPECT_EQ(back.duration(), 100ms);
    EXPECT_TRUE(group->warp() == Warp{});
}

TEST(Compositing, ACropIsOnlyAsLargeAsItsMask) {
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    crop->add<Sprite>(colors::white, Vec2{200, 200});
    crop->add_mask<Sprite>(colors::white, Vec2{40, 40});
    EXPECT_EQ(crop->accumulated_bounds(), Rect::from_center({100, 50}, {40, 40}));
    EXPECT_EQ(render_to_texture(*crop).size(), Vec2(40, 40));
    EXPECT_TRUE(crop->accepts_pointer({15, 0}));
    EXPECT_FALSE(crop->accepts_pointer({70, 0}));
}

TEST(Compositing, TheHudBecomesTheSameTextureWhereverTheCameraIs) {
    DarkGame game;
    game.scene->hud().add<Sprite>(colors::red, Vec2{20, 20})->set_position({50, 50});
    game.scene->camera().teleport({900, 50});
    EXPECT_EQ(render_to_texture(game.scene->hud()).image(), (Image{20, 20, {255, 0, 0, 255}}));
}

TEST(Compositing, ATrailStaysWhereItIsSeenWhenItsNodeMovesIntoTheHud) {
    DarkGame game;
    game.scene->camera().teleport({600, 350});
    const auto coin = game.put<Node>({520, 350});
    coin->add<Trail>(TrailStyle{.duration = 10s, .width = 10, .end_width = 10});
    coin->set_velocity({100, 0});
    game.ticks(60);
    coin->set_parent(game.scene->hud());
    game.ticks(1);
    EXPECT_GT(game.pixel({70, 50}).r, 200);
}

TEST(Compositing, ABakedPictureHasAllOfItsGlowOutlineAndShadow) {
    DarkGame game;
    const auto logo = game.scene->add<EffectNode>(effect::glow(12, colors::red));
    logo->add<Sprite>(colors::red, Vec2{20, 20});
    const auto title = game.scene->add<Label>("H", LabelStyle{.outline = {8, colors::red}, .shadow = {{15, -15}}});
    for (Node* node : std::initializer_list<Node*>{logo.get(), title.get()}) {
        const Texture baked = render_to_texture(*node, {.background = colors::black});
        const Texture roomy =
            render_to_texture(*node, {.area = Rect{{-80, -80}, {80, 80}}, .background = colors::black});
        EXPECT_NEAR(red_ink(baked.image()), red_ink(roomy.image()), 5);
        EXPECT_LT(baked.size().x, 80);
    }
    const auto plain = game.scene->add<Label>("H");
    EXPECT_EQ(render_to_texture(*plain).size().x, std::ceil(plain->size().x));
}

TEST(EffectValues, StayFiniteForExtremeArguments) {
    constexpr float largest = std::numeric_limits<float>::max();
    Warp warp{2, 2};
    warp.set_point(2, 2, {largest, -largest});
    EXPECT_EQ(warp.apply({largest, largest}), Vec2(largest, -largest));
    EXPECT_EQ(warp.apply({-largest, 0}), Vec2(-largest, 0));
    EXPECT_EQ(ColorMatrix::brightness(largest).apply({4.0, -4.0, 0.0}), Color(largest, -largest, 0));
    const ColorMatrix broken = ColorMatrix::brightness(std::numeric_limits<float>::infinity());
    EXPECT_THROW(broken.apply(colors::red), Error);
}

}  // namespace
}  // namespace puck::testing
