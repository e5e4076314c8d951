#include "spritekit/scene_files.hpp"

#include "support/paths.hpp"

#include <puck/puck.hpp>

namespace puck::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

TEST(SceneFile, SetsUpTheSceneAndItsCamera) {
    SksGame game;
    game.scene->set_size({10, 10});
    load_scene(*game.scene, "nodes");
    EXPECT_EQ(game.scene->size(), (Vec2{200, 100}));
    EXPECT_EQ(game.scene->anchor(), (Vec2{0.5, 0}));
    EXPECT_EQ(game.scene->background(), colors::blue);
    EXPECT_EQ(game.scene->physics().gravity(), (Vec2{150, -300}));
    EXPECT_FALSE(game.scene->has_body());
    EXPECT_FALSE(game.scene->is_paused());
    EXPECT_EQ(game.scene->camera().name(), "eye");
    EXPECT_EQ(game.scene->camera().position(), (Vec2{30, 40}));
    EXPECT_EQ(game.scene->camera().zoom(), 0.5f);
    EXPECT_EQ(game.scene->find_all<Camera>().size(), 2U);
}

TEST(SceneFile, KeepsTheTreeAndItsSprites) {
    SksGame game;
    load_scene(*game.scene, "nodes.sks");
    const Ref<Node> group = game.scene->find("group");
    EXPECT_EQ(group->position(), (Vec2{10, 20}));
    EXPECT_FLOAT_EQ(group->rotation().radians(), 0.5f);
    EXPECT_EQ(group->z(), 3);
    EXPECT_EQ(group->alpha(), 0.5f);
    EXPECT_TRUE(group->is_hidden());

    const Ref<Sprite> hero = group->find<Sprite>("hero");
    EXPECT_EQ(hero->texture(), game.app.assets().texture("corner"));
    EXPECT_EQ(hero->size(), (Vec2{30, 40}));
    EXPECT_EQ(hero->scale(), (Vec2{2, -1}));
    EXPECT_EQ(hero->anchor(), (Vec2{0, 1}));
    EXPECT_EQ(hero->tint(), (Color{1, 0.5, 0.5}));
    EXPECT_EQ(hero->blend_mode(), BlendMode::add);
    EXPECT_EQ(hero->lighting().lit_by, Mask{Category{1}});
    EXPECT_EQ(hero->find<ShadowCaster>()->blocks(), Mask{Category{2}});

    const Ref<Sprite> block = hero->find<Sprite>("block");
    EXPECT_EQ(block->tint(), colors::blue);
    EXPECT_EQ(block->local_bounds(), (Rect{{-8, 0}, {0, 6}}));
}

TEST(SceneFile, MakesLabelsShapesEmittersLightsAndCrops) {
    SksGame game;
    load_scene(*game.scene, "nodes");
    const Ref<Label> score = game.scene->find<Label>("score");
    EXPECT_EQ(score->text(), "Übung 世");
    EXPECT_EQ(score->style(), (LabelStyle{Font::from_family("monospace", {FontWeight::bold, true}), 20, colors::red,
                                          TextAlign::right, VerticalAlign::bottom, 90}));

    const Ref<Label> styled = game.scene->find<Label>("styled");
    EXPECT_EQ(styled->text(), "rich");
    EXPECT_EQ(styled->font().family(), "DejaVu Serif");
    EXPECT_EQ(styled->color(), colors::blue);
    EXPECT_TRUE(game.scene->find<EffectNode>("veil")->is_cached());

    const Ref<ShapeNode> arch = game.scene->find<ShapeNode>("arch");
    EXPECT_TRUE(is_near(arch->path().bounds().max, {10, 15}, 0.05f));
    EXPECT_EQ(arch->fill(), Paint{colors::red});
    EXPECT_EQ(arch->stroke(), Paint{colors::blue});
    EXPECT_EQ(arch->line_width(), 3);
    EXPECT_EQ(arch->style().cap, LineCap::round);

    game.ticks(60);
    EXPECT_NEAR(game.scene->find<Emitter>("smoke")->particle_count(), 10, 1);
    EXPECT_TRUE(game.scene->find<Emitter>("smoke")->options().texture);

    const Ref<Light> lamp = game.scene->find<Light>("lamp");
    EXPECT_EQ(lamp->color(), colors::red);
    EXPECT_EQ(lamp->options().falloff, 2);
    EXPECT_EQ(lamp->find<AmbientLight>()->color(), colors::blue);
    EXPECT_EQ(lamp->find<AmbientLight>()->category(), Mask{Category{1}});
    EXPECT_EQ(game.scene->find<CropNode>("window")->mask()->name(), "hole");
}

