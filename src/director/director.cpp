#include <puck/scene/director.hpp>

#include "core/format.hpp"
#include "core/require.hpp"
#include "director/scene_stack.hpp"

namespace puck {

bool Director::request(std::size_t pops, const Transition& transition, detail::SceneFactory factory) {
    return stack_->request({pops, std::move(factory), transition});
}

bool Director::pop_with(const Transition& transition) {
    if (!stack_->takes_requests()) return false;
    if (stack_->depth() < 2) fail("Director::pop: there is no scene below this one; quit() ends the game");
    return stack_->request({.pops = 1, .transition = transition});
}

bool Director::pop_to_root_with(const Transition& transition) {
    return stack_->depth() > 1 && stack_->request({.pops = stack_->depth() - 1, .transition = transition});
}

Ref<Scene> Director::scene() const {
    return stack_->top() != nullptr ? Ref<Scene>{stack_->top()->scene()} : Ref<Scene>{};
}

std::vector<Ref<Scene>> Director::scenes() const {
    std::vector<Ref<Scene>> all;
    for (const std::unique_ptr<detail::Stage>& stage : stack_->stages()) {
        all.emplace_back(stage->scene());
    }
    return all;
}

bool Director::is_changing() const {
    return stack_->is_changing();
}

std::int64_t Director::ticks() const {
    return stack_->services().ticks;
}

Seconds Director::tick_duration() const {
    return stack_->services().tick_duration;
}

float Director::time_scale() const {
    return stack_->time_scale();
}

void Director::set_time_scale(float scale) {
    require_not_negative(scale, "Director::set_time_scale: the scale");
    stack_->set_time_scale(scale);
}

void Director::slow_motion(float factor, Seconds duration) {
    require_within(factor, 0, 1, "Director::slow_motion: the factor");
    require_not_negative(duration, "Director::slow_motion: the duration");
    stack_->slow_down(factor, duration.count());
}

void Director::hit_stop(Seconds duration) {
    require_not_negative(duration, "Director::hit_stop: the duration");
    stack_->slow_down(0, duration.count());
}

void Director::quit() {
    stack_->services().quit = true;
}

bool Director::can_quit() const {
    return stack_->services().can_quit;
}

}  // namespace puck
