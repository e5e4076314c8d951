// What crops and warps do to clicks, drags and Node::node_at.

#include "effects/pictures.hpp"

#include <puck/puck.hpp>

#include <functional>

namespace puck::testing {
namespace {

TEST(Masks, AreNeitherPickedNorPressed) {
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    const auto content = crop->add<Sprite>(colors::white, Vec2{60, 60});
    const auto mask = crop->add_mask<Sprite>(colors::blue, Vec2{10, 10});
    mask->add<Sprite>(colors::blue, Vec2{4, 4});
    std::string tapped;
    content->on_tap([&] { tapped += "content"; });
    mask->on_tap([&] { tapped += "mask"; });
    game.app.input().tap({100, 50});
    game.ticks(2);
    EXPECT_EQ(tapped, "content");
    EXPECT_EQ(game.scene->nodes_at({100, 50}), std::vector<Ref<Node>>{content});
    crop->set_inverted(true);
    EXPECT_FALSE(game.scene->node_at({100, 50}));
    mask->set_alpha(0.5f);
    EXPECT_EQ(game.scene->node_at({100, 50}), content);
}

TEST(Masks, WhatAShapeHidesIsNeitherPickedNorPressed) {
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    const auto content = crop->add<Sprite>(colors::white, Vec2{90, 90});
    const auto mask = crop->add_mask<ShapeNode>(Path::circle(40), ShapeStyle{.fill = colors::white});
    int taps = 0;
    content->on_tap([&] { ++taps; });
    // In the middle, on the rim, and in a corner of the mask's box.
    const auto pressed = [&] {
        std::string places;
        for (const Vec2 place : {Vec2{100, 50}, Vec2{138, 50}, Vec2{135, 85}}) {
            game.app.input().tap(place);
            game.ticks(1);
            EXPECT_EQ(game.scene->node_at(place) == content, taps == 1);
            places += std::exchange(taps, 0) == 1 ? 'x' : '.';
        }
        return places;
    };
    EXPECT_EQ(pressed(), "xx.");
    crop->set_inverted(true);
    EXPECT_EQ(pressed(), "..x");
    crop->set_inverted(false);
    mask->set_path(Path::circle(40).add(Path::circle(10)));
    EXPECT_EQ(pressed(), ".x.");
    mask->set_style({.stroke = colors::white, .line_width = 6});
    EXPECT_EQ(pressed(), ".x.");
    mask->add<Sprite>(colors::white, Vec2{4, 4});
    EXPECT_EQ(pressed(), "xx.");
}

TEST(Masks, CountForATapOnTheCropItself) {
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    crop->add<Sprite>(colors::white, Vec2{90, 90});
    crop->add_mask<ShapeNode>(Path::circle(40), ShapeStyle{.fill = colors::white});
    int taps = 0;
    crop->on_tap([&] { ++taps; });
    game.app.input().tap({135, 85});
    game.ticks(1);
    EXPECT_EQ(taps, 0);
    game.app.input().tap({135, 50});
    game.ticks(1);
    EXPECT_EQ(taps, 1);
}

TEST(Masks, ASpriteCountsWithItsPixels) {
    Image sheet{8, 8};
    sheet.set_pixel(4, 2, colors::white.to_pixel());
    sheet.set_pixel(5, 3, colors::white.with_alpha(0.5f).to_pixel());
    DarkGame game;
    const auto crop = game.put<CropNode>({100, 50});
    const auto content = crop->add<Sprite>(colors::white, Vec2{90, 90});
    const auto mask = crop->add_mask<Sprite>(Texture{sheet}.frame({.area = {4, 2, 2, 2}, .trim_left = 2}));
    mask->set_size({80, 40});
    mask->set_filter(Filter::nearest);
    for (const auto& [is_flipped, is_inverted] : {std::pair{false, false}, {true, false}, {false, true}}) {
        mask->set_flipped_x(is_flipped);
        crop->set_inverted(is_inverted);
        const Image shot = game.app.screenshot();
        for (int x = 70; x <= 130; x += 20) {
            for (const Vec2 place : {Vec2{x, 40}, Vec2{x, 60}}) {
                EXPECT_EQ(game.scene->node_at(place) == content, pixel_at(shot, place).r > 0) << x << " " << place.y;
            }
        }
    }
}

Warp lean(float by) {
    Warp warp{1, 1};
    warp.set_point(0, 1, {by, 1});
    warp.set_point(1, 1, {1 + by, 1});
    return warp;
}

Warp stretched(Vec2 factor) {
    Warp warp{1, 1};
    for (const int column : {0, 1}) {
        for (const int row : {0, 1}) {
            warp.set_point(column, row, Vec2{0.5, 0.5} + (Vec2{column, row} - Vec2{0.5, 0.5}) * factor);
        }
    }
    return warp;
}

/// A board of 96 by 64 points, each of whose squares has a colour of its own and notes its taps.
struct WarpedBoard : ::testing::Test, DarkGame {
    void add_squares(Node& parent) {
        for (int index = 0; index < 24; ++index) {
            const Pixel color{static_cast<std::uint8_t>(15 + index * 10), 255, 0, 255};
            const auto square = parent.add<Sprite>(Color::from_pixel(color), Vec2{16, 16});
            square->set_position({index % 6 * 16 - 40, index / 6 * 16 - 24});
            square->set_tag(color.r);
            square->on_tap([this, color] { tapped = color.r; });
        }
    }