TEST(SceneFile, GivesUserData) {
    SksGame game;
    load_scene(*game.scene, "nodes");
    const Ref<Node> hero = game.scene->find("//hero");
    hero->set_parent(*game.scene);
    const Properties data = user_data(*hero);
    EXPECT_EQ(data.integer("lives"), 3);
    EXPECT_EQ(data.number("pace"), 1.5);
    EXPECT_TRUE(data.flag("boss"));
    EXPECT_EQ(data.text("says"), "hi");
    EXPECT_EQ(data.group("home").number("y"), 5);
    EXPECT_EQ(data.color("ink"), colors::red);
    EXPECT_TRUE(user_data(*game.scene->add()).empty());
}

struct Announced : Sprite {
    explicit Announced(std::vector<std::string>* heard) : heard_{heard} {}

    void on_load() {
        const bool has_whole_file = static_cast<bool>(scene().find("//window"));
        heard_->push_back(name() + std::to_string(user_data(*this).integer("lives", 0)) + (has_whole_file ? "!" : ""));
    }

private:
    std::vector<std::string>* heard_;
};

TEST(SceneFile, UsesTheGamesClassesAndTellsThemWhenAllIsThere) {
    SksGame game;
    std::vector<std::string> heard;
    load_scene(*game.scene, "nodes", NodeClasses{}.add<Announced>("Hero", &heard).add<Announced>("Block", &heard));
    EXPECT_THAT(heard, ElementsAre("block0!", "hero3!"));
    EXPECT_EQ(game.scene->find<Announced>()->size(), (Vec2{30, 40}));
}

TEST(SceneFile, AClassOfTheWrongKindIsAnErrorThatLeavesNoNode) {
    SksGame game;
    const NodeClasses wrong = NodeClasses{}.add<Label>("Hero");
    EXPECT_TRUE(throws([&] { load_scene(*game.scene, "nodes", wrong); }, "\"Hero\" must derive from Sprite"));
    EXPECT_TRUE(throws([&] { load_node(*game.scene, "nodes", "group", wrong); }, "nodes.sks: byte "));
    EXPECT_EQ(game.scene->child_count(), 0);
}

TEST(SceneFile, APartLoadsByNameAndLeavesTheSceneAlone) {
    SksGame game;
    const Ref<Node> hero = load_node(*game.scene, "nodes", "hero");
    EXPECT_EQ(game.scene->children(), std::vector{hero});
    EXPECT_TRUE(hero->find("block"));
    EXPECT_EQ(load_node(*game.scene, "nodes", "group/block")->name(), "block");
    EXPECT_TRUE(throws([&] { load_node(*game.scene, "nodes", "hero/group"); }, "no node \"hero/group\""));

    EXPECT_TRUE(load_node(*game.scene, "nodes")->find<Camera>("eye"));
    EXPECT_EQ(game.scene->to_screen({20, 30}), (Vec2{20, 30}));
    EXPECT_NE(game.scene->background(), colors::blue);
}

TEST(SceneFile, FilesAreKnownByBareNamesFromAnyFolder) {
    SksGame game;
    game.folder.write("Levels/One/deep.sks", game.folder.read("nodes.sks"));
    game.folder.write("Art/Small things/corner@2x.png", game.folder.read("corner.png"));
    std::filesystem::remove(game.folder.path("corner.png"));
    EXPECT_EQ(load_node(*game.scene, "Deep", "hero").as<Sprite>()->texture().size(), (Vec2{4, 4}));
    EXPECT_TRUE(load_node(*game.scene, "Levels/One/deep"));
    EXPECT_TRUE(throws([&] { load_node(*game.scene, "shallow"); }, "shallow.sks"));
    EXPECT_TRUE(throws([&] { load_scene(*game.scene, "actions"); }, "no nodes"));
}

TEST(SceneFile, WhatIsMissingOrHasNoEqualIsNamedOnce) {
    SksGame game;
    load_node(*game.scene, "lacking");
    load_node(*game.scene, "lacking");
    EXPECT_THAT(game.log.lines(),
                UnorderedElementsAre(HasSubstr("the image \"lost\" was not found"),
                                     HasSubstr("action \"Gone\" was not"), HasSubstr("file \"absent\" was not"),
                                     HasSubstr("a shader, first met in \"glass\""), HasSubstr("the action \"SKReach\""),
                                     HasSubstr("SKVideoNode"), HasSubstr("the sound \"hum.wav\" was not")));
    EXPECT_THAT(game.log.lines(), ::testing::Each(HasSubstr("lacking.sks: byte ")));
    game.ticks(2);
    EXPECT_EQ(game.scene->find_all("//film").size(), 2U);
}

