#pragma once

#include "tree/stage.hpp"

#include <optional>
#include <vector>

namespace puck::detail {

/// The view masks that nodes have been given. A scene with none has no such system.
class ViewMasks final : TreeListener {
public:
    explicit ViewMasks(Stage& stage) { stage.listen(*this); }

    std::optional<Mask> own(Slot slot) const { return slot < masks_.size() ? masks_[slot] : std::nullopt; }
    void set(Slot slot, std::optional<Mask> mask);

private:
    void on_releasing(std::span<const Slot> slots) override;

    /// Only as long as the last node to have one needs.
    std::vector<std::optional<Mask>> masks_;
};

/// Which nodes a view may show, by their masks and by whose camera they ride on. It holds until a camera changes.
class ViewFilter {
public:
    /// Shows everything.
    ViewFilter() = default;
    /// `camera` may be null.
    ViewFilter(const Stage& stage, const Node* camera);

    bool shows_all() const { return stage_ == nullptr; }
    /// Costs a step for each ancestor, unless it shows all.
    bool shows(Slot slot) const { return shows_all() || passes(slot); }

private:
    bool passes(Slot slot) const;
    bool is_other_view(Slot slot) const;

    const Stage* stage_ = nullptr;
    const ViewMasks* masks_ = nullptr;
    Mask mask_;
    Slot camera_ = no_slot;
    Slot hud_ = no_slot;
    /// The current camera, on a split screen.
    Slot current_ = no_slot;
};

}  // namespace puck::detail
