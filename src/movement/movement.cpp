// move_and_slide and move_and_bounce, and what a node that uses them remembers: its floor, and where the solids around
// it were.

#include <puck/scene/movement.hpp>

#include "contacts/contacts.hpp"
#include "core/compiler.hpp"
#include "core/hash.hpp"
#include "core/scoped_value.hpp"
#include "movement/arguments.hpp"
#include "movement/bouncer.hpp"
#include "movement/fast_solids.hpp"
#include "movement/slide_solver.hpp"
#include "tree/stage.hpp"

#include <puck/scene/inspection.hpp>

#include <algorithm>
#include <limits>

namespace puck {
namespace detail {
namespace {

// A node keeps track of the solids within this many points. FastSolids tells it of those that come from farther away.
constexpr float watched_margin = Stage::far_placement;
// The watched area is larger by this, and so has to be moved only when the node has gone this far.
constexpr float watch_slack = 16;
// A platform that sinks could otherwise catch a node again that has dropped through it.
constexpr float drop_seconds = 0.25f;
// Each mover of a pile takes room on the stack. Any that lie deeper follow in their own turns.
constexpr int deepest_pile = 100;

class MoverPart;

/// A scene's movers by slot, which is quicker than a search of a node's parts.
class Movers final : TreeListener {
public:
    explicit Movers(Stage& stage) : fast_solids{&stage.system<FastSolids>()} { stage.listen(*this); }

    MoverPart* find(Slot slot) const { return slot < parts_.size() ? parts_[slot] : nullptr; }
    void add(Slot slot, MoverPart& part) {
        grow_to(parts_, std::size_t{slot} + 1);
        parts_[slot] = &part;
    }
    /// Nodes mostly move in the order of their slots.
    void prefetch_after(Slot slot) const;

    FastSolids* fast_solids;
    /// How many are waiting for their floors to follow.
    int pile_depth = 0;

private:
    void on_removed(Slot slot) override {
        if (slot < parts_.size()) parts_[slot] = nullptr;
    }

    std::vector<MoverPart*> parts_;
};

class MoverPart final : public Part {
public:
    MoverPart(Stage& stage, Slot slot)
        : stage_{&stage}, contacts_{&stage.system<Contacts>()}, movers_{&stage.system<Movers>()}, slot_{slot},
          solids_{stage, slot} {
        movers_->add(slot, *this);
        // After everything else that moves in the physics phase.
        stage.simulators.add(slot, this, std::numeric_limits<int>::max());
    }

    void move(Vec2 velocity, float seconds, const SlideOptions& options, SlideResult& movement) {
        options_ = options;
        options_.floor_snap = std::min(options.floor_snap, farthest_move);
        is_bouncing_ = false;
        impacts_.clear();
        let_floor_follow();
        movement.velocity = velocity;
        if (!solids_.prepare(options_)) return;
        const bool was_placed = forget_if_placed();
        const bool drops = options.drop_through && floor_ && floor_ == foothold_.platform;
        if (drops) {
            dropped_from_ = floor_;
            solids_.dropped_row = foothold_.row;
            drop_seconds_left_ = drop_seconds;
        }
        drop_seconds_left_ -= seconds;
        if (drop_seconds_left_ <= 0) dropped_from_ = {};

        SlideSolver solver{solids_, options_, stage_->nodes.now.position[slot_]};
        follow_solids(solver, was_placed);
        if (drops) solver.shove(normalized(options.up) * (-6 * solids_.slop()));
        solver.move(velocity, seconds, floor_ && !drops ? floor_normal_ : Vec2{}, movement);
        movement.crushed = std::exchange(crushed_, false);
        if (seconds > 1e-9f) movement.floor_velocity = std::exchange(carried_, {}) / seconds;

        floor_ = movement.floor;
        floor_normal_ = movement.floor_normal;
        foothold_ = solver.one_way_floor ? foothold_at(*solver.one_way_floor) : Foothold{};
        steps_since_move_ = 0;
        finish(solver.position);
        contacts_->note_move(slot_, options.solid, movement.hits);
    }

