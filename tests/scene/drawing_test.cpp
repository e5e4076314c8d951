#include "core/simd.hpp"
#include "gfx/texture_source.hpp"
#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/actions/basic.hpp>
#include <puck/actions/motion.hpp>

#include <map>

namespace puck::testing {
namespace {

// Red, green, blue and yellow quarters from the top left, so that any turn or flip shows.
Texture quartered_texture(int side) {
    Image image{side, side};
    const std::array quarters{colors::red, colors::green, colors::blue, colors::yellow};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.set_pixel(x, y, quarters[(2 * y / side) * 2 + 2 * x / side].to_pixel());
        }
    }
    return Texture{image};
}

// Makes one random change to a tree of opaque boxes, each of a colour of its own.
void disturb(Scene& scene, Rng& rng) {
    std::vector<Ref<Node>> nodes = scene.find_all();
    const Ref<Node> node = nodes.empty() ? Ref<Node>{scene} : rng.pick(nodes);
    const int kind = nodes.size() < 30 ? 0 : rng.integer(0, 8);
    if (kind <= 2) {
        const Color color = Color::from_hex(static_cast<std::uint32_t>(rng.bits()));
        const auto box = (rng.chance(0.5) ? *node : scene).add<Sprite>(color, Vec2{24, 24});
        box->set_world_position({rng.integer(-20, 84), rng.integer(-20, 84)});
        box->set_z(static_cast<float>(rng.integer(-1, 1)));
    }
    if (kind == 3) node->remove();
    if (kind == 4) node->set_z(static_cast<float>(rng.integer(-2, 2)));
    if (kind == 5) node->set_position(node->position() + Vec2{rng.integer(-9, 9), rng.integer(-9, 9)});
    if (kind == 6) node->set_hidden(rng.chance(0.3));
    if (kind == 7) (rng.chance(0.2) ? scene : *node).set_y_sorted(rng.chance(0.5));
    if (const Ref<Node> other = kind == 8 ? rng.pick(nodes) : Ref<Node>{}; other && !node->contains(*other)) {
        node->set_parent(*other);
    }
}

// The rule as the manual gives it: the tree in order, sorted by summed z.
void paint_by_rule(const Node& node, float z, std::multimap<float, Ref<Sprite>>& order) {
    std::multimap<float, Ref<Node>> children;
    for (const Ref<Node>& child : node.children()) {
        children.emplace(node.is_y_sorted() ? -child->position().y : 0, child);
    }
    for (const auto& [key, child] : children) {
        if (child->is_hidden()) continue;
        order.emplace(z + child->z(), child.as<Sprite>());
        paint_by_rule(*child, z + child->z(), order);
    }
}

Image picture_by_rule(const Scene& scene) {
    std::multimap<float, Ref<Sprite>> order;
    paint_by_rule(scene, 0, order);
    Image picture{64, 64, scene.background().to_pixel()};
    for (const auto& [z, box] : order) {
        const Rect place = box->world_bounds();
        picture.paste(Image{24, 24, box->tint().to_pixel()}, static_cast<int>(place.min.x),
                      64 - static_cast<int>(place.max.y));
    }
    return picture;
}

}  // namespace

TEST(Drawing, AnchorsFlipsAndFilters) {
    TestGame game{{.size = {260, 130}}};
    const auto show = [&](Vec2 position, int side) {
        const auto sprite = game.scene->add<Sprite>(quartered_texture(side));
        sprite->set_size({32, 32});
        sprite->set_position(position);
        sprite->add<Sprite>(colors::white, Vec2{4, 4});
        return sprite;
    };
    show({10, 80}, 32)->set_anchor({0, 0});
    show({80, 96}, 32);
    show({150, 112}, 32)->set_anchor({1, 1});
    const auto turned = show({210, 80}, 32);
    turned->set_anchor({0, 0});
    turned->set_rotation(90_deg);
    show({26, 32}, 32)->set_flipped_x(true);
    show({68, 32}, 32)->set_flipped_y(true);
    show({110, 32}, 2);
    show({152, 32}, 2)->set_filter(Filter::nearest);
    show({194, 32}, 32)->set_tint({1, 0.5, 0.5, 0.5});
    show({236, 32}, 32)->set_flash(colors::white.with_alpha(0.7f));
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "sprite_anchors"));
}

TEST(Drawing, ZIsSummedAcrossTheTree) {
    TestGame game{{.size = {120, 80}}};
    const auto first = game.box({30, 30}, {40, 40}, colors::red);
    const auto second = game.box({45, 37}, {40, 40}, colors::green);
    first->set_z(10);
    second->set_z(15);
    for (const auto& [parent, color] : {std::pair{first, colors::blue}, {second, colors::yellow}}) {
        const auto child = parent->add<Sprite>(color, Vec2{40, 40});
        child->set_position({30, 14});
        child->set_z(10);
    }
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "z_order"));
}

TEST(Drawing, BlendModesAndInheritedAlpha) {
    TestGame game{{.size = {256, 64}}};
    game.box({128, 16}, {256, 32}, {0.8, 0.6, 0.4});
    for (int mode = 0; mode < 7; ++mode) {
        game.box({16 + 32 * mode, 32}, {24, 48}, {0.25, 0.5, 1, 0.75})->set_blend_mode(static_cast<BlendMode>(mode));
    }
    const Ref<Node> faded = game.scene->add<Node>();
    faded->set_alpha(0.5f);
    const auto child = game.box({240, 32}, {24, 48});
    child->set_parent(*faded);
    child->set_alpha(0.5f);
    const Image frame = game.app.screenshot();
    EXPECT_TRUE(is_near_pixel(pixel_at(frame, {240, 50}), {92, 92, 92, 255}));
    EXPECT_TRUE(matches_golden(frame, "blend_modes"));
}

