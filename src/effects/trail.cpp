#include <puck/effects/trail.hpp>

#include "core/hash.hpp"
#include "core/require.hpp"
#include "effects/node_part.hpp"
#include "effects/painted_mesh.hpp"

#include <puck/core/math.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace puck {

class detail::TrailPart final : public effects::NodePart {
public:
    using NodePart::NodePart;

    const TrailStyle& style() const { return style_; }

    void set_style(const TrailStyle& style) {
        require_positive(style.duration, "Trail: the duration");
        require_not_negative(style.width, "Trail: the width");
        require_not_negative(style.end_width, "Trail: the end width");
        require_not_negative(style.min_segment, "Trail: the shortest segment");
        require_finite(style.color, "Trail: the colour");
        require_finite(style.end_color.value_or(style.color), "Trail: the end colour");
        style_ = style;
        redraw();
    }

    void clear() {
        marks_.clear();
        head_.reset();
        redraw();
    }

    void step(Seconds dt) override {
        const NodeTable& nodes = stage().nodes;
        if (!is_at_rest() && (dt.count() > 0 || clock_ != old_clock_)) redraw();
        old_clock_ = clock_;
        clock_ += dt.count();
        follow_space();

        const Vec2 start = nodes.tree_transform(slot(), 0).origin;
        const Vec2 end = nodes.tree_transform(slot()).origin;
        // The way to `start` is settled now, and the way on to `end` is drawn as the frames reach it.
        const JumpId old_jump = std::exchange(last_jump_, stage().nodes.last_jump(slot()));
        const bool goes_on = head_ && is_emitting && last_jump_ == old_jump;
        if (head_ && (!goes_on || marks_.empty() || distance(marks_.back().position, *head_) >= style_.min_segment)) {
            marks_.push_back({*head_, old_clock_, false});
        }
        if (is_emitting && !goes_on) marks_.push_back({start, old_clock_, true});
        head_ = is_emitting ? std::optional{end} : std::nullopt;
        // After a rest, the next stretch starts now and not when the node arrived.
        if (goes_on && marks_.size() == 1 && marks_[0].position == end) marks_[0].time = clock_;
        drop_faded_marks();
    }

    void draw(Canvas& canvas) override {
        const double now = clock_at(canvas.blend);
        const float density = std::sqrt(std::abs(canvas.renderer.view().determinant()));
        if (is_at_rest() || !std::isnormal(density)) return;
        const effects::UvMap uv_of{style_.texture, canvas.renderer};
        vertices_.clear();
        indices_.clear();
        spine_.clear();
        const Vec2 shift = canvas.parallax_shift();
        for (const Mark& mark : marks_) {
            if (mark.starts_ribbon) add_ribbon(1 / density, canvas.opacity, uv_of);
            extend_spine(mark.position + shift, now - mark.time);
        }
        if (head_)
            extend_spine(last_jump_ == stage().nodes.last_jump(slot()) ? canvas.transform.origin : *head_ + shift, 0);
        add_ribbon(1 / density, canvas.opacity, uv_of);
        canvas.renderer.draw_triangles({.page = uv_of.page(), .blend = style_.blend_mode, .may_flash = false},
                                       vertices_, indices_);
    }

    void hash_drawing(float blend, Hasher& hasher) const override {
        if (is_at_rest()) return;
        hasher.add_word(std::bit_cast<std::uint64_t>(clock_at(blend)));
        hasher.add(stage().nodes.tree_transform(slot(), blend));
    }

    // A node is parked to be used again somewhere else.
    void on_parked() override { clear(); }

    bool is_emitting = true;

private:
    /// A place that the node has passed.
    struct Mark {
        Vec2 position;
        double time;
        bool starts_ribbon;
    };

    /// A corner of the ribbon that is being drawn. Its age is 0 at the node and 1 at the far end.
    struct Joint {
        Vec2 position;
        float age;
    };

    bool is_at_rest() const { return marks_.empty() || (marks_.size() == 1 && head_ == marks_[0].position); }
    double clock_at(float blend) const { return math::lerp(old_clock_, clock_, static_cast<double>(blend)); }

