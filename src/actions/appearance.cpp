#include <puck/actions/appearance.hpp>

#include <puck/scene/label.hpp>
#include <puck/scene/parallax.hpp>
#include <puck/scene/sprite.hpp>

#include "actions/timed.hpp"
#include "actions/value_tween.hpp"
#include "core/require.hpp"
#include "gfx/texture_source.hpp"
#include "nodes/label.hpp"
#include "nodes/sprite.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <cmath>

namespace puck {
namespace detail {
namespace {

Sprite& as_sprite(Node& node, const char* call) {
    auto* sprite = dynamic_cast<Sprite*>(&node);
    if (sprite == nullptr) fail("{}: the node is not a Sprite", call);
    return *sprite;
}

/// Its state is whether it has hidden the node.
class BlinkSpec final : public TimedSpec<bool> {
public:
    BlinkSpec(double seconds, int count) : TimedSpec{seconds}, count_{count} {}

private:
    bool begin(ActionContext&) const override { return false; }

    void show(ActionContext& context, bool& has_hidden, float progress) const override {
        // A little late, so that a tick that falls on a boundary is past it despite rounding.
        const double periods = (progress + 1e-6) * count_;
        if (periods >= count_ || periods - std::floor(periods) >= 0.5) {
            undo(context, has_hidden);
        } else if (!context.node().is_hidden()) {
            context.node().set_hidden(true);
            context.stage.nodes.record[context.slot].is_blinked_out = true;
            has_hidden = true;
        }
    }

    void undo(ActionContext& context, bool& has_hidden) const override {
        const bool is_blinked_out = context.stage.nodes.record[context.slot].is_blinked_out;
        if (std::exchange(has_hidden, false) && is_blinked_out) context.node().set_hidden(false);
    }

    int count_;
};

struct TypingRun {
    /// Null if the node is no label.
    Label* label = nullptr;
    std::uint32_t turn = 0;
    bool has_stepped = false;
};

class TypeOutSpec final : public TimedSpec<TypingRun> {
public:
    using TimedSpec::TimedSpec;

    // Or a frame that comes before its first step would show the whole text.
    void show_first_frame(ActionContext&, void* state) const override {
        if (Label* label = state_of(state).label) label->set_visible_characters(0);
    }

    Nesting nesting() const override { return {.opens_with_animation = true}; }
    Action reversed() const override { return ActionAccess::share(*this); }

private:
    TypingRun begin(ActionContext& context) const override {
        auto* label = dynamic_cast<Label*>(&context.node());
        return {label, label != nullptr ? ++typing_turn(*label) : 0};
    }

    void show(ActionContext&, TypingRun& run, float progress) const override {
        if (run.label == nullptr) fail("act::type_out: the node is not a Label");
        // Its text is the one that its first step finds.
        if (!std::exchange(run.has_stepped, true)) run.turn = ++typing_turn(*run.label);
        // A little more, so that a tick that falls on a character shows it despite rounding.
        reveal(run, std::clamp(progress + 1e-6, 0.0, 1.0));
    }

    void undo(ActionContext&, TypingRun& run) const override { reveal(run, 1); }

    static void reveal(const TypingRun& run, double share) {
        if (run.label == nullptr || run.turn != typing_turn(*run.label)) return;
        run.label->set_visible_characters(static_cast<int>(share * run.label->character_count()));
    }
};

RestingLook& resting_look(ActionContext& context) {
    auto* found = context.stage.find_part<RestingLook>(context.slot);
    return found != nullptr ? *found : context.stage.attach<RestingLook>(context.slot);
}

class FlashSpec final : public TimedSpec<RestingLook*> {
public:
    FlashSpec(double seconds, Color color) : TimedSpec{seconds}, color_{color} {}

private:
    RestingLook* begin(ActionContext& context) const override {
        const Sprite& sprite = as_sprite(context.node(), "act::flash");
        RestingLook& resting = resting_look(context);
        if (resting.flashes.empty()) resting.flash = sprite.flash();
        return &resting;
    }

    void show(ActionContext& context, RestingLook*& resting, float progress) const override {
        auto own = std::ranges::find(resting->flashes, &resting, &RestingLook::Flash::run);
        if (own == resting->flashes.end()) own = resting->flashes.insert(own, {&resting, {}});
        own->color = color_.with_alpha(std::clamp(color_.a * (1 - progress), 0.0f, 1.0f));
        mix(context, *resting);
    }

    void undo(ActionContext& context, RestingLook*& resting) const override {
        std::erase_if(resting->flashes, [&](const RestingLook::Flash& flash) { return flash.run == &resting; });
        mix(context, *resting);
    }

