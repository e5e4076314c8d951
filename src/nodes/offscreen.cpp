#include "nodes/offscreen.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "drawing/parallax.hpp"
#include "geometry/motion.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace puck {
namespace detail {
namespace {

// In lengths of the view. An enemy that paces outside it, or waits for the camera, is not to be removed.
constexpr float farthest_retreat = 2;
// The most that one tick counts for, so that a node may be placed anywhere.
constexpr float longest_stride = 0.25f;

}  // namespace

void Offscreen::set(Slot slot, bool removes, float margin) {
    NodeRecord& record = nodes_->record[slot];
    grow_to(places_, std::size_t{slot} + 1);
    if (record.removes_offscreen) {
        entries_[places_[slot]].margin = margin;
        if (!removes) entries_[places_[slot]].lease = {};
    } else if (removes) {
        places_[slot] = static_cast<std::uint32_t>(entries_.size());
        entries_.push_back({nodes_->generations.lease(slot), slot, margin});
        grow_to(retreats_, places_.size());
        retreats_[slot].last_jump.reset();
    }
    record.removes_offscreen = removes;
}

// The whole of this tick's way counts, as frames are drawn along it and a fast node may cross the view in one tick.
bool Offscreen::came_into_view(Slot slot, const Transform& parent_to_screen, Rect view) const {
    const Vec2 position = nodes_->now.position[slot];
    const Rect origin{position, position};
    // A part that blinks counts also while it is dark.
    const std::optional<Rect> drawn = subtree_bounds(*stage_, slot, nodes_->now.transform(slot), HiddenNodes::counted);
    const Rect box = united(drawn.value_or(origin), origin);
    const Vec2 way_back = parent_to_screen.apply_to_vector(nodes_->before.position[slot] - position);
    return geometry::entry_time(parent_to_screen.bounds_of(box), way_back, view).has_value();
}

bool Offscreen::has_flown_away(const Entry& entry, Rect screen) {
    const auto gap_of = [&](Vec2 place) {
        float least = std::numeric_limits<float>::max();
        for (const Sight& sight : sights_) {
            const Vec2 point = sight.tree_to_screen.apply(place);
            least = std::min(least, kept_finite(distance(point, clamped(point, sight.area.expanded(entry.margin)))));
        }
        return least;
    };
    const Vec2 position = nodes_->now.position[entry.slot];
    const Vec2 place = in_tree_.apply(position);
    Retreat& now = retreats_[entry.slot];
    const Retreat last = std::exchange(now, {nodes_->last_jump(entry.slot), position, place, gap_of(place)});
    if (last.last_jump != now.last_jump) return false;

    // A motion counts only as far as the view really falls behind.
    const float length = std::max(screen.width(), screen.height());
    const float most = std::min(now.gap - last.gap, longest_stride * length);
    const float if_still = gap_of(in_tree_.apply(last.position));
    now.own = std::max(0.0f, last.own + std::min(now.gap - if_still, most));
    now.carried = std::max(0.0f, last.carried + std::min(if_still - gap_of(last.place), most));
    if (now.carried <= farthest_retreat * length) return now.own > farthest_retreat * length;
    now.carried = 0;
    return is_in_unseen_group(entry);
}

// An ancestor that moves while it is in view is a level that scrolls, and may bring back what waits in it.
bool Offscreen::is_in_unseen_group(const Entry& entry) {
    bool has_group = false;
    bool is_seen = false;
    for (Slot above = entry.slot; above != root_slot && !is_seen;) {
        above = nodes_->parent_of(above);
        if (nodes_->now.transform(above) == nodes_->before.transform(above)) continue;
        has_group = true;
        is_seen = above == root_slot || above == seen_group_;
        if (is_seen) break;
        look_at(above);
        for (const Sight& sight : sights_) {
            is_seen |= came_into_view(above, sight.to_screen, sight.area.expanded(entry.margin));
        }
        if (is_seen) seen_group_ = above;
    }
    look_at(entry.slot);
    return has_group && !is_seen;
}

void Offscreen::look_at(Slot slot) {
    sights_.clear();
    in_tree_ = nodes_->tree_transform(nodes_->parent_of(slot));
    if (stage_->is_in_hud(slot)) {
        sights_.push_back({.area = stage_->screen.screen_rect(), .to_screen = in_tree_});
        return;
    }
    // One that no view shows is like a hidden one, and goes by them all.
    const auto shows = [slot](const Sight& view) { return view.filter.shows(slot); };
    const bool is_shown = std::ranges::any_of(views_, shows);
    for (const Sight& view : views_) {
        if (is_shown && !shows(view)) continue;
        const Transform shift{.origin = parallax_shift(*stage_, slot, view.camera)};
        const Transform tree_to_screen = view.to_screen * shift;
        sights_.push_back(
            {.area = view.area, .to_screen = tree_to_screen * in_tree_, .tree_to_screen = tree_to_screen});
    }
}

void Offscreen::step() {
    if (entries_.empty()) return;
    const Screen& screen = stage_->screen;
    const Rect whole = screen.screen_rect();
    views_.clear();
    screen.for_each_view([&](const Node* camera) {
        views_.push_back({camera, {*stage_, camera}, screen.area_of(camera), screen.world_to_screen(camera, 1)});
    });
    const ViewMasks* masks = stage_->find_system<ViewMasks>();
    const Parallax* parallax = stage_->find_system<Parallax>();
    BranchId parent = no_branch;
    seen_group_ = no_slot;

    std::uint32_t kept = 0;
    for (Entry entry : entries_) {
        if (!entry.lease.holds()) continue;
        const Slot slot = entry.slot;
        const bool is_apart =
            (parallax != nullptr && parallax->layers().contains(slot)) || (masks != nullptr && masks->own(slot));
        if (nodes_->branch[slot] != parent || is_apart) {
            parent = is_apart ? no_branch : nodes_->branch[slot];
            look_at(slot);
        }
        // A node that is parked and used again starts afresh.
        NodeRecord& record = nodes_->record[slot];
        const bool is_parked = record.parked;
        if (record.was_parked) {
            entry.was_in_view = false;
            retreats_[slot].last_jump.reset();
        }
        record.was_parked = false;
        const auto has_origin = [&](const Sight& sight) {
            return sight.area.expanded(entry.margin).contains(sight.to_screen.apply(nodes_->now.position[slot]));
        };
        const auto was_crossed = [&](const Sight& sight) {
            return came_into_view(slot, sight.to_screen, sight.area.expanded(entry.margin));
        };
        const bool is_in_view =
            !is_parked && (std::ranges::any_of(sights_, has_origin) || std::ranges::any_of(sights_, was_crossed));
        if (!is_in_view && !is_parked && !stage_->is_fresh(slot) &&
            (entry.was_in_view || has_flown_away(entry, whole.expanded(entry.margin)))) {
            leaving_.push_back(entry);
        }
        entry.was_in_view = is_in_view;
        places_[slot] = kept;
        entries_[kept++] = entry;
    }
    entries_.resize(kept);

    // Apart from the walk, as removal may run a game's destructors.
    for (const Entry& entry : leaving_) {
        if (entry.lease.holds()) stage_->remove(entry.slot);
    }
    leaving_.clear();
}

}  // namespace detail

void Node::set_removes_offscreen(bool removes, float margin) {
    require_not_negative(margin, "Node::set_removes_offscreen: the margin");
    if (slot_ == detail::root_slot) fail("Node::set_removes_offscreen: a scene cannot leave its own view");
    if (!is_removed()) stage_->system<detail::Offscreen>().set(slot_, removes, margin);
}

bool Node::removes_offscreen() const {
    return stage_->nodes.record[slot_].removes_offscreen;
}

}  // namespace puck