    /// Taps and picks all over the screen, except on the edges of squares, and compares with a screenshot.
    void expect_picks_as_drawn() {
        const Image shot = app.screenshot();
        std::vector<std::pair<Vec2, int>> drawn;
        for (int y = 3; y < 97; y += 3) {
            for (int x = 3; x < 197; x += 3) {
                const Pixel middle = shot.pixel(x, y);
                const auto is_same = [&](int across, int down) { return shot.pixel(x + across, y + down) == middle; };
                const bool is_plain = middle.g == 255 || middle.g == 0;
                if (is_plain && is_same(-2, 0) && is_same(2, 0) && is_same(0, -2) && is_same(0, 2))
                    drawn.emplace_back(Vec2{x + 0.5, 99.5 - y}, middle.r);
            }
        }
        EXPECT_GT(std::ranges::count_if(drawn, [](const auto& sample) { return sample.second != 0; }), 80);
        int wrong = 0;
        app.director().set_time_scale(0);
        for (const auto& [place, red] : drawn) {
            const Ref<Node> picked = scene->node_at(scene->from_screen(place));
            tapped = 0;
            app.input().tap(place);
            ticks(1);
            if (tapped != red || (picked ? picked->tag() : 0) != red) ++wrong;
        }
        app.director().set_time_scale(1);
        EXPECT_EQ(wrong, 0) << "of " << drawn.size();
    }

    bool takes_tap(Vec2 place) {
        tapped = 0;
        app.input().tap(place);
        ticks(1);
        return tapped == 1;
    }