    /// Lays each over those before it, and all over the sprite's own.
    static void mix(ActionContext& context, const RestingLook& resting) {
        Color mixed = resting.flash;
        for (const RestingLook::Flash& flash : resting.flashes) {
            const float alpha = flash.color.a + mixed.a * (1 - flash.color.a);
            if (alpha > 0) mixed = lerp(mixed, flash.color, flash.color.a / alpha).with_alpha(alpha);
        }
        context.stage.nodes.set_flash(context.slot, mixed.to_pixel());
    }

    Color color_;
};

struct AnimateRun {
    /// Null if the node is no sprite.
    Sprite* sprite = nullptr;
    /// Null unless it restores.
    RestingLook* resting = nullptr;
    int index = -1;
    /// As that frame left it, to tell whether another animation has been at the sprite since.
    LookId look = no_look;
    /// What its first frame has replaced, until its first step.
    Texture replaced{};
    Vec2 replaced_anchor{};
};

class AnimateSpec final : public TimedSpec<AnimateRun> {
public:
    AnimateSpec(Animation animation, const AnimateOptions& options)
        : TimedSpec{animation.duration().count()}, animation_{std::move(animation)}, options_{options} {}

    void show_first_frame(ActionContext& context, void* state) const override {
        AnimateRun& run = state_of(state);
        if (run.sprite == nullptr) return;
        const Texture texture = run.sprite->texture();
        run.replaced_anchor = run.sprite->anchor();
        show(context, run, 0);
        run.replaced = texture;
    }

    Nesting nesting() const override { return {.opens_with_animation = true}; }
    Action reversed() const override { return act::animate(animation_.reversed(), options_); }

private:
    AnimateRun begin(ActionContext& context) const override {
        auto* sprite = dynamic_cast<Sprite*>(&context.node());
        if (sprite == nullptr || !options_.restore) return {sprite};
        RestingLook* resting = &resting_look(context);
        if (resting->animations++ == 0) {
            resting->texture = sprite->texture();
            resting->anchor = sprite->anchor();
        }
        return {sprite, resting};
    }

    void show(ActionContext& context, AnimateRun& run, float progress) const override {
        if (run.sprite == nullptr) fail("act::animate: the node is not a Sprite");
        run.replaced = {};
        const int index = animation_.index_at(animation_.duration() * progress);
        const Column<LookId>& looks = context.stage.nodes.look;
        if (std::exchange(run.index, index) == index && run.look == looks[context.slot]) return;
        // The frames of one that restores are nothing to go back to.
        const int animations = run.resting != nullptr ? std::exchange(run.resting->animations, 0) : 0;
        run.sprite->set_texture(animation_.frame(index).texture);
        if (run.resting != nullptr) run.resting->animations = animations;
        run.look = looks[context.slot];
    }

    void undo(ActionContext& context, AnimateRun& run) const override {
        if (run.resting != nullptr) {
            RestingLook& resting = *run.resting;
            if (--resting.animations == 0) put_back(*run.sprite, std::exchange(resting.texture, {}), resting.anchor);
        } else if (context.ends_preview && run.index >= 0 && run.look == context.stage.nodes.look[context.slot]) {
            put_back(*run.sprite, run.replaced, run.replaced_anchor);
        }
    }

    static void put_back(Sprite& sprite, const Texture& texture, Vec2 anchor) {
        const bool has_moved_anchor = gfx::pivot_of(sprite.texture()).has_value();
        sprite.set_texture(texture);
        if (has_moved_anchor && !gfx::pivot_of(texture)) sprite.set_anchor(anchor);
    }

