// Contacts and queries through the public API, against tests of every pair.

#include "colliders.hpp"
#include "geometry/collide.hpp"
#include "support/shapes.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace puck::testing {
namespace {

using NodePair = std::pair<std::uint64_t, std::uint64_t>;

struct Striker : Node {};
struct Victim : Node {};

enum class Asking { by_masks, by_classes, by_own_handlers };

// Strikers and victims drift about, and handlers add, remove and teleport them.
class Melee : public Scene {
public:
    Melee(Rng& random, Asking asking) : random_{&random}, asking_{asking} {
        const auto begin = [this](Node& a, Node& b, const Contact& contact) { begun(a, b, contact); };
        const auto end = [this](Node& a, Node& b) { ended(a, b); };
        if (asking == Asking::by_masks) {
            on_contact(bullets, enemies, begin);
            on_contact_end(bullets, enemies, end);
        } else if (asking == Asking::by_classes) {
            on_contact<Striker, Victim>(begin);
            on_contact_end<Striker, Victim>(end);
        }
        for (int count = 0; count < 24; ++count) {
            spawn();
        }
    }

    // Nothing moves between here and the contacts, but by its velocity.
    void on_update(Seconds dt) override {
        std::erase_if(actors_, [](const Actor& actor) { return !actor.node; });
        expected_.clear();
        begun_.clear();
        last_time_ = 0;
        for (const Actor& a : actors_) {
            for (const Actor& b : actors_) {
                if (a.strikes && !b.strikes) expect(a, b, static_cast<float>(dt.count()));
            }
        }
    }

    void on_physics_done() override {
        for (const auto& [pair, expected] : expected_) {
            if (!expected.a || !expected.b) continue;
            RC_ASSERT(touching_.contains(pair) == expected.touch_at_end);
            if (expected.was_touching) {
                RC_ASSERT(!begun_.contains(pair));
            } else if (expected.first_touch) {
                RC_ASSERT(begun_.contains(pair));
                RC_ASSERT(begun_[pair] <= *expected.first_touch + 1e-3f);
            } else if (begun_.contains(pair)) {
                RC_ASSERT(expected.came_near);
            }
        }
        check_queries();
    }

    int begins = 0;

private:
    struct Actor {
        Ref<Node> node;
        bool strikes;
    };

    struct Expected {
        Ref<Node> a;
        Ref<Node> b;
        bool was_touching = false;
        bool touch_at_end = false;
        /// Near enough, at some sub-step, to have touched between two.
        bool came_near = false;
        std::optional<float> first_touch{};
    };

    void spawn() {
        const bool strikes = random_->chance(0.5);
        const Ref<Node> node = strikes ? Ref<Node>{add<Striker>()} : Ref<Node>{add<Victim>()};
        const Mask category = asking_ == Asking::by_classes ? heroes : strikes ? bullets : enemies;
        node->set_hitbox({.shape = random_shape(*random_), .category = category, .precise = random_->chance(0.3)});
        node->set_position(random_point(*random_, 120));
        node->set_rotation(Angle::from_degrees(random_->uniform(0, 360)));
        node->set_scale({random_->chance(0.2) ? -1.5f : 1.0f, 1});
        if (random_->chance(0.6)) node->set_velocity(random_point(*random_, 2400));
        if (strikes && asking_ == Asking::by_own_handlers) {
            node->on_contact(enemies, [this, node](Node& other, const Contact& hit) { begun(*node, other, hit); });
            node->on_contact_end(enemies, [this, node](Node& other) { ended(*node, other); });
        }
        actors_.push_back({node, strikes});
    }

    static Transform after(const Node& node, float seconds) {
        Transform placement = node.world_transform();
        placement.origin += node.velocity() * seconds;
        return placement;
    }

