#include <puck/actions/forces.hpp>

#include "actions/timed.hpp"
#include "actions/value_tween.hpp"
#include "bodies/bodies.hpp"
#include "core/require.hpp"

#include <puck/scene/field.hpp>
#include <puck/scene/scene.hpp>

#include <optional>

namespace puck {
namespace detail {
namespace {

struct Push {
    Vec2 linear{};
    std::optional<Vec2> point{};
    float angular = 0;
    /// Otherwise it is an impulse.
    bool is_force = false;
};

/// Gives a force as impulses too, so that the sum does not depend on how the time falls into ticks.
class PushSpec final : public TimedSpec<float> {
public:
    PushSpec(double seconds, const Push& push) : TimedSpec{seconds}, push_{push} {}

    Action reversed() const override {
        return make_action<PushSpec>(duration(), Push{-push_.linear, push_.point, -push_.angular, push_.is_force});
    }

private:
    float begin(ActionContext&) const override { return 0; }

    void show(ActionContext& context, float& given, float progress) const override {
        const Body body = context.node().body();
        double share = progress - std::exchange(given, progress);
        if (push_.is_force) share *= duration() * context.node().scene().physics().speed();
        const auto part_of = [share](float whole) {
            return static_cast<float>(std::clamp(whole * share, -1e30, 1e30));
        };
        const Vec2 impulse{part_of(push_.linear.x), part_of(push_.linear.y)};
        const Vec2 point = push_.point.value_or(body.center_of_mass());
        if (duration() > 0) {
            context.stage.system<Bodies>().push(context.slot, impulse, point, part_of(push_.angular));
        } else {
            body.apply_impulse(impulse, point);
            body.apply_angular_impulse(part_of(push_.angular));
        }
    }

    Push push_;
};

Action push_action(const char* call, const Push& push, Seconds duration) {
    if (!is_finite(push.linear) || !is_finite(push.point.value_or(Vec2{})) || !std::isfinite(push.angular)) {
        fail("{}: a value is not finite", call);
    }
    return make_action<PushSpec>(checked_duration(call, duration), push);
}

FieldNode& as_field(Node& node) {
    auto* field = dynamic_cast<FieldNode*>(&node);
    if (field == nullptr) fail("act::strength_to: the node is not a FieldNode");
    return *field;
}

}  // namespace
}  // namespace detail

Action act::apply_force(Vec2 force, Seconds duration) {
    return detail::push_action("act::apply_force", {.linear = force, .is_force = true}, duration);
}

Action act::apply_force(Vec2 force, Vec2 point, Seconds duration) {
    return detail::push_action("act::apply_force", {.linear = force, .point = point, .is_force = true}, duration);
}

Action act::apply_torque(float torque, Seconds duration) {
    return detail::push_action("act::apply_torque", {.angular = torque, .is_force = true}, duration);
}

Action act::apply_impulse(Vec2 impulse, Seconds duration) {
    return detail::push_action("act::apply_impulse", {.linear = impulse}, duration);
}

Action act::apply_impulse(Vec2 impulse, Vec2 point, Seconds duration) {
    return detail::push_action("act::apply_impulse", {.linear = impulse, .point = point}, duration);
}

Action act::apply_angular_impulse(float impulse, Seconds duration) {
    return detail::push_action("act::apply_angular_impulse", {.angular = impulse}, duration);
}

Action act::mass_to(float mass, Seconds duration) {
    require_positive(mass, "act::mass_to: the mass");
    const auto read = [](Node& node) { return detail::Values{node.body().mass()}; };
    const auto write = [](Node& node, detail::Values to) { node.body().set_mass(std::max(to[0], 1e-9f)); };
    return detail::tween_to("act::mass_to", {read, write}, {mass}, duration);
}

Action act::charge_to(float charge, Seconds duration) {
    require_finite(charge, "act::charge_to: the charge");
    const auto read = [](Node& node) { return detail::Values{node.body().charge()}; };
    const auto write = [](Node& node, detail::Values to) { node.body().set_charge(to[0]); };
    return detail::tween_to("act::charge_to", {read, write}, {charge}, duration);
}

Action act::strength_to(float strength, Seconds duration) {
    require_finite(strength, "act::strength_to: the strength");
    const auto read = [](Node& node) { return detail::Values{detail::as_field(node).strength()}; };
    const auto write = [](Node& node, detail::Values to) { detail::as_field(node).set_strength(to[0]); };
    return detail::tween_to("act::strength_to", {read, write}, {strength}, duration);
}

}  // namespace puck