    BounceResult bounce(Vec2 velocity, float seconds, const BounceOptions& options) {
        options_ = {.solid = options.solid};
        is_bouncing_ = true;
        floor_ = {};
        foothold_ = {};
        dropped_from_ = {};
        if (!solids_.prepare(options_)) return {.velocity = velocity};
        const bool was_placed = forget_if_placed();

        SlideSolver solver{solids_, options_, stage_->nodes.now.position[slot_]};
        follow_solids(solver, was_placed);
        Bouncer bouncer{solids_, options.restitution, solver.position, velocity};
        for (const Impact& impact : impacts_) {
            bouncer.take_impact(impact);
        }
        impacts_.clear();
        bouncer.move(seconds);
        bouncer.result.crushed = std::exchange(crushed_, false);

        steps_since_move_ = 0;
        finish(bouncer.position);
        contacts_->note_move(slot_, options.solid, bouncer.result.hits);
        return bouncer.result;
    }

    void step(Seconds /*dt*/) override {
        movers_->prefetch_after(slot_);
        if (steps_since_move_ == 0) follow(movers_->fast_solids->of_this_tick());
        steps_since_move_ = std::min(steps_since_move_ + 1, 2);
    }

    void hash(Hasher& hasher) const override { hasher.add_word(floor_ ? floor_->id() : 0); }
    void describe(Inspection& show) const override { show("floor", floor_ ? floor_->id() : 0); }

private:
    /// A solid node as it was last seen.
    struct Snapshot {
        Ref<Node> node;
        /// In the space of this node's parent, so that what moves both of them does not count.
        Transform place;
        /// Of a terrain's tiles.
        std::uint64_t revision = 0;
    };

    /// What tells that the space of the node's parent has jumped, or been mirrored.
    struct ParentState {
        Ref<Node> parent;
        JumpId last_jump = 0;
        bool is_mirrored = false;

        friend bool operator==(const ParentState&, const ParentState&) = default;
    };

    /// Where the node stands on a one-way platform, in that platform's space.
    struct Foothold {
        Ref<Node> platform;
        Vec2 point;
        int row = 0;
    };

    Foothold foothold_at(const QueryHit& hit) const {
        const Transform from_world = stage_->nodes.tree_transform(slot_of(*hit.node)).inverse().value_or(Transform{});
        return {hit.node, from_world.apply(hit.point), hit.cell.value_or(GridCell{}).y};
    }

    ParentState parent_state() const {
        const Slot parent = stage_->nodes.parent_of(slot_);
        return {stage_->node(parent), stage_->nodes.last_jump(parent), solids_.to_world().determinant() < 0};
    }

    void follow(std::span<const FastSolids::Solid> fast = {}) {
        let_floor_follow();
        if (stage_->nodes.collider[slot_] == collision::ColliderId::none) return;
        if (!solids_.prepare(options_) || forget_if_placed()) return;
        const Vec2 position = stage_->nodes.now.position[slot_];
        const bool is_calm = snapshots_version_ == solids_.version() && position == position_ && !foothold_.platform;
        if (is_calm && fast.empty() && solids_.is_clear_at(position)) return note_moment();
        SlideSolver solver{solids_, options_, position};
        for (const FastSolids::Solid& solid : fast) {
            if (solid.is_far) be_struck(solver, solid);
        }
        follow_solids(solver, false);
        finish(solver.position);
    }

    // A pile on a platform is carried from the bottom up.
    void let_floor_follow() {
        MoverPart* below = floor_ ? movers_->find(slot_of(*floor_)) : nullptr;
        if (below == nullptr || below->steps_since_move_ > 1 || below->is_asking_floor_) return;
        if (movers_->pile_depth == deepest_pile) return;
        const ScopedValue deeper{movers_->pile_depth, movers_->pile_depth + 1};
        is_asking_floor_ = true;
        below->follow();
        is_asking_floor_ = false;
    }

    // By how much its box has changed since it last looked.
    float growth() const { return distance(solids_.box().size(), seen_box_.size()); }

    // Whether the game has put the node somewhere else, so that nothing that it remembers holds.
    bool forget_if_placed() {
        const Vec2 size = solids_.box().size();
        const Vec2 position = stage_->nodes.now.position[slot_];
        // One that grows may be shifted so that its feet stay.
        const bool is_near =
            position == position_ || distance(position, position_) <= (std::min(size.x, size.y) + growth()) / 2;
        if (is_near && parent_ == parent_state()) return false;
        floor_ = {};
        snapshots_.clear();
        snapshots_version_ = 0;
        impacts_.clear();
        return true;
    }

    // How far the part of a solid that lies where this node is has moved since the snapshot. A jump is no move.
    Vec2 travel_since(const Snapshot& snapshot, Vec2 position) const {
        if (!snapshot.node) return {};
        const Vec2 travel = way_since(snapshot, position);
        if (travel == Vec2{} || has_jumped(slot_of(*snapshot.node), snapshot.place)) return {};
        return length(travel) <= farthest_move ? travel : Vec2{};
    }

