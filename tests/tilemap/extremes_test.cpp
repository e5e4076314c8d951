// Colliders, queries and movers under huge and tiny numbers: each call is refused or gives finite results.

#include "support/tile_yard.hpp"

#include <puck/scene/movement.hpp>
#include <puck/scene/query.hpp>

#include <cmath>

namespace puck::testing {
namespace {

class Extremist {
public:
    explicit Extremist(std::uint64_t seed) : rng_{seed} {
        const auto check_contact = [](Node&, Node&, const Contact& contact) {
            check(contact.point, "a contact's point");
            check(contact.normal, "a contact's normal");
            check({contact.depth, contact.time}, "a contact's depth and time");
        };
        yard_.scene->on_contact(Mask::all(), Mask::all(), check_contact);
        yard_.scene->on_contact_stay(Mask::all(), Mask::all(), check_contact);
        const auto group = yard_.scene->add();
        for (int index = 0; index < 4; ++index) {
            actors_.push_back(yard_.actor({index * 12 + 8, 22}, {10, 10}, {.precise = index % 2 == 0}));
        }
        actors_[0]->set_parent(*group);
        nodes_ = {actors_[0], actors_[1], actors_[2], actors_[3], group, yard_.map};
    }

    void act() {
        try {
            rng_.chance(0.4) ? change(*rng_.pick(nodes_)) : ask(*rng_.pick(actors_));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is right
        }
        for (const Ref<Node>& node : nodes_) {
            check(node->position(), "a position");
        }
    }

private:
    static void check(Vec2 value, const char* what) {
        EXPECT_TRUE(std::isfinite(value.x) && std::isfinite(value.y)) << what;
    }
    static void check(const std::optional<QueryHit>& hit, const char* what) {
        if (!hit) return;
        check(hit->point, what);
        check(hit->normal, what);
        check({hit->distance, hit->fraction}, what);
    }

    float size() {
        constexpr std::array extremes{0.0f, 1e-44f, 1e-30f, 1e-19f, 1e-8f, 1e4f, 1e8f, 1e12f, 1e19f, 1e29f, 3e38f};
        return rng_.chance(0.5) ? rng_.pick(extremes) : rng_.uniform(1, 40);
    }
    float number() { return rng_.chance(0.3) ? -size() : size(); }
    Vec2 vector() { return {number(), number()}; }
    Shape shape() {
        const Vec2 extent{size(), size()};
        if (rng_.chance(0.3)) return Shape::circle(extent.x);
        if (rng_.chance(0.3)) return Shape::polygon({{}, {extent.x, 0}, vector()});
        return rng_.chance(0.3) ? Shape::capsule(extent) : Shape::box(extent);
    }

    void change(Node& node) {
        switch (rng_.integer(0, 6)) {
        case 0:
            return node.set_position(vector());
        case 1:
            return node.set_scale(vector());
        case 2:
            return node.set_rotation(Angle::from_radians(number()));
        case 3:
            return node.set_velocity(vector());
        case 4:
            return rng_.pick(actors_)->collider().set_shape(shape());
        default:
            node.set_scale({1, 1});
            return node.teleport({20, 20});
        }
    }

    void ask(Node& actor) {
        const Query query = yard_.scene->query();
        const Vec2 from = vector();
        const Vec2 to = vector();
        const Seconds dt{rng_.chance(0.5) ? size() : 0.02};
        switch (rng_.integer(0, 8)) {
        case 0:
            query.ray_all(from, to);
            return check(query.ray(from, to), "a ray");
        case 1:
            return check(query.cast(shape(), from, to), "a cast");
        case 2:
            return check(query.nearest(from), "the nearest");
        case 3:
            query.touching(actor);
            query.in(united({from, from}, {to, to}));
            intersects(actor, *yard_.layer);
            explain_contact(actor, *actors_[0]);
            return;
        case 4:
        case 5: {
            const SlideResult result =
                move_and_slide(actor, from, dt, {.up = to, .floor_snap = size(), .corner_nudge = size()});
            for (const Vec2 value : {result.velocity, result.moved, result.floor_velocity, result.floor_normal}) {
                check(value, "a slide");
            }
            for (const QueryHit& hit : result.hits) {
                check(hit, "a slide's hit");
            }
            return;
        }
        case 6:
            return check(move_and_bounce(actor, from, dt).velocity, "a bounce");
        default:
            return yard_.ticks(1);
        }
    }

    Rng rng_;
    TileYard yard_{{"#-/L#", "#   #"}};
    std::vector<Ref<Node>> actors_;
    std::vector<Ref<Node>> nodes_;
};

TEST(ExtremeNumbers, AreRefusedOrGiveFiniteResults) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Extremist extremist{seed};
        for (int count = 0; count < 60; ++count) {
            extremist.act();
        }
    }
}

}  // namespace
}  // namespace puck::testing