    Animation animation_;
    AnimateOptions options_;
};

Values values_of(Color color) {
    return {color.r, color.g, color.b, color.a};
}

Values read_tint(Node& node) {
    if (const auto* sprite = dynamic_cast<Sprite*>(&node)) return values_of(sprite->tint());
    if (const auto* label = dynamic_cast<Label*>(&node)) return values_of(label->color());
    if (const auto* layer = dynamic_cast<RepeatingLayer*>(&node)) return values_of(layer->tint());
    fail("act::tint_to or act::tint_by: the node is not a Sprite, a Label or a RepeatingLayer");
}

void write_tint(Node& node, const Values& values) {
    const auto channel = [&](std::size_t index) { return std::clamp(values[index], 0.0f, 1.0f); };
    const Color tint{channel(0), channel(1), channel(2), channel(3)};
    if (auto* sprite = dynamic_cast<Sprite*>(&node)) {
        sprite->set_tint(tint);
    } else if (auto* label = dynamic_cast<Label*>(&node)) {
        label->set_color(tint);
    } else {
        static_cast<RepeatingLayer&>(node).set_tint(tint);
    }
}

TweenedProperty sprite_size(const char* call, Axes axes) {
    const auto read = [call](Node& node) {
        const Vec2 size = as_sprite(node, call).size();
        return Values{size.x, size.y};
    };
    const auto write = [axes](Node& node, const Values& values) {
        auto& sprite = static_cast<Sprite&>(node);
        sprite.set_size({axes == Axes::y ? sprite.size().x : std::max(0.0f, values[0]),
                         axes == Axes::x ? sprite.size().y : std::max(0.0f, values[1])});
    };
    return {read, write};
}

Action resize_axes_to(const char* call, Axes axes, Vec2 size, Seconds duration) {
    if (size.x < 0 || size.y < 0) fail("{}: the size is negative", call);
    return tween_to(call, sprite_size(call, axes), {size.x, size.y}, duration);
}

Action flip(const char* call, void (Sprite::*set)(bool), bool flipped) {
    return instant([=](Node& node) { (as_sprite(node, call).*set)(flipped); },
                   [=](Node& node) { (as_sprite(node, call).*set)(!flipped); });
}

}  // namespace
}  // namespace detail

Action act::hide() {
    return detail::instant([](Node& node) { node.set_hidden(true); }, [](Node& node) { node.set_hidden(false); });
}

Action act::show() {
    return hide().reversed();
}

Action act::toggle_hidden() {
    const auto toggle = [](Node& node) {
        const bool is_blinked_out = detail::stage_of(node).nodes.record[detail::slot_of(node)].is_blinked_out;
        node.set_hidden(is_blinked_out || !node.is_hidden());
    };
    return detail::instant(toggle, toggle);
}

Action act::blink(int count, Seconds duration) {
    require_not_negative(count, "act::blink: the count");
    return detail::make_action<detail::BlinkSpec>(detail::checked_duration("act::blink", duration), count);
}

Action act::tint_to(Color tint, Seconds duration) {
    return detail::tween_to("act::tint_to", {detail::read_tint, detail::write_tint}, detail::values_of(tint), duration);
}

Action act::tint_by(float red, float green, float blue, Seconds duration) {
    return detail::tween_by("act::tint_by", {detail::read_tint, detail::write_tint}, {red, green, blue}, duration);
}

Action act::type_out(Seconds duration) {
    return detail::make_action<detail::TypeOutSpec>(detail::checked_duration("act::type_out", duration));
}

Action act::flash(Color color, Seconds duration) {
    require_finite(color, "act::flash: the colour");
    return detail::make_action<detail::FlashSpec>(detail::checked_duration("act::flash", duration), color);
}

Action act::resize_to(Vec2 size, Seconds duration) {
    return detail::resize_axes_to("act::resize_to", Axes::both, size, duration);
}

Action act::resize_to_width(float width, Seconds duration) {
    return detail::resize_axes_to("act::resize_to_width", Axes::x, {width, 0}, duration);
}

Action act::resize_to_height(float height, Seconds duration) {
    return detail::resize_axes_to("act::resize_to_height", Axes::y, {0, height}, duration);
}

Action act::resize_by(Vec2 change, Seconds duration) {
    const char* call = "act::resize_by";
    return detail::tween_by(call, detail::sprite_size(call, Axes::both), {change.x, change.y}, duration);
}

Action act::flip_x(bool flipped) {
    return detail::flip("act::flip_x", &Sprite::set_flipped_x, flipped);
}

Action act::flip_y(bool flipped) {
    return detail::flip("act::flip_y", &Sprite::set_flipped_y, flipped);
}

Action act::set_texture(Texture texture) {
    return detail::instant([texture = std::move(texture)](
                               Node& node) { detail::as_sprite(node, "act::set_texture").set_texture(texture); },
                           {});
}

Action act::set_texture(std::string name) {
    return detail::instant(
        [name = std::move(name)](Node& node) { detail::as_sprite(node, "act::set_texture").set_texture(name); }, {});
}

Action act::animate(Animation animation, const AnimateOptions& options) {
    if (!animation) fail("act::animate: the animation has no frames");
    return detail::make_action<detail::AnimateSpec>(std::move(animation), options);
}

Action act::animate(const std::vector<Texture>& textures, Seconds time_per_frame, const AnimateOptions& options) {
    return animate(Animation{textures, time_per_frame}, options);
}

}  // namespace puck
