// Puck's contacts: ordinary sprites with hitboxes, and a handler each for begin and end.

#include "arena.hpp"
#include "workloads.hpp"

#include <puck/puck.hpp>

#include <cmath>

namespace bench {
namespace {

enum class Spread { even, tenfold, clustered, mixed_sizes };

Arena make_arena(Spread spread) {
    puck::Rng rng{3};
    const int factor = spread == Spread::tenfold ? 10 : 1;
    const float side = 4096 * std::sqrt(static_cast<float>(factor));
    std::vector<puck::Rect> pens{{{0, 0}, {side, side}}};
    if (spread == Spread::clustered) {
        const puck::Rect whole = pens.front();
        pens.resize(8);
        for (puck::Rect& pen : pens) {
            pen = puck::Rect::from_center(rng.point_in(whole), {400, 400});
        }
    }

    const auto make_flyer = [&](float speed, float reach) {
        const puck::Rect pen = rng.pick(pens);
        return Flyer{rng.point_in(pen), rng.direction() * speed, reach, pen};
    };
    // Sides from 2 points up, each doubling half as common as the last, and one in 500 of the largest.
    const auto mixed_reach = [&](float largest) {
        return rng.chance(0.002) ? largest : std::min(largest, 1 / rng.uniform(0.001, 1));
    };
    const bool is_mixed = spread == Spread::mixed_sizes;
    Arena arena;
    for (int index = 0; index < 20'000 * factor; ++index) {
        arena.bullets.push_back(make_flyer(600, is_mixed ? mixed_reach(100) : 3));
    }
    for (int index = 0; index < 2'000 * factor; ++index) {
        arena.boxes.push_back(make_flyer(60, is_mixed ? mixed_reach(1000) : 16));
    }
    return arena;
}

class PuckContacts final : public Contender {
public:
    PuckContacts(Spread spread, bool precise) {
        constexpr puck::Category bullets{0};
        constexpr puck::Category boxes{1};
        const Arena arena = make_arena(spread);
        for (const Flyer& bullet : arena.bullets) {
            add(bullet).set_hitbox(
                {.shape = puck::Shape::circle(bullet.reach), .category = bullets, .precise = precise});
        }
        for (const Flyer& box : arena.boxes) {
            add(box).set_hitbox({.category = boxes});
        }
        scene_->on_contact(bullets, boxes, [this](puck::Node&, puck::Node&) { ++tally_.begins; });
        scene_->on_contact_end(bullets, boxes, [this](puck::Node&, puck::Node&) { ++tally_.ends; });
    }

    void step() override {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            Flyer& flyer = flyers_[index];
            const puck::Vec2 velocity = flyer.bounced(nodes_[index]->position(), flyer.velocity);
            if (velocity != flyer.velocity) nodes_[index]->set_velocity(velocity);
            flyer.velocity = velocity;
        }
        app_.tick();
    }

    std::vector<double> work() override { return tally_.figures(); }

private:
    puck::Node& add(const Flyer& flyer) {
        const auto sprite = scene_->add<puck::Sprite>(puck::colors::white, puck::Vec2{2, 2} * flyer.reach);
        sprite->set_position(flyer.position);
        sprite->set_velocity(flyer.velocity);
        flyers_.push_back(flyer);
        nodes_.emplace_back(sprite);
        return *sprite;
    }

    puck::App app_{{.headless = true}};
    puck::Ref<puck::Scene> scene_ = app_.start();
    std::vector<Flyer> flyers_;
    std::vector<puck::Ref<puck::Node>> nodes_;
    Tally tally_;
};

// Puck, and each peer at its best: Chipmunk is tried with several cell sizes and with its tree.
Workload arena_workload(Spread spread, std::string name, std::string description, double limit) {
    Workload workload{.name = std::move(name),
                      .description = std::move(description),
                      .steps_per_turn = 6,
                      .work_names = {"begins", "ends"},
                      .entries = {{"Puck", maker<PuckContacts>(spread, false)}},
                      .targets = {{"Puck", {}, limit}}};
    const auto add_peer = [&](const std::string& peer, auto make, double tolerance) {
        workload.entries.push_back({peer, make, "Puck", tolerance});
        workload.targets.front().peers.push_back(peer);
    };
    for (const int cell : {16, 32, 64}) {
        const auto make = [=] { return chipmunk_contacts(make_arena(spread), static_cast<float>(cell)); };
        add_peer("Chipmunk hash, cells of " + std::to_string(cell), make, 0.005);
    }
    add_peer("Chipmunk tree", [=] { return chipmunk_contacts(make_arena(spread), 0); }, 0.005);
    // It reports each contact a step late, so the last step's are missing.
    add_peer("Box2D sensors", [=] { return box2d_contacts(make_arena(spread)); }, 0.03);
    return workload;
}

}  // namespace

Workload contacts_workload() {
    Workload workload =
        arena_workload(Spread::even, "contacts", "a tick of 20,000 bullets against 2,000 boxes", 1.0 / 15);
    // Sweeping also finds the bullets that clip a corner between two ticks.
    workload.entries.push_back({"Puck, precise", maker<PuckContacts>(Spread::even, true), "Puck", 0.12});
    workload.entries.push_back({"Puck, ten times all", maker<PuckContacts>(Spread::tenfold, false), "Puck", 0.05, 10});
    workload.targets.push_back({"Puck, precise", workload.targets.front().peers, 1.0 / 3});
    workload.targets.push_back({"Puck, ten times all", {"Puck"}, 11});
    return workload;
}

Workload clustered_workload() {
    Workload workload = arena_workload(Spread::clustered, "clustered", "the same in 8 clusters, 400 points wide", 1);
    workload.steps_per_turn = 2;
    return workload;
}

Workload mixed_sizes_workload() {
    return arena_workload(Spread::mixed_sizes, "sizes", "the same with sizes from 2 to 2,000 points", 1);
}

}  // namespace bench
