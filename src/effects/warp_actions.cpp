#include <puck/actions/basic.hpp>
#include <puck/effects/effect_node.hpp>
#include <puck/effects/warp.hpp>

#include "actions/timed.hpp"
#include "core/format.hpp"
#include "core/require.hpp"
#include "effects/effect_part.hpp"

#include <algorithm>

namespace puck {
namespace detail {
namespace {

EffectPart& warped_part(const ActionContext& context) {
    auto* node = dynamic_cast<EffectNode*>(&context.node());
    if (node == nullptr) fail("act::wave, ripple and warp_to: the node must be an EffectNode; put it inside one");
    return EffectPart::of(*node);
}

struct DistortionRun {
    EffectPart* part;
    std::list<effects::Distortion>::iterator distortion;
};

class DistortionSpec final : public TimedSpec<DistortionRun> {
public:
    DistortionSpec(double seconds, const decltype(effects::Distortion::options)& options)
        : TimedSpec{seconds}, options_{options} {}

    Action reversed() const override {
        auto backwards = options_;
        std::visit([](auto& wave) { wave.frequency = -wave.frequency; }, backwards);
        return make_action<DistortionSpec>(duration(), backwards);
    }

private:
    DistortionRun begin(ActionContext& context) const override {
        EffectPart& part = warped_part(context);
        if (part.spare_distortions.empty()) part.spare_distortions.emplace_back();
        const auto link = part.spare_distortions.begin();
        *link = {options_, duration()};
        part.distortions.splice(part.distortions.end(), part.spare_distortions, link);
        return {&part, link};
    }

    void show(ActionContext&, DistortionRun& run, float progress) const override {
        run.distortion->time = progress * duration();
        run.part->redraw();
    }

    void undo(ActionContext&, DistortionRun& run) const override {
        run.part->spare_distortions.splice(run.part->spare_distortions.end(), run.part->distortions, run.distortion);
        run.part->redraw();
    }

    decltype(effects::Distortion::options) options_;
};

struct WarpRun {
    Warp start;
    /// With the finer of the two grids each way.
    Warp between;
};

class WarpSpec final : public TimedSpec<WarpRun> {
public:
    WarpSpec(double seconds, Warp goal) : TimedSpec{seconds}, goal_{std::move(goal)} {}

    Action reversed() const override { return act::wait(Seconds{duration()}); }

private:
    WarpRun begin(ActionContext& context) const override {
        const Warp& start = warped_part(context).warp;
        return {start, {std::max(start.columns(), goal_.columns()), std::max(start.rows(), goal_.rows())}};
    }

    void show(ActionContext& context, WarpRun& run, float progress) const override {
        Warp& between = run.between;
        for (int row = 0; row <= between.rows(); ++row) {
            for (int column = 0; column <= between.columns(); ++column) {
                const Vec2 unit = Vec2{column, row} / Vec2{between.columns(), between.rows()};
                between.set_point(column, row, lerp(run.start.apply(unit), goal_.apply(unit), progress));
            }
        }
        EffectPart& part = warped_part(context);
        part.warp = progress == 1 ? goal_ : between;
        part.redraw();
    }

    Warp goal_;
};

template <class Options>
Action distortion_action(const char* call, Seconds duration, const Options& wave) {
    const auto what = [call](const char* field) { return format_text("{}: the {}", call, field); };
    require_not_negative(wave.amplitude, what("amplitude").c_str());
    require_positive(wave.wavelength, what("wavelength").c_str());
    require_finite(wave.frequency, what("frequency").c_str());
    require_not_negative(wave.fade, what("fade").c_str());
    return make_action<DistortionSpec>(checked_duration(call, duration), wave);
}

}  // namespace
}  // namespace detail

Action act::wave(Seconds duration, const WaveOptions& options) {
    require_positive(length(options.direction), "act::wave: the direction's length");
    WaveOptions wave = options;
    wave.direction = normalized(options.direction);
    return detail::distortion_action("act::wave", duration, wave);
}

Action act::ripple(Seconds duration, const RippleOptions& options) {
    require_finite(options.center, "act::ripple: the centre");
    require_positive(options.radius, "act::ripple: the radius");
    return detail::distortion_action("act::ripple", duration, options);
}

Action act::warp_to(const Warp& warp, Seconds duration) {
    return detail::make_action<detail::WarpSpec>(detail::checked_duration("act::warp_to", duration), warp);
}

}  // namespace puck