TEST(Drawing, ScaleModesInLandscapeAndPortrait) {
    Image sheet{5 * 110, 2 * 110, {60, 0, 60, 255}};
    for (int mode = 0; mode < 5; ++mode) {
        for (const Vec2 window : {Vec2{104, 70}, Vec2{70, 104}}) {
            TestGame game{{.size = {32, 24}, .scale_mode = static_cast<ScaleMode>(mode), .window_size = window}};
            game.scene->set_background(colors::gray);
            game.scene->add<Sprite>(quartered_texture(20))->set_position(game.scene->size() / 2);
            game.box({0, 0}, {8, 8});
            sheet.paste(game.app.screenshot(), mode * 110, window.x > window.y ? 0 : 110);
        }
    }
    EXPECT_TRUE(matches_golden(sheet, "scale_modes"));
}

TEST(Drawing, AspectFillCropsAndResizeFollowsTheWindow) {
    TestGame game{{.size = {1024, 768}, .scale_mode = ScaleMode::aspect_fill, .window_size = {1920, 1080}}};
    EXPECT_EQ(game.scene->visible_rect(), (Rect{{0, 96}, {1024, 672}}));
    game.scene->set_scale_mode(ScaleMode::resize);
    game.app.resize({300, 500});
    game.app.tick();
    EXPECT_EQ(game.scene->size(), Vec2(300, 500));
}

TEST(Drawing, HiDpiDoublesThePixelsButNotThePoints) {
    TestGame game{{.size = {200, 100}, .scale_mode = ScaleMode::resize, .pixel_ratio = 2}};
    game.box({50, 50});
    const Image frame = game.app.screenshot();
    EXPECT_EQ(game.scene->size(), Vec2(200, 100));
    EXPECT_EQ(frame.width(), 400);
    EXPECT_EQ(pixel_at(frame, {109, 109}), colors::white.to_pixel());
    EXPECT_NE(pixel_at(frame, {110, 110}), colors::white.to_pixel());
}

TEST(Drawing, TwentyTexturesAreOneDrawCallAndWhatIsOutOfViewIsCulled) {
    TestGame game;
    for (int index = 0; index < 20; ++index) {
        const Texture texture = quartered_texture(8 + index);
        game.scene->add<Sprite>(texture)->set_position({index * 10, 50});
        game.scene->add<Sprite>(texture)->set_position({index * 10, 500});
        game.box({index * 10, 20});
    }
    game.app.render();
    EXPECT_EQ(game.app.stats().draw_calls, 1);
    EXPECT_EQ(game.app.stats().quads, 40);
}

TEST(Drawing, AnyRunOfChangesDrawsAsTheRuleSays) {
    TestGame game{{.size = {64, 64}}};
    Rng rng{5};
    for (int round = 0; round < 250; ++round) {
        for (int change = rng.integer(1, 6); change > 0; --change) {
            disturb(*game.scene, rng);
        }
        if (rng.chance(0.7)) game.app.tick();
        ASSERT_TRUE(game.app.screenshot() == picture_by_rule(*game.scene)) << "round " << round;
    }
}

TEST(Drawing, TheInstructionSetChangesNothing) {
    const auto play = [](InstructionSet set) {
        limit_instruction_set(set);
        TestGame game;
        Rng rng{9};
        Ref<Node> parent = game.scene;
        for (int index = 0; index < 300; ++index) {
            const auto box = (index % 3 == 0 ? *game.scene : *parent).add<Sprite>(colors::cyan, Vec2{9, 5});
            box->set_velocity(rng.point_in({{}, {90, 50}}));
            box->set_hitbox({.precise = index % 2 == 0});
            box->run(act::forever(act::rotate_by(1_rad, rng.uniform(0.2s, 1s))));
            parent = box;
        }
        game.app.advance(0.5s);
        game.scene->on_contact(Category{0}, Category{0},
                               [](Node& a, Node&, const Contact& contact) { a.set_velocity(contact.normal * -40); });
        game.app.advance(0.2s);
        game.app.frame(7ms);
        return std::pair{game.app.state_hash(), game.app.screenshot()};
    };
    EXPECT_TRUE(play(InstructionSet::baseline) == play(InstructionSet::avx2));
}

TEST(Drawing, LetsGoOfDroppedPicturesSoonHoweverLittleOfThemItShowed) {
    const std::function<void(Sprite&, const Texture&)> uses[] = {
        [](Sprite& sprite, const Texture& picture) { sprite.set_texture(picture.region({0, 0, 8, 8})); },
        [](Sprite& sprite, const Texture& picture) { sprite.set_lighting({.normal_map = picture}); },
    };
    for (const auto& use : uses) {
        TestGame game;
        const Ref<Sprite> sprite = game.box({});
        const Texture first{Image{640, 640}};
        use(*sprite, first);
        for (int tick = 0; tick < 8; ++tick) {
            use(*sprite, Texture{Image{640, 640}});
            game.ticks(1);
        }
        EXPECT_EQ(gfx::use_count_of(first), 1);
    }
}

}  // namespace puck::testing