    Vec2 way_since(const Snapshot& snapshot, Vec2 position) const {
        const Slot slot = slot_of(*snapshot.node);
        const Transform& then = snapshot.place;
        const Transform now = place_of(slot);
        if (now == then || !solids_.is_solid(slot)) return {};
        const std::optional<Transform> inverse = then.inverse();
        const bool has_turned = now.x_axis != then.x_axis || now.y_axis != then.y_axis;
        // A platform that only turns to face the other way does not fling its rider across.
        if (!has_turned || !inverse || now.determinant() * then.determinant() < 0) return now.origin - then.origin;
        const Vec2 feet = position + clamped(solids_.box().center() - normalized(options_.up) * 1e6f, solids_.box());
        return now.apply(inverse->apply(feet)) - feet;
    }

    // What it did in ticks that this node has missed counts as a jump too.
    bool has_jumped(Slot slot, const Transform& seen) const {
        if (stage_->nodes.last_jump(slot) > seen_jump_) return true;
        if (stage_->services.ticks - seen_tick_ <= 1) return false;
        const Transform before = solids_.from_world() * stage_->nodes.tree_transform(slot, 0);
        return distance(before.origin, seen.origin) > solids_.slop() || distance(before.x_axis, seen.x_axis) > 1e-4f;
    }

    Transform place_of(Slot slot) const {
        const NodeTable& nodes = stage_->nodes;
        const bool is_sibling = slot != root_slot && nodes.parent_of(slot) == nodes.parent_of(slot_);
        return is_sibling ? nodes.now.transform(slot) : solids_.from_world() * nodes.tree_transform(slot);
    }

    Snapshot snapshot_of(Slot slot) const {
        const Terrains& terrains = contacts_->terrains();
        return {stage_->node(slot), place_of(slot), terrains.has(slot) ? terrains.at(slot).revision() : 0};
    }

    // Whether an edit, a switch or a jump has brought it since the node last looked, and not a motion or its own
    // growth.
    bool has_appeared(const Blocker& intruder, Vec2 position) const {
        const Rect old_room = seen_box_.moved(position_ - position).expanded(-2 * solids_.slop());
        if (-intruder.distance <= growth() && !intersects(intruder.obstacle.piece.bounds(), old_room)) return false;
        const Slot slot = intruder.obstacle.slot;
        const Snapshot now = snapshot_of(slot);
        const auto seen = std::ranges::find(snapshots_, now.node, &Snapshot::node);
        if (seen == snapshots_.end())
            return !movers_->fast_solids->was_far(slot) || stage_->nodes.last_jump(slot) > seen_jump_;
        return seen->revision != now.revision || !intruder.obstacle.category.has(seen_solid_) ||
               has_jumped(slot, seen->place);
    }

    // Whether what it stood on has been neither taken away nor lowered.
    bool has_kept_floor(Vec2 position) {
        if (!floor_ || !solids_.is_solid(slot_of(*floor_))) return false;
        const Vec2 up = normalized(options_.up);
        const auto seen = std::ranges::find(snapshots_, floor_, &Snapshot::node);
        if (seen != snapshots_.end() && has_jumped(slot_of(*floor_), seen->place))
            return dot(way_since(*seen, position), up) >= 0;
        return solids_.has_ground(position, up);
    }

    void be_moved(SlideSolver& solver) {
        const Ref<Node> carrier = floor_;
        for (const Snapshot& snapshot : snapshots_) {
            if (!carrier || snapshot.node != carrier) continue;
            const Vec2 travel = travel_since(snapshot, solver.position);
            carried_ += travel;
            shove(solver, *carrier, travel);
            if (travel == Vec2{} && stage_->services.ticks - seen_tick_ > 1) catch_up_with_floor(solver, snapshot);
        }
        for (const Snapshot& snapshot : snapshots_) {
            if (snapshot.node && snapshot.node != carrier)
                be_pushed(solver, snapshot, travel_since(snapshot, solver.position), /*is_fast=*/false);
        }
    }

    // A lift that has risen through the node, in ticks that the node has missed, must not leave it to fall.
    void catch_up_with_floor(SlideSolver& solver, const Snapshot& floor) {
        const Slot slot = slot_of(*floor.node);
        const float rise = dot(way_since(floor, solver.position), normalized(options_.up));
        if (!(rise > 0 && rise <= farthest_move) || stage_->nodes.last_jump(slot) > seen_jump_) return;
        solids_.mover = slot;
        solver.climb_onto(slot, rise);
        solids_.mover = no_slot;
    }

