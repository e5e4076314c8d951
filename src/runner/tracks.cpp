#include "runner/tracks.hpp"

#include "core/jobs.hpp"
#include "tree/services.hpp"

#include <algorithm>

namespace puck::detail {
namespace {

constexpr int track_index_bits = 28;
constexpr std::size_t tracks_per_job = 4096;
constexpr std::size_t max_curves = 128;
constexpr std::size_t track_prefetch_distance = 32;

TrackId track_id(std::size_t list, std::size_t index) {
    return static_cast<TrackId>(list << track_index_bits | index);
}

std::size_t list_of(TrackId track) {
    return track >> track_index_bits;
}

std::size_t index_of(TrackId track) {
    return track & ((1u << track_index_bits) - 1);
}

// As runs come and go, a long list ceases to be in the order of its nodes. Only then does fetching ahead pay.
bool is_scattered(std::span<const Track> tracks) {
    constexpr std::size_t samples = 16;
    const std::size_t stride = tracks.size() / samples;
    if (stride < track_prefetch_distance) return false;
    std::size_t leaps = 0;
    for (std::size_t index = 0; index < samples * stride; index += stride) {
        if (tracks[index].slot / block_size != tracks[index + 1].slot / block_size) ++leaps;
    }
    return leaps > samples / 4;
}

}  // namespace

bool Tracks::add(RunId run, Slot slot, const BatchPlan& plan) {
    std::array<std::uint32_t, std::tuple_size_v<decltype(plan.tweens)>> curves{};
    for (std::size_t index = 0; index < plan.count; ++index) {
        const auto curve = curve_index(plan.tweens[index].curve);
        if (!curve) return false;
        curves[index] = *curve;
    }

    // A little early, for the rounding to float: the spec itself decides when it has finished.
    const auto wake_at = static_cast<float>((plan.until - time_tolerance) * (1 - 1e-6));
    TrackId first = no_track;
    const auto push = [&](Channel channel, Track track) {
        track.wake_at = wake_at;
        track.slot = slot & 0xFFFFFF;
        track.run = run;
        const std::size_t chosen = choose_list(channel, slot);
        List& list = lists_[chosen];
        const std::size_t index = list.tracks.size();
        grow_to(list.tracks, index + 1);
        grow_to(list.next, index + 1);
        list.tracks[index] = track;
        list.next[index] = std::exchange(first, track_id(chosen, index));
    };

    if (plan.count == 0) push(Channel::none, {});
    // Backwards, so that the chain is in the plan's order.
    for (std::size_t index = plan.count; index > 0; --index) {
        const BatchPlan::Tween& tween = plan.tweens[index - 1];
        Track track{};
        track.start_progress = static_cast<float>(tween.elapsed / tween.duration);
        track.progress_per_second = static_cast<float>(1 / tween.duration);
        track.axis = *tween.axis;
        track.curve = curves[index - 1] & (max_curves - 1);
        track.relative = tween.relative;
        push(tween.channel, track);
    }
    if (run >= first_track_.size()) {
        const std::size_t known = first_track_.size();
        grow_to(first_track_, std::size_t{run} + 1);
        std::fill_n(&first_track_[known], first_track_.size() - known, no_track);
    }
    first_track_[run] = first;
    return true;
}

std::size_t Tracks::choose_list(Channel channel, Slot slot) {
    const auto own = static_cast<std::size_t>(channel);
    if (channel == Channel::none) return own;  // it writes nothing
    grow_to(taken_channels_, std::size_t{slot} + 1);
    const bool is_taken = (taken_channels_[slot] >> own & 1) != 0;
    taken_channels_[slot] |= static_cast<std::uint8_t>(1u << own);
    return is_taken ? channel_count + own : own;
}

double Tracks::remove(RunId run, const BatchPlan* plan) {
    double slept = 0;
    for (std::size_t index = 0; first_track_[run] != no_track; ++index) {
        const TrackId id = first_track_[run];
        const Track& track = lists_[list_of(id)].tracks[index_of(id)];
        slept = track.slept;
        if (plan != nullptr && index < plan->count) *plan->tweens[index].axis = track.axis;
        first_track_[run] = link_after(id);
        erase(id);
    }
    return slept;
}

double Tracks::slept(RunId run) const {
    const TrackId id = first_track_[run];
    return lists_[list_of(id)].tracks[index_of(id)].slept;
}

void Tracks::prefetch_tracks(std::span<const RunId> runs) const {
    for (const RunId run : runs) {
        const TrackId id = run < first_track_.size() ? first_track_[run] : no_track;
        if (id == no_track) continue;
        prefetch(&lists_[list_of(id)].tracks[index_of(id)]);
        prefetch(&lists_[list_of(id)].next[index_of(id)]);
    }
}

TrackId& Tracks::link_after(TrackId track) {
    return lists_[list_of(track)].next[index_of(track)];
}

// Moves the list's last track into the gap, and mends the chain that it is in.
void Tracks::erase(TrackId track) {
    List& list = lists_[list_of(track)];
    if (list_of(track) < static_cast<std::size_t>(Channel::none)) {
        taken_channels_[list.tracks[index_of(track)].slot] &= static_cast<std::uint8_t>(~(1u << list_of(track)));
    }
    const TrackId last = track_id(list_of(track), list.tracks.size() - 1);
    if (last != track) {
        TrackId* link = &first_track_[list.tracks.back().run];
        while (*link != last) {
            link = &link_after(*link);
        }
        *link = track;
        list.tracks[index_of(track)] = list.tracks.back();
        list.next[index_of(track)] = list.next.back();
    }
    list.tracks.pop_back();
    list.next.pop_back();
}

std::optional<std::uint32_t> Tracks::curve_index(Curve curve) {
    const auto index = static_cast<std::size_t>(std::find(curves_.begin(), curves_.end(), curve) - curves_.begin());
    if (index == max_curves) return std::nullopt;
    if (index == curves_.size()) curves_.push_back(curve);
    return static_cast<std::uint32_t>(index);
}

template <Channel channel, bool fetches_ahead>
void Tracks::advance_tracks(std::span<Track> tracks, ChannelArrays arrays, double seconds,
                            std::vector<RunId>& due) const {
    const float* rates = nodes_->rate.data();
    for (Track& track : tracks) {
        if constexpr (fetches_ahead) {
            const Slot upcoming = (&track + track_prefetch_distance)->slot;
            prefetch(&rates[upcoming]);
            if constexpr (channel != Channel::none) prefetch(arrays.place_of(channel, upcoming));
        }
        const Slot slot = track.slot;
        if (rates[slot] <= 0) continue;
        track.slept += seconds * rates[slot];
        const auto slept = static_cast<float>(track.slept);
        if (slept >= track.wake_at) [[unlikely]] {
            due.push_back(track.run);
            continue;
        }
        if constexpr (channel != Channel::none) {
            float progress = track.start_progress + slept * track.progress_per_second;
            if (track.curve != 0) progress = curves_[track.curve](progress);
            TweenAxis& axis = track.axis;
            if (track.relative) axis.base += *arrays.place_of(channel, slot) - axis.last;
            axis.last = arrays.write(channel, slot, axis.base + axis.delta * progress);
        }
    }
}

template <Channel channel>
void Tracks::advance_list(std::span<Track> tracks, const ChannelArrays& arrays, double seconds,
                          std::vector<RunId>& due) const {
    const std::size_t fetching = is_scattered(tracks) ? tracks.size() - track_prefetch_distance : 0;
    advance_tracks<channel, true>(tracks.first(fetching), arrays, seconds, due);
    advance_tracks<channel, false>(tracks.subspan(fetching), arrays, seconds, due);
}

template <Channel channel>
void Tracks::advance_channel(double seconds, std::vector<RunId>& due) {
    const ChannelArrays arrays{*nodes_};
    const std::span<Track> apart = lists_[static_cast<std::size_t>(channel)].tracks;
    if (apart.size() <= tracks_per_job || is_scattered(apart)) {  // threads would fight over each cache line
        advance_list<channel>(apart, arrays, seconds, due);
    } else {
        grow_to(due_by_job_, chunk_count(apart.size(), tracks_per_job));
        parallel_for(apart.size(), tracks_per_job, [&](std::size_t begin, std::size_t end) {
            advance_list<channel>(apart.subspan(begin, end - begin), arrays, seconds,
                                  due_by_job_[begin / tracks_per_job].runs);
        });
        for (Due& found : due_by_job_) {
            due.insert(due.end(), found.runs.begin(), found.runs.end());
            found.runs.clear();
        }
    }
    advance_list<channel>(lists_[channel_count + static_cast<std::size_t>(channel)].tracks, arrays, seconds, due);
}

void Tracks::advance(double seconds, std::vector<RunId>& due) {
    advance_channel<Channel::x>(seconds, due);
    advance_channel<Channel::y>(seconds, due);
    advance_channel<Channel::rotation>(seconds, due);
    advance_channel<Channel::scale_x>(seconds, due);
    advance_channel<Channel::scale_y>(seconds, due);
    advance_channel<Channel::alpha>(seconds, due);
    advance_channel<Channel::none>(seconds, due);
}

}  // namespace puck::detail
