#include "colliders.hpp"
#include "support/golden.hpp"

#include <puck/actions/motion.hpp>
#include <puck/scene/movement.hpp>

#include <cmath>

namespace puck::testing {
namespace {

using namespace literals;
using ::testing::HasSubstr;

struct Row : HitboxGame {
    Ref<Sprite> c = thing("c", {90, 0}, {.category = enemies});
    Ref<Sprite> a = thing("a", {10, 0}, {.category = heroes});
    Ref<Sprite> b = thing("b", {50, 0}, {.shape = Shape::circle(5), .category = enemies});
};

TEST(Query, FindsByPointAreaAndCategoryInCreationOrder) {
    const Row row;
    const Query query = row.scene->query();
    EXPECT_EQ(names_of(query.at({53, 3})), Words{"b"});
    EXPECT_EQ(names_of(query.at({54, 4})), Words{});
    EXPECT_EQ(names_of(query.in(Rect{{15, -1}, {85, 1}})), (Words{"c", "a", "b"}));
    EXPECT_EQ(names_of(query.in(Shape::circle(16), {.origin = {30, 0}})), (Words{"a", "b"}));
    EXPECT_EQ(names_of(row.scene->query(enemies).all()), (Words{"c", "b"}));
    EXPECT_EQ(names_of(query.ignoring(*row.a).all()), (Words{"c", "b"}));
}

TEST(Query, AMoverTouchesWhatItStandsAHairFrom) {
    Row row;
    row.a->set_position({79.95, 0});
    EXPECT_EQ(names_of(row.scene->query().touching(*row.a)), Words{});
    move_and_slide(*row.a, {0, 1}, 1s, {.up = {}});
    row.ticks(1);
    EXPECT_EQ(names_of(row.scene->query().touching(*row.a)), Words{"c"});
    EXPECT_EQ(names_of(row.scene->query().touching(*row.c)), Words{"a"});
    move_and_slide(*row.a, {-1, 0}, 1s, {.up = {}});
    EXPECT_EQ(names_of(row.scene->query().touching(*row.a)), Words{});
}

TEST(Query, FindsEachOfACrowdWhoseParentsMoveInTurn) {
    const HitboxGame game;
    std::vector<Ref<Node>> parents;
    for (int index = 0; index < 400; ++index) {
        parents.push_back(game.scene->add());
        parents.back()->set_position({20 * index, 0});
        parents.back()->add()->set_hitbox({.shape = Shape::circle(5)});
    }
    const Query query = game.scene->query();
    for (const float y : {50.0f, 0.0f}) {
        for (const Ref<Node>& parent : parents) {
            const Vec2 old_place = parent->position();
            parent->set_position({old_place.x, y});
            ASSERT_EQ(query.at(old_place).size(), 0u);
            ASSERT_EQ(query.at(parent->position()), std::vector{parent->find("*")});
        }
        EXPECT_EQ(query.in(Rect{{-10, -10}, {1e4, 60}}).size(), parents.size());
    }
}

TEST(Query, FollowsAParentThatMovesBackOrByItself) {
    HitboxGame game;
    const auto parent = game.scene->add();
    for (int index = 0; index < 70; ++index) {  // so that the collider is in another block
        game.scene->add();
    }
    parent->add()->set_hitbox({.shape = Shape::circle(5)});
    game.ticks(1);
    const Query query = game.scene->query();
    parent->set_position({50, 0});
    EXPECT_EQ(query.at({50, 0}).size(), 1u);
    parent->set_position({});
    game.ticks(1);
    EXPECT_EQ(query.at({}).size(), 1u);

    parent->run(act::move_by({6000, 0}, 10s));
    int seen = 0;
    for (int tick = 0; tick < 3; ++tick) {
        game.scene->after(0s, [&] { seen += static_cast<int>(query.at(parent->position()).size()); });
        game.ticks(1);
    }
    EXPECT_EQ(seen, 3);
}

TEST(Query, CastsRaysAndShapes) {
    const Row row;
    const std::optional<QueryHit> hit = row.scene->query(enemies).ray({0, 0}, {100, 0});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->node, row.b);
    EXPECT_TRUE(is_near(hit->point, {45, 0}));
    EXPECT_TRUE(is_near(hit->normal, {-1, 0}));
    EXPECT_NEAR(hit->distance, 45, 1e-2);
    EXPECT_NEAR(hit->fraction, 0.45, 1e-4);
    EXPECT_EQ(hit->category, Mask{enemies});
    EXPECT_FALSE(hit->cell);