    // Lets the solids that have moved carry and push it.
    void follow_solids(SlideSolver& solver, bool was_placed) {
        solids_.dropped_from = dropped_from_ ? slot_of(*dropped_from_) : no_slot;
        if (snapshots_version_ != solids_.version()) be_moved(solver);
        // Nothing else gets it out of one, when it has grown or the platform has tilted or risen unseen.
        if (foothold_.platform && solids_.is_solid(slot_of(*foothold_.platform))) {
            const Slot platform = slot_of(*foothold_.platform);
            solver.climb_out_of(platform, place_of(platform).apply(foothold_.point));
        }
        get_free(solver, was_placed);
    }

    void get_free(SlideSolver& solver, bool was_placed) {
        const Vec2 start = solver.position;
        const bool was_stuck = std::exchange(is_stuck_, false);
        if (solids_.is_clear_at(start) || solids_.way_out(start) == Vec2{}) return;
        const std::optional<Blocker> intruder = solids_.deepest(start);
        if (!intruder) return;
        is_stuck_ = !solver.depenetrate();
        if (is_stuck_ && !was_stuck && !was_placed && growth() > 0)
            is_stuck_ = !solver.grow_from(seen_box_.moved(position_), start);
        if (is_stuck_ && is_bouncing_) {
            solver.position = start;
            is_stuck_ = !solver.squeeze_out(intruder->obstacle);
        }
        // With its middle inside a tile, the shortest way out may lead off the map.
        const bool was_deep =
            intruder->obstacle.cell && !solids_.box().moved(solver.position).contains(start + solids_.box().center());
        if ((is_stuck_ || was_deep) && (was_placed || (!was_stuck && has_appeared(*intruder, start)))) {
            const Vec2 pushed_to = std::exchange(solver.position, start);
            const Burial covered = has_kept_floor(start) ? Burial::covered_on_floor : Burial::covered;
            if (solver.dig_out(was_placed ? Burial::placed : covered)) {
                is_stuck_ = false;
            } else {
                solver.position = pushed_to;
            }
        }
        crushed_ = is_stuck_ || (crushed_ && !is_bouncing_);
        if (!is_bouncing_) return;
        // Any less is what a graze has left.
        if (distance(start, solver.position) < 2 * solids_.slop()) return;
        const Blocker way{intruder->obstacle, 0, normalized(solver.position - start)};
        note_impact(solids_.hit_of(way, start, -way.normal), way.normal);
    }

    void note_impact(QueryHit hit, Vec2 normal) {
        hit.distance = 0;
        hit.fraction = 0;
        std::erase_if(impacts_, [&](const Impact& impact) { return impact.hit.node == hit.node; });
        impacts_.push_back({hit, normal});
    }

    void be_struck(SlideSolver& solver, const FastSolids::Solid& solid) {
        const Ref<Node> node = stage_->node(solid.slot);
        const Rect own = solids_.to_world().bounds_of(solids_.box().moved(solver.position));
        if (!intersects(solid.way, own) || node == floor_ || stage_->nodes.is_within(solid.slot, slot_)) return;
        // Within the parent's space as it was, so that what moves both does not count.
        const Transform parent = stage_->nodes.tree_transform(stage_->nodes.parent_of(slot_), 0);
        const Snapshot start{node, parent.inverse().value_or(solids_.from_world()) * solid.start};
        const Vec2 travel = way_since(start, solver.position);
        if (!(length(travel) <= farthest_move)) return;
        // One that had already gone by when the node last looked has hit it only if it was in the way from the start.
        const auto seen = std::ranges::find(snapshots_, node, &Snapshot::node);
        const bool had_gone_by = seen != snapshots_.end() && seen->place == place_of(solid.slot);
        if (had_gone_by && !solids_.cast_at(solid.slot, -travel, stage_->nodes.before.position[slot_], -travel)) return;
        if (seen == snapshots_.end()) snapshots_.push_back(snapshot_of(solid.slot));  // it has not just appeared
        be_pushed(solver, start, travel, /*is_fast=*/true);
    }

