#include "crowds/crowd.hpp"

#include "core/hash.hpp"
#include "core/jobs.hpp"
#include "core/trig.hpp"

#include <array>

namespace puck::detail {
namespace {

constexpr std::size_t walkers_in_a_chunk = 512;
constexpr float longest_tick_seconds = 1000;
// Walker::give, which would shake a crowd from a third up.
constexpr float give_per_second = 12;
constexpr float most_give = 0.2f;
constexpr float immovable_weight = 1e12f;
// After this much in a step, the other buried agents wait, so that a horde in deep rock holds up no frame.
constexpr std::size_t most_dig_work = 80'000;

}  // namespace

void Crowd::Member::set_steering(const Steering& steering) {
    const std::ptrdiff_t former = std::ssize(wishes);
    for (const SteeringAccess::Wish& wish : SteeringAccess::wishes(steering)) {
        const auto same = std::ranges::find(wishes, wish.goal, &Wish::goal);
        wishes.push_back({wish.goal, wish.weight, same != wishes.end() ? same->memory : Vec2{}});
    }
    wishes.erase(wishes.begin(), wishes.begin() + former);
    has_arrived = false;
}

Crowd::Crowd(Stage& stage)
    : stage_{&stage}, nodes_{&stage.nodes}, walls_{stage, [this](Slot slot) { return find(slot) != nullptr; }} {
    stage.listen(*this);
    stage.system<Contacts>().step_crowd = [this](Seconds dt) { step(dt); };
}

Crowd::Member& Crowd::add(Slot slot) {
    grow_to(index_of_, nodes_->capacity());
    // From a copy of the game's generator, so that the seed counts but no number is taken.
    const std::uint64_t random = scrambled(Rng{stage_->services.rng}.bits() + nodes_->record[slot].id);
    const float turns = static_cast<float>(random >> 48) / (1 << 16);
    const float reach = 0.005f + 0.005f * static_cast<float>(random & 0xFF) / 0xFF;
    members_.push_back({.slot = slot,
                        .heading = cos_sin(nodes_->now.rotation[slot]),
                        .lean = cos_sin(2 * pi * turns) * reach,
                        .random = random});
    if (!(length_squared(members_.back().heading) < 2)) members_.back().heading = {1, 0};  // wound beyond all sense
    index_of_[slot] = static_cast<std::uint32_t>(members_.size());
    walls_.note_agent(slot);
    return members_.back();
}

void Crowd::remove(Slot slot) {
    Member* member = find(slot);
    if (member == nullptr) return;
    index_of_[members_.back().slot] = index_of_[slot];
    index_of_[slot] = 0;
    std::swap(*member, members_.back());
    members_.pop_back();
    if (!nodes_->record[slot].removed) walls_.note_agent(slot);
}

void Crowd::step(Seconds dt) {
    if (members_.empty()) return;
    landmarks_.begin_step();
    frames_.clear();
    grow_to(frame_of_branch_, nodes_->branch_slot.size());
    for (const collision::Space space : {collision::Space::world, collision::Space::hud}) {
        if (list_walkers(space, static_cast<float>(dt.count()))) {
            push_walkers(space);
            move_walkers(space);
            place_nodes();
        }
        if (std::ranges::count(frames_, collision::Space::hud, &Frame::space) == 0) return;
    }
}

inline std::uint32_t Crowd::frame_of(Slot slot) {
    const BranchId branch = nodes_->branch[slot];
    const std::uint32_t index = frame_of_branch_[branch];
    return index < frames_.size() && frames_[index].branch == branch ? index : add_frame(slot);
}

std::uint32_t Crowd::add_frame(Slot slot) {
    const BranchId branch = nodes_->branch[slot];
    const std::uint32_t index = frame_of_branch_[branch] = static_cast<std::uint32_t>(frames_.size());
    const Slot parent = nodes_->parent_of(slot);
    Frame& frame = frames_.emplace_back(Frame{.branch = branch,
                                              .space = stage_->system<Contacts>().space_of(parent),
                                              .to_space = nodes_->tree_transform(parent),
                                              .to_world = stage_->world_transform(parent)});
    const std::optional<Transform> from_space = frame.to_space.inverse();
    const std::optional<Transform> from_world = frame.to_world.inverse();
    const float scale = std::sqrt(std::abs(frame.to_space.determinant()));
    if (from_space && from_world && scale > 1e-3f && scale < 1e3f) {
        frame.scale = scale;
        frame.from_space = *from_space;
        frame.from_world = *from_world;
    }
    return index;
}

bool Crowd::list_walkers(collision::Space space, float seconds) {
    walkers_.resize(members_.size());
    origins_.resize(members_.size());
    std::size_t count = 0;
    bool any_moves = false;
    Mask solid;
    float least_radius = crowd_limit;
    const bool has_any_body = stage_->system<Contacts>().dynamics != nullptr;
    for (std::uint32_t index = 0; index < members_.size(); ++index) {
        Member& member = members_[index];
        const Slot slot = member.slot;
        const std::uint32_t frame_index = frame_of(slot);
        const Frame& frame = frames_[frame_index];
        // In this order, so that few records are read.
        const bool is_parked = nodes_->rate[slot] == 0 && nodes_->record[slot].parked;
        const bool has_body = has_any_body && nodes_->record[slot].has_body;
        if (frame.space != space || frame.scale == 0 || is_parked) continue;

        // What the node's own velocity has just added is taken back and made part of the step, so that walls stop it.
        const float own_seconds = has_body ? 0 : std::min(seconds * nodes_->rate[slot], longest_tick_seconds);
        const Vec2 drift = nodes_->velocity[slot] * own_seconds;
        const Vec2 start = nodes_->now.position[slot] - drift;
        const Vec2 position = frame.to_space.apply(start);
        if (!(std::abs(position.x) + std::abs(position.y) < crowd_limit)) continue;
        const float radius = member.radius * frame.scale;
        const bool moves = own_seconds > 1e-12f;
        Vec2 step;
        if (moves) {
            steer(member, frame, start, own_seconds);
            step = within_crowd_limit(frame.to_space.apply_to_vector(member.drive * own_seconds + drift));
        }
        any_moves |= moves;
        solid = solid | member.solid;
        least_radius = std::min(least_radius, radius);
        origins_[count] = {index, frame_index, start, own_seconds};
        walkers_[count++] = {.position = position,
                             .step = quick_limited(step, longest_walker_step * radius),
                             .top_step = member.max_speed * frame.scale * own_seconds,
                             .lean = member.lean * radius,
                             .radius = radius,
                             .weight = moves ? member.weight : immovable_weight,
                             .give = moves ? std::min(give_per_second * own_seconds, most_give) : 0,
                             .flocks = member.flocks,
                             .solid = member.solid};
    }
    walkers_.resize(count);
    if (any_moves) fast_solids_->look_for(solid, least_radius / 2);
    return any_moves;
}

inline void Crowd::steer(Member& member, const Frame& frame, Vec2 position, float seconds) {
    const float top_speed = std::max(member.max_speed, 1e-6f);
    Seeker seeker{.landmarks = &landmarks_,
                  .to_world = &frame.to_world,
                  .from_world = &frame.from_world,
                  .position = position,
                  .heading = member.heading,
                  .radius = member.radius,
                  .braking_distance = top_speed * top_speed / (1.5f * member.acceleration),
                  .settling_distance = 3 * top_speed * seconds,
                  .seconds = seconds,
                  .random = &member.random};
    Vec2 wanted;
    for (Wish& wish : member.wishes) {
        wanted += wish.goal->wish(seeker, wish.memory) * wish.weight;
    }
    member.has_arrived = seeker.has_arrived;

    // A wish of length 1 may be a little over, which is not worth a root.
    const float square = length_squared(wanted);
    const Vec2 velocity = wanted * (square > 1.00001f ? member.max_speed / std::sqrt(square) : member.max_speed);
    member.drive += quick_limited(velocity - member.drive, member.acceleration * seconds);
    // Not while it is knocked back, nor by the last small moves that settle it.
    if (square > 0.01f && dot(member.drive, wanted) > 1e-6f) member.heading = member.drive;
}

void Crowd::push_walkers(collision::Space space) {
    bool has_frames = false;
    for (const FastSolids::Solid& solid : fast_solids_->of_this_tick()) {
        if (!walls_.may_push(solid.slot, space)) continue;
        if (!std::exchange(has_frames, true)) {
            for (Frame& frame : frames_) {
                frame.was_to_space = nodes_->tree_transform(nodes_->branch_slot[frame.branch], 0);
            }
        }
        for (std::size_t index = 0; index < walkers_.size(); ++index) {
            Walker& walker = walkers_[index];
            if (!solid.way.expanded(walker.radius).contains(walker.position) || walker.give == 0) continue;
            Origin& origin = origins_[index];
            const Frame& frame = frames_[origin.frame];
            const Vec2 end = walls_.pushed_by(solid, walker, frame.was_to_space.apply(origin.start), space);
            origin.start += within_crowd_limit(frame.from_space.apply_to_vector(end - walker.position));
            walker.position = end;
        }
    }
}

void Crowd::dig_out_walkers() {
    std::size_t work = 0;
    const std::size_t first = next_digger_ < walkers_.size() ? next_digger_ : 0;
    for (const auto& [begin, end] : {std::pair{first, walkers_.size()}, std::pair{std::size_t{0}, first}}) {
        for (std::size_t index = begin; index < end; ++index) {
            const Walker& walker = walkers_[index];
            if (ends_[index] != Walls::buried || walker.give == 0) continue;
            const bool waits = work >= most_dig_work;
            ends_[index] = waits ? walker.position : walls_.dig_out(walker, work);
            if (!waits) next_digger_ = index + 1;
        }
    }
}

void Crowd::move_walkers(collision::Space space) {
    spacing_.build(walkers_);
    walls_.build(walkers_, space);
    ends_.resize(walkers_.size());
    parallel_for(walkers_.size(), walkers_in_a_chunk, [this](std::size_t begin, std::size_t end) {
        std::array<Vec2, walkers_in_a_chunk> steps;
        spacing_.find_steps(begin, {steps.data(), end - begin});
        for (std::size_t place = begin; place < end; ++place) {
            const std::size_t index = spacing_.walker_at(place);
            if (walkers_[index].give != 0) ends_[index] = walls_.slide(index, walkers_[index], steps[place - begin]);
        }
    });
    dig_out_walkers();
}

void Crowd::place_nodes() {
    for (std::size_t index = 0; index < walkers_.size(); ++index) {
        const Walker& walker = walkers_[index];
        if (walker.give == 0) continue;
        const Origin& origin = origins_[index];
        Member& member = members_[origin.member];
        const Vec2 travel = ends_[index] - walker.position;
        const Vec2 moved = within_crowd_limit(frames_[origin.frame].from_space.apply_to_vector(travel));
        member.velocity = moved / origin.seconds;
        const Vec2 position = origin.start + moved;
        if (position != nodes_->now.position[member.slot]) nodes_->set_position(member.slot, position);
        if (!member.turns) continue;
        const Angle rotation = angle_of(member.heading);
        if (rotation.radians() != nodes_->now.rotation[member.slot]) nodes_->set_rotation(member.slot, rotation);
    }
}

}  // namespace puck::detail
