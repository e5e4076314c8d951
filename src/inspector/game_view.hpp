#pragma once

#include "inspector/timeline.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace puck::inspector {

/// The nodes that are picked, by id, which a rewind keeps. The second is only for asking why the two collide or not.
class Selection {
public:
    void pick(std::size_t place, std::uint64_t id) { picked_.at(place) = {id, {}}; }
    bool has(std::uint64_t id) const { return picked_[0].id == id || picked_[1].id == id; }
    /// Zero for none.
    std::uint64_t id(std::size_t place) const { return picked_.at(place).id; }
    /// Null if there is none, or it is not there at this tick.
    Node* node(std::size_t place, const detail::SceneStack& stack);

    /// The tree is to scroll to the first.
    bool wants_showing = false;

private:
    struct Picked {
        std::uint64_t id = 0;
        Ref<Node> node;
    };

    std::array<Picked, 2> picked_{};
};

/// The game's picture among the panels: drawing it, picking in it and the free camera. Points are in the picture's
/// pixels, from its bottom left.
class GameView {
public:
    explicit GameView(AppState& state) : state_{&state} {}

    /// Gives it the window's shape, so that it shows just what the window would. Both are in the window's pixels.
    void fit(Rect room, Vec2 output);
    Rect area() const { return area_; }

    /// Draws the game anew, and notes its draw calls.
    void refresh(gfx::Renderer& renderer);
    const std::vector<gfx::DrawCall>& draw_calls() const { return draw_calls_; }
    /// Draws the last picture into the frame.
    void show(gfx::Renderer& renderer, Color tint) const;

    /// The smallest node that is drawn or collides at a point; or, after `current`, the next larger. Zero for none.
    std::uint64_t node_at(Vec2 point, std::uint64_t current) const;
    /// For each view that shows a node: its origin, and then the corners of its box.
    std::vector<std::array<Vec2, 5>> outlines_of(const Node& node) const;

    void pan(Vec2 movement);
    void zoom(Vec2 point, float factor);

private:
    Transform picture_to_screen() const;

    AppState* state_;
    Rect area_;
    gfx::RenderTarget picture_;
    std::vector<gfx::DrawCall> draw_calls_;
};

}  // namespace puck::inspector