    /// Keeps the ribbon where it is seen when the node has moved into the HUD or out of it.
    void follow_space() {
        if (is_in_hud_ == stage().is_in_hud(slot())) return;
        is_in_hud_ = !is_in_hud_;
        const Transform change = is_in_hud_ ? stage().screen.world_to_screen() : stage().screen.screen_to_world();
        for (Mark& mark : marks_) {
            mark.position = change.apply(mark.position);
        }
        if (head_) head_ = change.apply(*head_);
    }

    /// The last faded mark stays while the ribbon ends between it and the next.
    void drop_faded_marks() {
        const auto is_alive = [this](const Mark& mark) { return old_clock_ - mark.time < style_.duration.count(); };
        auto first_kept = std::ranges::find_if(marks_, is_alive);
        if (first_kept != marks_.begin() && (first_kept != marks_.end() || head_)) --first_kept;
        marks_.erase(marks_.begin(), first_kept);
    }

    void extend_spine(Vec2 position, double seconds_old) {
        const auto age = static_cast<float>(std::max(seconds_old, 0.0) / style_.duration.count());
        if (spine_.size() == 1 && spine_[0].age > 1) {
            const Joint faded = spine_[0];
            spine_.clear();
            if (age < 1) spine_.push_back({lerp(faded.position, position, (faded.age - 1) / (faded.age - age)), 1});
        }
        if (spine_.empty() || distance(spine_.back().position, position) > 1e-3f) spine_.push_back({position, age});
    }

    /// Turns the spine into triangles, and empties it.
    void add_ribbon(float pixel, float opacity, const effects::UvMap& uv_of) {
        constexpr std::uint32_t across = 4;  // vertices: the two sides of each soft edge
        const Color end_color = style_.end_color.value_or(style_.color.with_alpha(0));
        for (std::size_t index = 0; spine_.size() > 1 && index < spine_.size(); ++index) {
            const auto [position, age] = spine_[index];
            const Vec2 in = normalized(position - spine_[index > 0 ? index - 1 : 0].position);
            const Vec2 on = normalized(spine_[std::min(index + 1, spine_.size() - 1)].position - position);
            const Vec2 side = perpendicular(normalized(in + on));
            const float width = math::lerp(style_.width, style_.end_width, age);
            const float inner = std::max(width - pixel, 0.0f) / 2;
            const Pixel ink =
                effects::faded_pixel(lerp(style_.color, end_color, age), opacity * std::min(width / pixel, 1.0f));

            const auto first = static_cast<std::uint32_t>(vertices_.size());
            vertices_.push_back({position - side * (inner + pixel), uv_of({1 - age, 0}), Pixel{}});
            vertices_.push_back({position - side * inner, uv_of({1 - age, 0}), ink});
            vertices_.push_back({position + side * inner, uv_of({1 - age, 1}), ink});
            vertices_.push_back({position + side * (inner + pixel), uv_of({1 - age, 1}), Pixel{}});
            for (std::uint32_t at = first; index > 0 && at < first + across - 1; ++at) {
                indices_.insert(indices_.end(), {at - across, at, at + 1, at - across, at + 1, at + 1 - across});
            }
        }
        spine_.clear();
    }

    TrailStyle style_;
    /// The node's own time, at the end of this tick and of the last.
    double clock_ = 0;
    double old_clock_ = 0;
    /// Oldest first.
    std::vector<Mark> marks_;
    /// Where the node was at the end of the tick, if the newest ribbon reaches it.
    std::optional<Vec2> head_;
    JumpId last_jump_ = 0;
    bool is_in_hud_ = false;

    std::vector<Joint> spine_;
    std::vector<gfx::Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

Trail::Trail(const TrailStyle& style) : part_{effects::attach_painter<detail::TrailPart>(*this)} {
    part_->set_style(style);
    part_->stage().late_updaters.add(part_->slot(), part_, detail::late_priority::trails);
}

TrailStyle Trail::style() const {
    return part_->style();
}

void Trail::set_style(const TrailStyle& style) {
    part_->set_style(style);
}

Color Trail::color() const {
    return part_->style().color;
}

void Trail::set_color(Color color) {
    TrailStyle style = part_->style();
    style.color = color;
    part_->set_style(style);
}

void Trail::set_emitting(bool emitting) {
    part_->is_emitting = emitting;
}

bool Trail::is_emitting() const {
    return part_->is_emitting;
}

void Trail::clear() {
    part_->clear();
}

}  // namespace puck
