#pragma once

#include "runner/action_spec.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace puck::detail {

/// A track's list in the top bits, and its index there below.
using TrackId = std::uint32_t;
inline constexpr TrackId no_track = 0xFFFFFFFF;

/// One number of one batched run. All tracks of a run have the same `slept` and `wake_at`, so they stop together.
struct Track {
    double slept;
    float wake_at;
    float start_progress;
    float progress_per_second;
    TweenAxis axis;
    std::uint32_t slot : 24;
    /// An index into the known curves; 0 is none.
    std::uint32_t curve : 7;
    std::uint32_t relative : 1;
    RunId run;
};

/// The dense loops that move batched runs: a few nanoseconds a number, with no call and no visit to the node.
class Tracks {
public:
    explicit Tracks(NodeTable& nodes) : nodes_{&nodes} {}

    /// Starts a track for each tween of the plan. False if a curve does not fit the table.
    bool add(RunId run, Slot slot, const BatchPlan& plan);
    /// Ends a run's tracks, and returns the seconds that they have run for. If the plan that made them is given again,
    /// its tweens are brought up to date.
    double remove(RunId run, const BatchPlan* plan);

    /// The seconds that a batched run's tracks have run for.
    double slept(RunId run) const;

    void prefetch_tracks(std::span<const RunId> runs) const;

    /// Moves every track on. A run whose time is up is added to `due` instead, once for each of its tracks.
    void advance(double seconds, std::vector<RunId>& due);

private:
    struct List {
        std::vector<Track> tracks;
        /// The next track of the same run.
        std::vector<TrackId> next;
    };

    /// The runs whose time is up, as one job has found them.
    struct alignas(64) Due {
        std::vector<RunId> runs;
    };

    template <Channel channel>
    void advance_channel(double seconds, std::vector<RunId>& due);
    template <Channel channel>
    void advance_list(std::span<Track> tracks, const ChannelArrays& arrays, double seconds,
                      std::vector<RunId>& due) const;
    /// With `fetches_ahead`, it reads some tracks beyond these.
    template <Channel channel, bool fetches_ahead>
    void advance_tracks(std::span<Track> tracks, ChannelArrays arrays, double seconds, std::vector<RunId>& due) const;
    /// For a new track.
    std::size_t choose_list(Channel channel, Slot slot);
    std::optional<std::uint32_t> curve_index(Curve curve);
    TrackId& link_after(TrackId track);
    void erase(TrackId track);

    NodeTable* nodes_;
    /// By channel, the tracks of which no two have one node, so that threads can share them. Then by channel the
    /// others.
    std::array<List, 2 * channel_count> lists_;
    /// By slot: a bit for each channel in whose first list the node has a track.
    std::vector<std::uint8_t> taken_channels_;
    std::vector<Due> due_by_job_;
    /// By RunId.
    std::vector<TrackId> first_track_;
    std::vector<Curve> curves_{nullptr};
};

}  // namespace puck::detail