TEST(SceneFile, AFaultyFileGivesItsPlaceAndCause) {
    SksGame game;
    const auto fails = [&](const std::string& name, std::string_view cause) {
        const std::string path = in_source("tests/data/fuzz/sks/" + name + ".sks");
        EXPECT_TRUE(throws([&] { load_node(*game.scene, path); }, cause)) << name;
    };
    fails("contains_itself", "objects contain themselves");
    fails("shares_too_much", "more values than the limit");
    fails("short_of_cells", "has 4 bytes of cells");
    fails("refers_to_itself", "leads in a circle");
    fails("endless_action", "the action \"Echo\" contains itself");
    game.edit("edited.sks", "{11, 12}", "{11}");
    EXPECT_TRUE(throws([&] { load_node(*game.scene, "edited"); }, "edited.sks: line "));
    EXPECT_EQ(game.scene->child_count(), 0);
}

TEST(SceneFile, BodiesAndFieldsActAsSaved) {
    SksGame game;
    load_scene(*game.scene, "physics");
    const Ref<Node> crate = game.scene->find("crate");
    EXPECT_NEAR(crate->body().area(), 20 * 30, 0.1);  // The file's measures include the scale.
    EXPECT_EQ(crate->body().friction(), 0.5f);
    EXPECT_EQ(crate->collider().contacts_with(), Mask{Category{1}});
    EXPECT_EQ(game.scene->find("floor")->body().type(), BodyType::fixed);
    EXPECT_NEAR(game.scene->find("traced")->body().area(), 30 * 30 / 2.0 + 78.5, 0.5);
    game.ticks(15);
    EXPECT_TRUE(is_near(crate->velocity(), {-75, 0}, 0.1f));
    EXPECT_TRUE(is_near(game.scene->find("ball")->velocity(), {0, 6.83}, 0.05f));
    game.ticks(60);
    EXPECT_NEAR(crate->position().x, 10, 1);
}

TEST(SceneFile, TilesAreTurnedAndCentredAsInSpriteKit) {
    SksGame game;
    load_scene(*game.scene, "tiles");
    const Image frame = game.app.screenshot();
    // The picture has red at its top left and blue at its top right. Corners count anticlockwise from the top left.
    const std::array<Vec2, 4> corners{{{2, 6}, {2, 2}, {6, 2}, {6, 6}}};
    const std::array<std::pair<int, int>, 7> red_and_blue{{{0, 3}, {1, 0}, {2, 1}, {3, 2}, {3, 0}, {1, 2}, {0, 1}}};
    for (int column = 0; column < 7; ++column) {
        const Vec2 origin{8 * column, 8};
        EXPECT_GT(pixel_at(frame, origin + corners[red_and_blue[column].first]).r, 200) << column;
        EXPECT_GT(pixel_at(frame, origin + corners[red_and_blue[column].second]).b, 200) << column;
    }
    // The last is twice the size of its cell, whose middle is at (60, 4).
    EXPECT_GT(pixel_at(frame, {66, 10}).b, 200);
    EXPECT_EQ(pixel_at(frame, {69, 10}).b, 0);

    const Ref<TileMap> map = game.scene->find<TileMap>("//ground");
    EXPECT_EQ(map->tile_layer("tiles")->tile_class({0, 0}), "plain");
    const TileInfo large = map->tile_info(map->tile_of_class("large"));
    EXPECT_TRUE(large.properties.flag("solid"));
    EXPECT_EQ(large.animation.size(), 2U);
}

TEST(SceneFile, CellsOfOtherGridsLieWhereSpriteKitHasThem) {
    SksGame game;
    load_scene(*game.scene, "tiles");
    const auto center_of_only_tile = [&](const std::string& name) {
        const Ref<TileMap> map = game.scene->find<TileMap>("//" + name);
        return map->position() + map->cell_center(map->tile_layer("tiles")->cells().at(0));
    };
    EXPECT_TRUE(is_near(center_of_only_tile("diamonds"), {64, 16}));          // column 2, row 1
    EXPECT_TRUE(is_near(center_of_only_tile("flat"), {40, 27.71}, 0.01f));    // column 1, row 0
    EXPECT_TRUE(is_near(center_of_only_tile("pointy"), {27.71, 40}, 0.01f));  // column 0, row 1
}

}  // namespace
}  // namespace puck::testing