    void expect(const Actor& first, const Actor& second, float dt) {
        constexpr int sub_steps = 48;
        Node& a = *first.node;
        Node& b = *second.node;
        const Shape shape_a = a.collider().shape();
        const Shape shape_b = b.collider().shape();
        Expected expected{a, b, touching_.contains({a.id(), b.id()})};
        expected.touch_at_end = geometry::intersects({shape_a, after(a, dt)}, {shape_b, after(b, dt)});
        if (expected.touch_at_end) expected.first_touch = 1;

        const float way = length(a.velocity() - b.velocity()) * dt;
        const bool is_swept = a.collider().is_precise() || b.collider().is_precise();
        for (int step = 0; is_swept && step <= sub_steps;) {
            const float time = static_cast<float>(step) / sub_steps;
            const float gap =
                geometry::nearest({shape_a, after(a, dt * time)}, {shape_b, after(b, dt * time)})->distance;
            expected.came_near |= gap <= way / sub_steps + 0.01f;
            if (gap == 0) {
                expected.first_touch = time;
                break;
            }
            // The sub-steps that cannot close the gap are skipped.
            step += std::max(1, static_cast<int>(std::min(gap / (way / sub_steps + 1e-6f), 99.0f)) - 1);
        }
        expected_[{a.id(), b.id()}] = expected;
    }

    void begun(Node& a, Node& b, const Contact& contact) {
        RC_ASSERT(!a.is_removed() && !b.is_removed());
        RC_ASSERT(expected_.contains({a.id(), b.id()}));
        RC_ASSERT(touching_.insert({a.id(), b.id()}).second);
        RC_ASSERT(contact.time >= std::exchange(last_time_, contact.time));
        begun_[{a.id(), b.id()}] = contact.time;
        ++begins;
        meddle(a);
    }

    void ended(Node& a, Node& b) {
        RC_ASSERT(touching_.erase({a.id(), b.id()}) == 1U);
        meddle(b);
    }

    void meddle(Node& party) {
        Node* other = random_->pick(actors_).node.get();
        Node& node = other != nullptr && random_->chance(0.5) ? *other : party;
        const int choice = random_->integer(0, 4);
        if (choice == 0) node.remove();
        if (choice <= 1 && actors_.size() < 32) spawn();
        if (choice == 2) node.teleport(random_point(*random_, 120));
    }

    void check_queries() {
        const Shape probe = random_convex_shape(*random_);
        const Vec2 from = random_point(*random_, 150);
        const Vec2 to = random_point(*random_, 150);
        std::vector<Ref<Node>> inside;
        std::optional<float> first_hit;
        for (const Actor& actor : actors_) {
            if (!actor.node) continue;
            const Shape shape = actor.node->collider().shape();
            const Transform placement = actor.node->world_transform();
            if (geometry::intersects({probe, at(from)}, {shape, placement})) inside.push_back(actor.node);
            if (const auto hit = geometry::ray_cast(from, to, {shape, placement})) {
                first_hit = std::min(first_hit.value_or(1), hit->fraction);
            }
        }
        RC_ASSERT(bool{query().in(probe, at(from)) == inside});
        const std::optional<QueryHit> hit = query().ray(from, to);
        RC_ASSERT((hit ? hit->fraction : -1) == first_hit.value_or(-1));
    }

    Rng* random_;
    Asking asking_;
    std::vector<Actor> actors_;
    std::set<NodePair> touching_;
    std::map<NodePair, Expected> expected_;
    std::map<NodePair, float> begun_;
    float last_time_ = 0;
};

TEST(ContactProperty, MatchesBruteForceAndSubSteppingWhileHandlersMeddle) {
    for (const Asking asking : {Asking::by_masks, Asking::by_classes, Asking::by_own_handlers}) {
        int begins = 0;
        EXPECT_TRUE(holds_for_seeds(12, [&](Rng& rng) {
            App app{{.headless = true}};
            const Ref<Melee> melee = app.start<Melee>(rng, asking);
            for (int tick = 0; tick < 8; ++tick) {
                app.tick();
            }
            begins += melee->begins;
        }));
        EXPECT_GT(begins, 100);
    }
}

}  // namespace
}  // namespace puck::testing