    const std::vector<QueryHit> all = row.scene->query().ray_all({10, 0}, {100, 0});
    ASSERT_EQ(all.size(), 2U);
    EXPECT_EQ(all[1].node, row.c);
    EXPECT_FALSE(row.scene->query().ray({0, 8}, {100, 8}));
    EXPECT_NEAR(row.scene->query().cast(Shape::box({8, 8}), {-50, 8}, {100, 8}).value().distance, 51, 1e-2);
}

TEST(Query, FindsTheNearest) {
    const Row row;
    EXPECT_EQ(row.scene->query().nearest({20, 0}).value().node, row.a);
    EXPECT_NEAR(row.scene->query().ignoring(*row.a).nearest({20, 0}).value().distance, 25, 1e-3);
    EXPECT_FALSE(row.scene->query(enemies).nearest({20, 0}, 24));
    EXPECT_FALSE(row.scene->query(bullets).nearest({20, 0}));
}

TEST(Query, SeesEveryChangeAtOnce) {
    const Row row;
    const Query query = row.scene->query();
    row.b->set_position({14, 0});
    row.c->set_parent(*row.a);
    row.c->set_position({});
    EXPECT_EQ(names_of(query.touching(*row.a)), (Words{"c", "b"}));
    EXPECT_EQ(names_of(query.ignoring(*row.a).touching(*row.a)), Words{"b"});
    row.b->set_collider_enabled(false);
    EXPECT_EQ(names_of(query.touching(*row.b)), Words{});
    row.c->remove();
    EXPECT_EQ(names_of(query.all()), Words{"a"});
    row.a->set_active(false);
    EXPECT_EQ(names_of(query.all()), Words{});
}

TEST(Query, RefusesBadArgumentsAndOutlivesItsScene) {
    std::optional<Query> kept;
    {
        const Row row;
        kept = row.scene->query();
        EXPECT_TRUE(throws([&] { kept->ray({}, {NAN, 0}); }, "Query::ray"));
        EXPECT_TRUE(throws([&] { kept->nearest({}, -1); }, "Query::nearest"));
        EXPECT_TRUE(throws([&] { kept->in(Rect{{1, 1}, {0, 0}}); }, "Query::in"));
        EXPECT_TRUE(throws([&] { kept->touching(*row.scene); }, "no hitbox"));
        EXPECT_TRUE(throws([&] { kept->ignoring(*Row{}.a); }, "another scene"));
    }
    EXPECT_TRUE(kept->all().empty());
}

TEST(Query, AColliderFollowsAMirroredAndScaledParent) {
    const HitboxGame game;
    const auto parent = game.scene->add();
    const auto child = parent->add();
    child->set_position({30, 0});
    child->set_hitbox({.shape = Shape::circle(10)});
    parent->set_scale({-2, 2});
    EXPECT_EQ(game.scene->query().at({-75, 0}).size(), 1U);
    EXPECT_EQ(game.scene->query().at({30, 0}).size(), 0U);
    EXPECT_TRUE(is_near(game.scene->query().nearest({0, 0}).value().point, {-40, 0}));
}

TEST(Intersects, UsesTheColliderOrElseTheRotatedBox) {
    const HitboxGame game;
    const auto bar = game.box({}, {100, 4});
    const auto dot = game.box({30, -30});
    bar->set_rotation(45_deg);
    EXPECT_TRUE(intersects(bar->world_bounds(), dot->world_bounds()));
    EXPECT_FALSE(intersects(*bar, *dot));
    EXPECT_TRUE(intersects(*bar, Rect{{29, 29}, {31, 31}}));
    dot->set_hitbox({.shape = Shape::circle(45)});
    EXPECT_TRUE(intersects(*bar, *dot));
    EXPECT_FALSE(intersects(*bar, *game.scene->add()));
    const Node& gone = *dot;
    dot->remove();
    EXPECT_FALSE(intersects(*bar, gone));
}

TEST(Collider, IsReadAndChanged) {
    const HitboxGame game;
    const auto sprite = game.box({});
    EXPECT_TRUE(throws([&] { sprite->collider(); }, "no hitbox"));
    sprite->set_hitbox({.category = enemies, .contacts_with = heroes});
    const Collider collider = sprite->collider();
    collider.set_precise(true);
    collider.set_one_way(true);
    collider.set_contacts_with(bullets);
    sprite->set_size({20, 6});
    EXPECT_EQ(collider.shape(), Shape::box({20, 6}));
    EXPECT_EQ(collider.category(), Mask{enemies});
    EXPECT_EQ(collider.contacts_with(), Mask{bullets});
    EXPECT_TRUE(collider.is_precise() && collider.is_one_way());

    collider.set_shape(Shape::circle(2));
    sprite->set_size({8, 8});
    EXPECT_EQ(collider.shape(), Shape::circle(2));
    collider.set_shape({});
    EXPECT_EQ(collider.shape(), Shape::box({8, 8}));
    sprite->remove_collider();
    EXPECT_TRUE(throws([&] { collider.category(); }, "any more"));
}

// Eight pixels square, and solid in its top left quarter.
Texture corner_texture() {
    Image image{8, 8};
    image.paste(Image{4, 4, {255, 255, 255, 255}}, 0, 0);
    return Texture{image};
}

TEST(Collider, FitsASpritesPicture) {
    for (const ColliderFit fit : {ColliderFit::pixels, ColliderFit::outline}) {
        const HitboxGame game;
        const auto sprite = game.scene->add<Sprite>(corner_texture());
        sprite->set_hitbox({.fit = fit});
        const auto solid = [&] { return sprite->collider().shape().bounds(); };
        EXPECT_EQ(solid(), (Rect{{-4, 0}, {0, 4}}));
        sprite->set_flipped_x(true);
        EXPECT_EQ(solid(), (Rect{{0, 0}, {4, 4}}));
        sprite->set_size({16, 32});
        sprite->set_anchor({0, 0});
        sprite->set_flipped_y(true);
        EXPECT_EQ(solid(), (Rect{{8, 0}, {16, 16}}));
        EXPECT_EQ(game.scene->query().at({12, 8}).size(), 1U);
        EXPECT_EQ(game.scene->query().at({4, 8}).size(), 0U);

        sprite->set_texture(Texture{Image{8, 8}});
        EXPECT_TRUE(sprite->collider().shape().empty());
        sprite->set_texture(Texture{});
        EXPECT_EQ(solid(), (Rect{{0, 0}, {16, 32}}));
    }
}

TEST(Collider, SpritesThatLookAlikeShareAShape) {
    const HitboxGame game;
    const Texture texture = corner_texture();
    const auto shape_of_new = [&](bool flipped) {
        const auto sprite = game.scene->add<Sprite>(texture);
        sprite->set_hitbox({.fit = ColliderFit::pixels});
        sprite->set_flipped_x(flipped);
        return sprite->collider().shape();
    };
    EXPECT_EQ(shape_of_new(false), shape_of_new(false));
    EXPECT_EQ(shape_of_new(true), shape_of_new(true));
    EXPECT_NE(shape_of_new(true), shape_of_new(false));
}

TEST(ExplainContact, NamesEachReason) {
    HitboxGame game;
    const auto hero = game.thing("hero", {}, {.category = heroes});
    const auto enemy = game.box({22, 0});
    const auto why = [&] { return explain_contact(*hero, *enemy); };
    EXPECT_THAT(why(), HasSubstr("has no hitbox or body"));
    enemy->set_name("imp");
    enemy->set_hitbox({.category = enemies | bullets});
    EXPECT_EQ(why(), "No contact: nothing asks for it. Sprite \"hero\" is in category 0 and its contacts_with has no "
                     "category; Sprite \"imp\" is in categories 1, 2 and its contacts_with has no category; and no "
                     "handler is for the two. Their shapes are 12 points apart.");
    enemy->on_contact(heroes, [](Node&) {});
    EXPECT_THAT(why(), HasSubstr("there will be one when they touch"));
    enemy->set_position({});
    EXPECT_THAT(why(), HasSubstr("begins in the next tick"));
    game.ticks(1);
    EXPECT_THAT(why(), HasSubstr("They are in contact"));
    enemy->set_collider_enabled(false);
    EXPECT_THAT(why(), HasSubstr("\"imp\" is switched off"));
    hero->set_active(false);
    EXPECT_THAT(why(), HasSubstr("\"hero\" is inactive"));
}

TEST(ShowColliders, DrawsEachKindOfShapeWhereItIs) {
    HitboxGame game{{.size = {320, 160}, .show_colliders = true}};
    const std::vector<Shape> shapes{Shape{},
                                    Shape::circle(20),
                                    Shape::capsule({24, 50}),
                                    Shape::polygon({{-20, -20}, {20, -20}, {20, 20}, {0, 0}, {-20, 20}}),
                                    Shape::chain({{-20, -20}, {0, 20}, {20, -20}}),
                                    Shape::compound({Shape::circle(8, {-12, 0}), Shape::box({16, 30}, {12, 0})})};
    int index = 0;
    const auto place = [&](const Ref<Sprite>& sprite, HitboxOptions hitbox) {
        hitbox.category = Category{index};
        sprite->set_position({40 + index % 4 * 80, 120 - index / 4 * 80});
        sprite->set_rotation(20_deg);
        sprite->set_scale({1.2, 0.9});
        sprite->set_hitbox(hitbox);
        ++index;
    };
    for (const Shape& shape : shapes) {
        place(game.box({}, {40, 40}, {0.3, 0.3, 0.3}), {.shape = shape});
    }
    for (const ColliderFit fit : {ColliderFit::outline, ColliderFit::pixels}) {
        const auto sprite = game.scene->add<Sprite>(corner_texture());
        sprite->set_size({48, 48});
        sprite->set_filter(Filter::nearest);
        sprite->set_tint(colors::gray);
        sprite->set_flipped_x(fit == ColliderFit::pixels);
        place(sprite, {.fit = fit});
    }
    game.thing("off", {160, 80}, {})->set_collider_enabled(false);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "colliders", {.share = 0.003}));
}

TEST(Query, ACrowdThatMovesAndAsksByTurnsGetsExactAnswers) {
    TestGame game;
    Rng rng{5};
    std::vector<Ref<Node>> discs;
    for (int count = 0; count < 70; ++count) {
        discs.push_back(game.scene->add());
        discs.back()->set_position(rng.point_in({{}, {90, 90}}));
        discs.back()->set_hitbox({.shape = Shape::circle(7)});
    }
    std::vector<Ref<Node>> found;
    for (int tick = 0; tick < 12; ++tick) {
        for (const Ref<Node>& disc : discs) {
            const float way = rng.chance(0.08 * tick) ? 20 : 1;
            disc->set_position(disc->position() + rng.direction() * way);
            std::vector<Ref<Node>> expected;
            for (const Ref<Node>& other : discs) {
                if (other != disc && distance(other->position(), disc->position()) < 14.001f) expected.push_back(other);
            }
            game.scene->query().touching(*disc, found);
            ASSERT_EQ(found, expected) << tick;
        }
        game.ticks(1);
    }
}

}  // namespace
}  // namespace puck::testing
