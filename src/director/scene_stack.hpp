#pragma once

#include "director/tick.hpp"
#include "input/event.hpp"

#include <puck/scene/director.hpp>

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace puck::detail {

/// What lies behind the Director: the scenes, the change that was asked for and the transition under way.
///
/// A change, once begun, is always completed: if its hooks throw, the first exception comes out afterwards.
class SceneStack {
public:
    /// A change takes scenes off the top, and then perhaps puts a new one on.
    struct Change {
        std::size_t pops = 0;
        SceneFactory factory{};
        Transition transition{};
    };

    explicit SceneStack(Services& services);
    SceneStack(const SceneStack&) = delete;
    SceneStack& operator=(const SceneStack&) = delete;

    Director& director() { return director_; }
    Services& services() const { return *services_; }
    std::span<const std::unique_ptr<Stage>> stages() const { return stages_; }
    /// Null before the first scene.
    Stage* top() const { return stages_.empty() ? nullptr : stages_.back().get(); }
    /// How many scenes there will be when a request made now is applied.
    std::size_t depth() const { return depth_to_be_ > 0 ? depth_to_be_ : stages_.size(); }

    bool takes_requests() const { return !pending_ && !is_leaving_; }
    /// False if another request has won.
    bool request(Change change);
    bool is_changing() const { return pending_ || running_; }
    bool is_in_transition() const { return running_.has_value(); }
    /// Ends every scene and starts one, now. Not during a tick.
    void start(const SceneFactory& factory);
    /// Stops and destroys every scene, from the top down. It must come before the stack's own end.
    void clear();

    /// The game's own, which Services has too but during slow motion.
    float time_scale() const { return time_scale_; }
    void set_time_scale(float scale);
    void slow_down(float factor, double seconds);

    /// One whole tick, from input to the scene change.
    void tick(std::span<const input::Event> events, PhaseTimes* times);
    /// Draws into the renderer's current target, which is `output` pixels large.
    void draw(gfx::Renderer& renderer, Vec2 output, float blend);
    /// Whether a frame drawn now could differ from the last.
    bool has_changed_since_drawn() const;

private:
    /// A transition under way. The stack is already as it will be afterwards.
    struct RunningTransition {
        Transition transition{};
        double elapsed = 0;
        /// The scene that was on top, and all that were drawn with it, lowest first.
        Stage* outgoing = nullptr;
        std::vector<Stage*> outgoing_picture{};
        /// Scenes that have left the stack, kept only to be drawn. Lowest first.
        std::vector<std::unique_ptr<Stage>> ended{};
    };

    struct SlowMotion {
        float factor;
        /// After this tick.
        double seconds_left;
    };

    void deliver(const input::Event& event);
    /// Lays out the covered scenes whose language or theme has changed.
    void settle_restyled();
    void resize(Vec2 window_size);
    template <class Setting>
    void change_window(Setting& setting, const Setting& value);
    void apply(Change change);
    std::unique_ptr<Stage> construct(const SceneFactory& factory, std::size_t depth);
    void notify_outgoing(const RunningTransition& running);
    void destroy_scenes(std::vector<std::unique_ptr<Stage>>& stages);
    /// Keeps what `call` throws for rethrow().
    template <class Call>
    void attempt(const Call& call);
    void rethrow();
    void end_transition();
    float transition_progress(float blend) const;
    std::size_t lowest_shown() const;
    void draw_top(gfx::Renderer& renderer, Vec2 output, float blend);
    template <class Visit>
    void for_each_stage(const Visit& visit);

    Services* services_;
    Director director_{*this};
    std::vector<std::unique_ptr<Stage>> stages_;
    std::optional<Change> pending_;
    std::optional<RunningTransition> running_;
    /// Set while a scene that is on its way out runs, so that it cannot ask for a second change.
    bool is_leaving_ = false;
    float time_scale_ = 1;
    /// One for each factor.
    std::vector<SlowMotion> slow_motions_;
    /// The factor for this tick.
    float slowest_ = 1;
    std::exception_ptr first_error_;
    /// As of the last tick.
    std::string language_;
    /// While a scene is being constructed, the size that the stack is about to have.
    std::size_t depth_to_be_ = 0;
};

}  // namespace puck::detail
