// The constraints of one node.

#include <puck/actions/constraints.hpp>

#include "nodes/camera_view.hpp"
#include "tree/stage.hpp"

#include <puck/scene/camera.hpp>

#include <cmath>

namespace puck {
namespace detail {
namespace {

class ConstraintList final : public Part {
public:
    struct Entry {
        Constraint constraint;
        std::uint64_t serial = 0;
        bool is_enabled = true;
        bool is_removed = false;
    };

    explicit ConstraintList(Node& node) : node_{&node}, camera_{dynamic_cast<Camera*>(&node)} {}

    static ConstraintList* of(const Node& node) { return stage_of(node).find_part<ConstraintList>(slot_of(node)); }

    static Entry* find(Ref<Node> node, std::uint64_t serial) {
        if (!node) return nullptr;
        for (Entry& entry : of(*node)->entries_) {
            if (entry.serial == serial && !entry.is_removed) return &entry;
        }
        return nullptr;
    }

    std::uint64_t add(Constraint constraint) {
        entries_.push_back({std::move(constraint), ++last_serial_});
        return last_serial_;
    }

    void remove_all() {
        for (Entry& entry : entries_) {
            entry.is_removed = true;
        }
    }

    void step(Seconds) override {
        waits_for_following_ = camera_ != nullptr && camera_->target();
        if (waits_for_following_) return;
        Stage& stage = stage_of(*node_);
        const bool has_jumped = stage.nodes.before.position[slot_of(*node_)] != left_at_;
        // A node that jumped out of range must not be drawn on its way back.
        if (apply() && has_jumped) stage.jump(slot_of(*node_));
    }

    // Following starts each tick's motion at its target. On an axis that is held, it starts where the last one ended.
    void step_after_following() {
        const Vec2 wanted = node_->position();
        const std::optional<Vec2> last = left_at_;
        if (!std::exchange(waits_for_following_, false) || !apply()) return;
        confine_camera(*node_);
        const Vec2 end = node_->position();
        left_at_ = end;
        Stage& stage = stage_of(*node_);
        Vec2 start = stage.nodes.before.position[slot_of(*node_)];
        for (float Vec2::* axis : {&Vec2::x, &Vec2::y}) {
            const bool cuts = !last || std::abs((*last).*axis - end.*axis) > Stage::far_placement;
            if (end.*axis != wanted.*axis) start.*axis = cuts ? end.*axis : (*last).*axis;
        }
        stage.jump_to_start(slot_of(*node_), start);
    }

private:
    // Returns whether it has moved the node. A rule may add and remove constraints, so entries are dropped only here,
    // and each is copied before it is called.
    bool apply() {
        drop_removed();
        const Vec2 position = node_->position();
        const std::size_t count = entries_.size();
        for (std::size_t index = 0; index < count && !node_->is_removed(); ++index) {
            const Entry entry = entries_[index];
            if (entry.is_enabled && !entry.is_removed) entry.constraint.apply(*node_);
        }
        left_at_ = node_->position();
        return left_at_ != position && !node_->is_removed();
    }

    void drop_removed() {
        std::vector<Constraint> dropped;  // destroyed last, as what a rule has captured may then add another
        for (const Entry& entry : entries_) {
            if (entry.is_removed) dropped.push_back(entry.constraint);
        }
        std::erase_if(entries_, [](const Entry& entry) { return entry.is_removed; });
    }

    Node* node_;
    /// The same node, or null.
    const Camera* camera_;
    bool waits_for_following_ = false;
    std::vector<Entry> entries_;
    std::uint64_t last_serial_ = 0;
    std::optional<Vec2> left_at_;
};

/// Following would overrule a camera's constraints, if they came first.
class AfterFollowing final : public Part {
public:
    explicit AfterFollowing(ConstraintList& list) : list_{&list} {}

    void step(Seconds) override { list_->step_after_following(); }

private:
    ConstraintList* list_;
};

}  // namespace
}  // namespace detail

ActiveConstraint constrain(Node& node, Constraint constraint) {
    if (node.is_removed()) return {};
    detail::ConstraintList* list = detail::ConstraintList::of(node);
    if (list == nullptr) {
        detail::Stage& stage = detail::stage_of(node);
        list = &stage.attach<detail::ConstraintList>(detail::slot_of(node), node);
        stage.late_updaters.add(detail::slot_of(node), list, detail::late_priority::constraints);
        if (node.as<Camera>()) {
            auto& later = stage.attach<detail::AfterFollowing>(detail::slot_of(node), *list);
            stage.late_updaters.add(detail::slot_of(node), &later, detail::late_priority::camera + 1);
        }
    }
    ActiveConstraint active;
    active.node_ = node;
    active.serial_ = list->add(std::move(constraint));
    return active;
}

void remove_constraints(Node& node) {
    if (detail::ConstraintList* list = detail::ConstraintList::of(node)) list->remove_all();
}

bool ActiveConstraint::is_enabled() const {
    const auto* entry = detail::ConstraintList::find(node_, serial_);
    return entry != nullptr && entry->is_enabled;
}

void ActiveConstraint::set_enabled(bool enabled) const {
    if (auto* entry = detail::ConstraintList::find(node_, serial_)) entry->is_enabled = enabled;
}

void ActiveConstraint::remove() const {
    if (auto* entry = detail::ConstraintList::find(node_, serial_)) entry->is_removed = true;
}

}  // namespace puck
