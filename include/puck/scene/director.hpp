#pragma once

#include <puck/scene/scene.hpp>
#include <puck/scene/transition.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>

namespace puck {

namespace detail {

class SceneStack;

using SceneFactory = std::function<void(Stage&)>;

template <class T, class... Args>
T& construct_scene(Stage& stage, Args&&... args) {
    Birth birth{stage, node_class<T>};
    return birth.construct<T>(std::forward<Args>(args)...);
}

/// Keeps copies of the arguments until the scene is made. They are shared so that move-only ones fit a std::function.
template <class T, class... Args>
SceneFactory scene_factory(Args&&... args) {
    auto kept = std::make_shared<std::tuple<std::decay_t<Args>...>>(std::forward<Args>(args)...);
    return [kept](Stage& stage) {
        std::apply([&stage](auto&... values) { construct_scene<T>(stage, std::move(values)...); }, *kept);
    };
}

}  // namespace detail

/// An App's stack of scenes, and its clock.
///
/// A change applies at the end of the tick, or of the transition that is under way. The first request wins: later
/// ones return false, and the outgoing scene takes no more input. A scene's arguments are copied (std::ref passes a
/// reference), and it is constructed before the old one is stopped.
class Director {
public:
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    /// Replaces the running scene.
    template <std::derived_from<Scene> T, class... Args>
    bool present(Args&&... args) {
        return present_with<T>(Transition{}, std::forward<Args>(args)...);
    }
    template <std::derived_from<Scene> T, class... Args>
    bool present_with(const Transition& transition, Args&&... args) {
        return request(1, transition, detail::scene_factory<T>(std::forward<Args>(args)...));
    }

    /// Suspends the running scene, sounds and all, and runs another over it.
    template <std::derived_from<Scene> T, class... Args>
    bool push(Args&&... args) {
        return push_with<T>(Transition{}, std::forward<Args>(args)...);
    }
    template <std::derived_from<Scene> T, class... Args>
    bool push_with(const Transition& transition, Args&&... args) {
        return request(0, transition, detail::scene_factory<T>(std::forward<Args>(args)...));
    }

    /// Ends the running scene and resumes the one below. Throws Error if there is none below.
    bool pop() { return pop_with({}); }
    bool pop_with(const Transition& transition);
    /// Ends every scene but the lowest, and resumes that. Returns false if it is the only one.
    bool pop_to_root() { return pop_to_root_with({}); }
    bool pop_to_root_with(const Transition& transition);

    /// Ends every scene and runs another, as "quit to title" in a pause menu does.
    template <std::derived_from<Scene> T, class... Args>
    bool restart(Args&&... args) {
        return restart_with<T>(Transition{}, std::forward<Args>(args)...);
    }
    template <std::derived_from<Scene> T, class... Args>
    bool restart_with(const Transition& transition, Args&&... args) {
        return request(SIZE_MAX, transition, detail::scene_factory<T>(std::forward<Args>(args)...));
    }

    /// The top of the stack. In a transition it is the incoming scene.
    Ref<Scene> scene() const;
    /// The stack, lowest first.
    std::vector<Ref<Scene>> scenes() const;
    /// Whether a change has been asked for, or a transition is under way.
    bool is_changing() const;

    /// How many ticks have ended.
    std::int64_t ticks() const;
    /// The fixed length of a tick, before any time scale.
    Seconds tick_duration() const;
    /// A factor, zero or more, on the time of every scene. Transitions keep their pace.
    float time_scale() const;
    void set_time_scale(float scale);
    /// From the next tick on and for this long on the clock, multiplies the scenes' time by a factor from 0 to 1, on
    /// top of time_scale(). Of several, the slowest counts while it lasts, and a change of scene ends them all.
    void slow_motion(float factor, Seconds duration);
    /// Slow motion with a factor of zero, which gives a blow its weight.
    void hit_stop(Seconds duration);

    /// Ends the App's loop after this tick.
    void quit();
    /// Whether to offer the player a Quit button: not in a browser. A replay gives its recording's answer.
    bool can_quit() const;

private:
    friend class detail::SceneStack;

    explicit Director(detail::SceneStack& stack) : stack_{&stack} {}

    /// Takes that many scenes off the top, or all that there are, and puts a new one on.
    bool request(std::size_t pops, const Transition& transition, detail::SceneFactory factory);

    detail::SceneStack* stack_;
};

}  // namespace puck
