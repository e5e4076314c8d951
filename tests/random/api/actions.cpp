// Actions and constraints. Those for bodies, effects and sounds are with their subjects' other calls.

#include "random/bind.hpp"

namespace puck::random {
namespace {

using Actions = const std::vector<Action>&;

Ease built_in_ease(Run& run) {
    static const std::array eases{&ease::linear,   &ease::sine_in_out, &ease::quad_in,     &ease::cubic_out,
                                  &ease::quart_in, &ease::quint_out,   &ease::expo_in_out, &ease::circ_in,
                                  &ease::back_in,  &ease::back_out,    &ease::elastic_out, &ease::bounce_in_out};
    return *eases[run.choice(eases.size())];
}

void add_motions(Api& api) {
    api.values({
        PUCK_CALL(act::move_by),
        PUCK_CALL(act::move_to),
        PUCK_CALL(act::move_to_x),
        PUCK_CALL(act::move_to_y),
        PUCK_CALL(act::rotate_by),
        PUCK_CALL(act::rotate_to),
        PUCK_CALL(act::rotate_to_shortest),
        PUCK_CALL(act::scale_to_x),
        PUCK_CALL(act::scale_to_y),
        PUCK_CALL(act::zoom_to),
        PUCK_CALL(act::fade_by),
        PUCK_CALL(act::fade_to),
        PUCK_CALL(act::fade_in),
        PUCK_CALL(act::fade_out),
        PUCK_CALL(act::teleport_to),
        PUCK_CALL(act::teleport_by),
        PUCK_CALL(act::jump_by),
        PUCK_CALL(act::jump_to),
        PUCK_CALL(act::bezier_by),
        PUCK_CALL(act::bezier_to),
        PUCK_CALL(act::spline_by),
        PUCK_CALL(act::spline_to),
        PUCK_CALL(act::follow_path),
        PUCK_CALL(act::follow_path_at),
        PUCK_CALL(act::shake),
        PUCK_CALL(act::hide),
        PUCK_CALL(act::show),
        PUCK_CALL(act::toggle_hidden),
        PUCK_CALL(act::blink),
        PUCK_CALL(act::type_out),
        PUCK_CALL(act::tint_to),
        PUCK_CALL(act::tint_by),
        PUCK_CALL(act::flash),
        PUCK_CALL(act::resize_to),
        PUCK_CALL(act::resize_to_width),
        PUCK_CALL(act::resize_to_height),
        PUCK_CALL(act::resize_by),
        PUCK_CALL(act::flip_x),
        PUCK_CALL(act::flip_y),
        PUCK_CALL(act::wait),
        PUCK_CALL(act::wait_between),
        PUCK_CALL(act::wait_until),
        PUCK_CALL(act::speed_to),
        PUCK_CALL(act::speed_by),
        PUCK_CALL(act::custom),
        PUCK_CALL(act::each_tick),
    });
    api.values({
        bound("act::scale_by", [](float factor, Seconds time) { return act::scale_by(factor, time); }),
        bound("act::scale_to", [](Vec2 scale, Seconds time) { return act::scale_to(scale, time); }),
        bound("act::set_texture", [](const Texture& art) { return act::set_texture(art); }),
        bound("act::set_texture", [](const std::string& name) { return act::set_texture(name); }),
        bound("act::animate", [](const Animation& frames, bool restore) { return act::animate(frames, {restore}); }),
        bound("act::tween", [](int from, int to, Seconds time,
                               const std::function<void(int)>& apply) { return act::tween(from, to, time, apply); }),
        PUCK_OPTIONS(FollowPathOptions, o.as_offset, o.turns, o.facing),
        bound("ease", built_in_ease),
        PUCK_CALL(ease::cubic_bezier),
        PUCK_CALL(ease::power_in),
        PUCK_CALL(Ease::mirrored),
        bound("ease::custom", [](float factor) { return ease::custom([factor](float t) { return t * factor; }); }),
    });
}

void add_compositions(Api& api) {
    // As likely, together, as all the others.
    for (int copy = 0; copy < 4; ++copy) {
        api.values({
            bound("act::sequence", [](Actions actions) { return act::sequence(actions); }),
            bound("act::group", [](Actions actions) { return act::group(actions); }),
            bound("act::call", [](const std::function<void(Node&)>& callback) { return act::call(callback); }),
            bound("act::call", [](const std::function<void()>& callback) { return act::call(callback); }),
            bound("eased", [](const Ease& curve, const Action& action) { return curve(action); }),
            PUCK_CALL(act::repeat),
            PUCK_CALL(act::forever),
            PUCK_CALL(act::with_speed),
            PUCK_CALL(act::run_on),
            PUCK_CALL(act::run_on_child),
            PUCK_CALL(act::remove),
            PUCK_CALL(Action::reversed),
        });
    }
}

void add_constraints(Api& api) {
    api.subject("constraints", 12);
    api.values({
        PUCK_CALL(constraint::position),
        PUCK_CALL(constraint::position_x),
        PUCK_CALL(constraint::position_y),
        PUCK_CALL(constraint::rotation),
        PUCK_CALL(constraint::custom),
        PUCK_CALL(constraint::custom),
        bound("constraint::distance", [](Ref<Node> to, float a, float b) { return constraint::distance(to, a, b); }),
        bound("constraint::distance", [](Vec2 to, float a, float b) { return constraint::distance(to, a, b); }),
        bound("constraint::look_at", [](Ref<Node> at, Angle facing) { return constraint::look_at(at, facing); }),
        bound("constraint::look_at", [](Vec2 at, Angle facing) { return constraint::look_at(at, facing); }),
    });
    api.makers({PUCK_CALL(constrain), PUCK_CALL(constrain), PUCK_CALL(constrain)});
    api.changes({PUCK_CALL(remove_constraints), PUCK_CALL(Constraint::apply), PUCK_CALL(ActiveConstraint::set_enabled),
                 PUCK_CALL(ActiveConstraint::remove)});
    api.questions({PUCK_CALL(ActiveConstraint::is_enabled)});
}

}  // namespace

void add_actions(Api& api) {
    using Done = const std::function<void()>&;
    api.subject("actions", 40);
    add_motions(api);
    add_compositions(api);
    api.makers({
        bound("Node::run", [](Node& node, const Action& action) { return node.run(action); }),
        bound("Node::run", [](Sprite& node, const Action& action) { return node.run(action); }),
        bound("Node::run", [](Node& node, const Action& action, Done done) { return node.run(action, done); }),
        bound("Node::run", [](Sprite& node, const Action& action, Done done) { return node.run(action, done); }),
        bound("Node::run", [](Node& node, const Action& action, std::string_view key,
                              Done done) { return node.run(action, key, done); }),
    });
    api.changes({PUCK_CALL(Node::stop_action), PUCK_CALL(Node::stop_all_actions), PUCK_CALL(RunningAction::stop)});
    api.changes(
        {PUCK_CALL(Node::finish_action), PUCK_CALL(Node::finish_all_actions), PUCK_CALL(RunningAction::finish)});
    api.questions({PUCK_CALL(Node::has_action), PUCK_CALL(RunningAction::is_running)});
    add_constraints(api);
}

}  // namespace puck::random
