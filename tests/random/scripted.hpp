#pragma once

// Nodes and closures whose code is a step's body.

#include "random/run.hpp"

#include <puck/platform/profile.hpp>
#include <puck/scene/inspection.hpp>
#include <puck/scene/scene.hpp>

#include <memory>

namespace puck::random {

/// Keeps a node among those that steps can use, also when its constructor goes on to throw.
class Acquaintance {
public:
    Acquaintance(Run& run, Node& node) : run_{&run}, node_{&node} { run.meet(node, true); }
    ~Acquaintance() { run_->forget(*node_); }
    Acquaintance(const Acquaintance&) = delete;
    Acquaintance& operator=(const Acquaintance&) = delete;

private:
    Run* run_;
    Node* node_;
};

template <class Base>
class Scripted : public Base {
public:
    template <class... Args>
    explicit Scripted(const Script& script, const Args&... args)
        : Base(args...), script_{script}, acquaintance_{*script.run, *this} {
        play(Moment::constructor);
    }
    ~Scripted() override { play(Moment::destructor); }
    Scripted(const Scripted&) = delete;
    Scripted& operator=(const Scripted&) = delete;

    void on_update(Seconds dt) override {
        const ProfileSpan span{"update"};
        Base::on_update(dt);
        play(Moment::update);
    }
    void on_inspect(Inspection& show) override {
        Base::on_inspect(show);
        show("moments", script_.moments);
    }
    void on_pointer_down(const Pointer&) override { play(Moment::pointer); }
    void on_pointer_move(const Pointer&) override { play(Moment::pointer); }
    void on_pointer_up(const Pointer&) override { play(Moment::pointer); }
    void on_pointer_cancel(const Pointer&) override { play(Moment::pointer); }

protected:
    void play(Moment moment) const { script_.play(moment, this); }

private:
    Script script_;
    Acquaintance acquaintance_;
};

class ScriptedScene : public Scripted<Scene> {
public:
    explicit ScriptedScene(const Script& script) : Scripted{script} {}

    void on_start() override { play(Moment::scene_change); }
    void on_suspend() override { play(Moment::scene_change); }
    void on_resume() override { play(Moment::scene_change); }
    void on_stop() override { play(Moment::scene_change); }
    void on_actions_done() override { play(Moment::scene_tick); }
    void on_physics_done() override { play(Moment::scene_tick); }
    void on_tick_done() override { play(Moment::scene_tick); }
    void on_any_contact(Node&, Node&, const Contact&) override { play(Moment::closure); }
    void on_any_contact_end(Node&, Node&, const Contact&) override { play(Moment::closure); }
    void on_key_down(const KeyEvent&) override { play(Moment::scene_input); }
    void on_key_up(const KeyEvent&) override { play(Moment::scene_input); }
    void on_text(const TextEvent&) override { play(Moment::scene_input); }
    void on_wheel(const WheelEvent&) override { play(Moment::scene_input); }
    void on_command(const Command&) override { play(Moment::scene_input); }
    void on_focus_change(bool) override { play(Moment::scene_input); }
    void on_resize(Vec2) override { play(Moment::scene_input); }
};

/// What a closure captures. It is on the heap, so ASan notices a closure that is destroyed while it runs.
class Capture {
public:
    explicit Capture(Script script) : script_{script} {
        const bool plays_at_end = script.has(Moment::destructor) && script.has(Moment::update);
        script_.moments = 1U << static_cast<int>(Moment::closure);
        if (plays_at_end) script_.moments |= 1U << static_cast<int>(Moment::destructor);
    }
    ~Capture() { script_.play(Moment::destructor, nullptr); }
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;

    /// A node that the closure is given takes the place of its owner.
    template <class... Args>
    void play(const Args&... args) const {
        const Node* self = nullptr;
        ((self = node_or(args, self)), ...);
        script_.play(Moment::closure, self);
    }

    /// Reads the capture, as a closure does after a call that may have cancelled it.
    void touch() const {
        if (script_.run == nullptr) report_failure("a closure lost its captures while it ran");
    }

private:
    template <class T>
    static const Node* node_or([[maybe_unused]] const T& argument, [[maybe_unused]] const Node* other) {
        if constexpr (std::derived_from<T, Node>) {
            return &argument;
        } else {
            return other;
        }
    }

    Script script_;
};

}  // namespace puck::random