    void be_pushed(SlideSolver& solver, const Snapshot& snapshot, Vec2 travel, bool is_fast) {
        const Slot slot = slot_of(*snapshot.node);
        // Another mover has not come in a straight line, and stops at this one by itself if it should.
        if (travel == Vec2{} || movers_->find(slot) != nullptr) return;
        const std::optional<Blocker> pusher = solids_.cast_at(slot, -travel, solver.position, -travel);
        if (!pusher || (pusher->obstacle.cell && pusher->distance > watched_margin && !is_fast)) return;

        const Vec2 rest = travel * (1 - pusher->distance / length(travel));
        const Vec2 push = pusher->normal * dot(rest, pusher->normal);
        const Vec2 start = solver.position;
        if (is_bouncing_) note_impact(solids_.hit_of(*pusher, start + travel - rest, -travel), pusher->normal);
        shove(solver, *snapshot.node, push);
        // A fast one may have gone right through by now, and left no overlap to tell of it.
        const float short_by = dot(start + push - solver.position, pusher->normal);
        const Vec2 size = solids_.box().size();
        if (!pusher->obstacle.one_way && short_by > std::min(size.x, size.y) / 2) crushed_ = true;
    }

    void shove(SlideSolver& solver, const Node& by, Vec2 travel) {
        solids_.mover = slot_of(by);
        solver.shove(travel);
        solids_.mover = no_slot;
    }

    void note_moment() {
        seen_jump_ = stage_->nodes.latest_jump();
        seen_tick_ = stage_->services.ticks;
    }

    void finish(Vec2 position) {
        const bool has_strayed = !Rect{watch_center_, watch_center_}.expanded(watch_slack).contains(position);
        if (has_strayed) watch_center_ = position;
        if (has_strayed || snapshots_version_ != solids_.version()) {
            snapshots_version_ = solids_.version();
            snapshots_.clear();
            for (const Slot slot : solids_.near(watch_center_, watched_margin + watch_slack)) {
                snapshots_.push_back(snapshot_of(slot));
            }
        }
        note_moment();

        if (position != stage_->nodes.now.position[slot_]) stage_->node(slot_).set_position(position);
        position_ = position;
        seen_solid_ = options_.solid;
        seen_box_ = solids_.box();
        parent_ = parent_state();
    }

    Stage* stage_;
    Contacts* contacts_;
    Movers* movers_;
    Slot slot_;
    Solids solids_;
    SlideOptions options_;
    /// Where it was left.
    Vec2 position_;
    ParentState parent_;
    std::vector<Snapshot> snapshots_;
    /// Solids::version() when they were taken, and the node's position that they are round.
    std::uint64_t snapshots_version_ = 0;
    Vec2 watch_center_;
    JumpId seen_jump_ = 0;
    std::int64_t seen_tick_ = 0;
    Mask seen_solid_;
    Rect seen_box_;
    /// It was left inside something.
    bool is_stuck_ = false;

    Ref<Node> floor_;
    Vec2 floor_normal_;
    /// Kept when the node is placed, unlike `floor_`.
    Foothold foothold_;
    Ref<Node> dropped_from_;
    float drop_seconds_left_ = 0;

    /// What the next move reports.
    Vec2 carried_;
    bool crushed_ = false;
    std::vector<Impact> impacts_;
    bool is_bouncing_ = false;
    /// Physics phases, up to 2. Solids leave a node alone once the game stops moving it this way.
    int steps_since_move_ = 2;
    bool is_asking_floor_ = false;
};

void Movers::prefetch_after(Slot slot) const {
    constexpr std::size_t cache_line = 64;
    const auto* bytes = reinterpret_cast<const char*>(find(slot + 2));
    for (std::size_t offset = 0; bytes != nullptr && offset < sizeof(MoverPart); offset += cache_line) {
        prefetch(bytes + offset);
    }
}

MoverPart& mover_of(Node& node) {
    Stage& stage = stage_of(node);
    const Slot slot = slot_of(node);
    const auto& movers = stage.system<Movers>();
    movers.prefetch_after(slot);
    MoverPart* mover = movers.find(slot);
    return mover != nullptr ? *mover : stage.attach<MoverPart>(slot, stage, slot);
}

}  // namespace
}  // namespace detail

SlideResult move_and_slide(Node& node, Vec2 velocity, Seconds dt, const SlideOptions& options) {
    detail::check_slide(node, velocity, dt, options);
    SlideResult result;
    if (!node.is_removed()) detail::mover_of(node).move(velocity, static_cast<float>(dt.count()), options, result);
    return result;
}

BounceResult move_and_bounce(Node& node, Vec2 velocity, Seconds dt, const BounceOptions& options) {
    detail::check_bounce(node, velocity, dt, options);
    if (node.is_removed()) return {};
    return detail::mover_of(node).bounce(velocity, static_cast<float>(dt.count()), options);
}

}  // namespace puck