    Ref<EffectNode> jelly = put<EffectNode>({100, 50});
    int tapped = 0;
};

TEST_F(WarpedBoard, IsPickedWhereItIsDrawn) {
    add_squares(*jelly);
    Warp folded{2, 1};
    folded.set_point(1, 0, {1.1, 0});
    folded.set_point(1, 1, {0.9, 1.2});
    folded.set_point(2, 0, {0.5, 0});
    folded.set_point(2, 1, {0.4, 1.2});
    for (const Warp& warp : {lean(0.4f), stretched({1.8, 0.6}), stretched({-1, 1}), folded}) {
        jelly->set_warp(warp);
        expect_picks_as_drawn();
    }
}

TEST_F(WarpedBoard, IsPickedThroughWavesParentsAndACamera) {
    const auto inner = jelly->add<EffectNode>();
    add_squares(*inner);
    inner->run(act::wave(2s, {.amplitude = 8}));
    inner->run(act::ripple(2s, {.amplitude = 5}));
    jelly->set_warp(lean(0.3f));
    jelly->set_rotation(20_deg);
    scene->camera().set_zoom(1.2f);
    ticks(40);
    expect_picks_as_drawn();
}

TEST_F(WarpedBoard, IsCutOffWhereItsAreaAndMaskAreDrawn) {
    const auto crop = jelly->add<CropNode>();
    add_squares(*crop);
    crop->add_mask<ShapeNode>(Path::circle(36), ShapeStyle{.fill = colors::white});
    jelly->set_area(Rect{{-48, -32}, {20, 32}});
    jelly->set_warp(lean(0.6f));
    expect_picks_as_drawn();
}

TEST_F(WarpedBoard, IsPickedThroughTheScreenEffectsThatAreDrawnAfterIt) {
    add_squares(*jelly);
    const auto corner = scene->hud().add<Sprite>(Color::from_pixel({5, 255, 0, 255}), Vec2{20, 20});
    corner->set_position({30, 80});
    corner->set_tag(5);
    corner->on_tap([this] { tapped = 5; });
    const auto screen = scene->add<ScreenEffect>();
    screen->run(act::ripple(2s, {.center = {90, 50}, .amplitude = 6}));
    scene->camera().set_position({110, 55});
    ticks(40);
    expect_picks_as_drawn();
    scene->hud().add<ScreenEffect>()->set_warp(stretched({1.2, 1.1}));
    expect_picks_as_drawn();
    screen->set_hidden(true);
    expect_picks_as_drawn();
}

TEST_F(WarpedBoard, IsTappedAsAWholeWhereItIsDrawn) {
    jelly->add<Sprite>(colors::white, Vec2{40, 40});
    jelly->set_warp(lean(1));
    jelly->on_tap([this] { ++tapped; });
    EXPECT_FALSE(takes_tap({85, 65}));
    EXPECT_TRUE(takes_tap({140, 65}));
}

TEST_F(WarpedBoard, IsTappedThroughAPlainGroupWhereItIsDrawn) {
    const auto group = scene->add<Node>();
    group->set_scale(2);
    group->on_tap([this] { ++tapped; });
    jelly->set_parent(*group);
    jelly->set_position({50, 25});
    jelly->set_scale(0.5f);
    jelly->add<Sprite>(colors::white, Vec2{40, 40});
    jelly->set_warp(lean(1));
    EXPECT_FALSE(takes_tap({85, 65}));
    EXPECT_TRUE(takes_tap({140, 65}));
}

TEST_F(WarpedBoard, GivesAHookThePlaceThatIsShown) {
    struct Probe : Sprite {
        Probe() : Sprite{colors::white, Vec2{80, 40}} {}
        void on_pointer_down(const Pointer& pointer) override {
            seen = pointer;
            picked = node_at(pointer.local);
        }
        Pointer seen;
        Ref<Node> picked;
    };
    const auto probe = jelly->add<Probe>();
    const auto dot = probe->add<Sprite>(colors::red, Vec2{4, 4});
    dot->set_position({30, 0});
    jelly->set_warp(stretched({2, 1}));
    app.input().tap({160, 50});
    ticks(1);
    EXPECT_TRUE(is_near(probe->seen.local, {30, 0}, 0.01f));
    EXPECT_TRUE(is_near(probe->seen.position, {130, 50}, 0.01f));
    EXPECT_EQ(probe->seen.screen, Vec2(160, 50));
    EXPECT_EQ(probe->picked, dot);
    EXPECT_EQ(jelly->node_at({60, 0}), dot);
}

TEST_F(WarpedBoard, IsPickedAlikeWhetherOrNotItWasDrawn) {
    const auto far = jelly->add<ParallaxLayer>(Vec2{0.5, 0.5});
    add_squares(*far);
    jelly->add<Sprite>(colors::clear, Vec2{4, 4});
    jelly->set_warp(stretched({1.5, 1}));
    app.screenshot();
    scene->camera().set_position({220, 50});
    ticks(1);
    const auto picks = [&] {
        std::vector<Ref<Node>> row;
        for (int x = 120; x < 260; x += 2) {
            row.push_back(scene->node_at({x, 55}));
        }
        return row;
    };
    const std::vector<Ref<Node>> before = picks();
    expect_picks_as_drawn();
    EXPECT_EQ(picks(), before);
}

struct Piece : Sprite {
    Piece() : Sprite{colors::red, Vec2{20, 20}} {}
    void on_pointer_move(const Pointer& pointer) override {
        moved->set_world_position(moved->world_position() + pointer.movement);
    }
    Ref<Node> moved = *this;
};

TEST_F(WarpedBoard, KeepsAPieceUnderThePointerAsItMovesAndWaves) {
    jelly->add<Sprite>(colors::blue, Vec2{100, 80});
    const auto piece = jelly->add<Piece>();
    piece->add<Sprite>(colors::white, Vec2{3, 3});
    jelly->set_warp(stretched({1.8, 0.9}));
    app.input().pointer_down({100, 50});
    ticks(1);
    jelly->run(act::wave(1s, {.amplitude = 8}));
    for (const Vec2 place : {Vec2{110, 52}, Vec2{160, 60}, Vec2{50, 40}}) {
        app.input().pointer_move(place);
        ticks(12);
        EXPECT_GT(pixel(place).g, 200) << place.x;
    }
}

TEST_F(WarpedBoard, KeepsUnderThePointerAPieceThatIsLiftedOffIt) {
    struct Lifted : Piece {
        void on_pointer_down(const Pointer&) override { set_parent(scene()); }
    };
    jelly->add<Sprite>(colors::blue, Vec2{100, 80});
    const auto piece = jelly->add<Lifted>();
    piece->set_position({30, 0});
    jelly->set_warp(stretched({2, 1}));
    app.input().pointer_down({160, 50});
    ticks(2);
    EXPECT_TRUE(is_near(piece->position(), {160, 50}, 0.05f));
}

TEST_F(WarpedBoard, KeepsUnderThePointerWhatCarriesTheWarpAlong) {
    const auto piece = jelly->add<Piece>();
    for (const bool moves_parent : {true, false}) {
        for (const float factor : {0.3f, 0.8f, 3.0f}) {
            piece->moved = moves_parent ? Ref<Node>{jelly} : Ref<Node>{piece};
            piece->set_world_position({100, 50});
            jelly->set_warp(stretched({factor, 1}));
            app.input().pointer_down({100, 50});
            for (const Vec2 place : {Vec2{102, 50}, Vec2{104, 51}, Vec2{160, 60}, Vec2{159, 60}}) {
                app.input().pointer_move(place);
                ticks(10);
                EXPECT_TRUE(is_near(piece->world_position(), place, 0.05f)) << factor << " " << moves_parent;
            }
            app.input().pointer_up({159, 60});
            ticks(1);
        }
    }
}

}  // namespace
}  // namespace puck::testing
