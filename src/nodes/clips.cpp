#include <puck/scene/clips.hpp>

#include <puck/assets/sprite_sheet.hpp>
#include <puck/scene/inspection.hpp>
#include <puck/scene/sprite.hpp>

#include "core/format.hpp"
#include "core/hash.hpp"
#include "core/require.hpp"
#include "core/scoped_value.hpp"
#include "nodes/sprite.hpp"
#include "tree/stage.hpp"

#include <algorithm>
#include <span>

namespace puck {
namespace detail {

struct Clip {
    std::string name;
    Animation animation;
    ClipOptions options;
};

/// Plays a sprite's clips. Its callbacks may do anything to it, so it goes a frame at a time and keeps nothing in hand.
class ClipPlayer final : public Part {
public:
    /// Stands for a clip's end among its frames.
    static constexpr int end_frame = -1;

    explicit ClipPlayer(Sprite& sprite) : sprite_{&sprite} { stage_of(sprite).animators.add(slot_of(sprite), this); }

    static ClipPlayer* find(const Sprite& sprite) { return stage_of(sprite).find_part<ClipPlayer>(slot_of(sprite)); }
    static ClipPlayer& of(Sprite& sprite) {
        ClipPlayer* found = find(sprite);
        return found != nullptr ? *found : stage_of(sprite).attach<ClipPlayer>(slot_of(sprite), sprite);
    }

    const Clips& clips() const { return clips_; }
    std::string_view name() const { return clip_ != nullptr ? clip_->name : std::string_view{}; }
    int frame() const { return frame_; }
    const Clip& require(std::string_view clip, const char* call) const { return clips_.require(clip, call); }

    void set_clips(const Clips& clips) {
        for (const Clip& each : clips.clips_ ? std::span{*clips.clips_} : std::span<const Clip>{}) {
            if (!each.options.next.empty()) clips.require(each.options.next, "Sprite::set_clips");
        }
        const bool is_shown = is_playing || shows_frame();
        clip_ = clips.find(name());
        clips_ = clips;
        is_playing = is_playing && clip_ != nullptr;
        const int last = clip_ != nullptr ? clip_->animation.frame_count() - 1 : 0;
        frame_ = has_ended_ ? last : std::min(frame_, last);
        if (is_shown && clip_ != nullptr) show();
    }

    void play(std::string_view clip) {
        if (!(is_playing || is_held) || name() != clip) start(clip, "Sprite::play");
        is_asked_ = true;
    }

    void start(std::string_view clip, const char* call) {
        clip_ = &clips_.require(clip, call);
        is_playing = true;
        is_held = false;
        has_ended_ = false;
        const Stage& stage = stage_of(*sprite_);
        spent_ = stage.lateness.value_or(0) * pace();
        started_in_ = stage.runs_in_this_tick() ? stage.services.ticks : -1;
        enter(0);
    }

    void listen(std::string_view clip, int frame, std::function<void()> callback) {
        const auto is_same = [&](const Listener& known) { return known.frame == frame && known.clip == clip; };
        auto found = std::ranges::find_if(listeners_, is_same);
        if (found == listeners_.end()) found = listeners_.insert(found, {std::string{clip}, frame, {}});
        // The old one's destructor runs last, as it may come back here.
        const SharedCallback<> old = found->callback;
        found->callback = std::move(callback);
    }

    // A sprite is parked to be used again.
    void on_parked() override { is_held = is_asked_ = false; }

    void step(Seconds dt) override {
        // While time stands still, the actions and timers that would ask do not run.
        const bool was_asked = dt > Seconds{} ? std::exchange(is_asked_, false) : is_held;
        is_held = is_held && was_asked;
        if (!is_playing) return;
        // Or its first frame would be shown for a tick less than its time.
        if (started_in_ != stage_of(*sprite_).services.ticks) spent_ += dt.count() * speed;
        for (int turn = 0; turn < most_frames_in_a_tick; ++turn) {
            if (std::exchange(is_untold_, false)) {
                tell(clip_->name, frame_);
            } else if (spent_ >= frame_seconds_ - time_tolerance) {
                spent_ -= frame_seconds_;
                move_on();
                is_held = has_ended_ && was_asked && !stage_of(*sprite_).nodes.record[slot_of(*sprite_)].parked;
            } else {
                return;
            }
            if (!is_playing || stage_of(*sprite_).is_halted(slot_of(*sprite_))) return;
        }
        spent_ = 0;
    }

    void hash(Hasher& hasher) const override {
        hasher.add(name());
        hasher.add_word(static_cast<std::uint64_t>(frame_) << 1 | (is_playing ? 1u : 0u));
        hasher.add(Vec2{kept_finite(static_cast<float>(spent_)), speed});
    }

    void describe(Inspection& show) const override {
        show("clip", name())("clip_frame", frame_)("clip_playing", is_playing);
        show("clip_frame_time", spent_)("clip_speed", speed);
    }

    bool is_playing = false;
    /// The clip has run out, and play() has asked for it in every tick since.
    bool is_held = false;
    float speed = 1;

private:
    /// A huge speed drops the frames past this many rather than hang the tick.
    static constexpr int most_frames_in_a_tick = 2'000;

    struct Listener {
        std::string clip;
        int frame;
        SharedCallback<> callback;
    };

    /// The clip's seconds to one of the scene's.
    double pace() const { return double{speed} * stage_of(*sprite_).nodes.rate[slot_of(*sprite_)]; }

    /// False once the game has given the sprite another picture.
    bool shows_frame() const {
        const auto* resting = stage_of(*sprite_).find_part<RestingLook>(slot_of(*sprite_));
        const Texture own = resting != nullptr && resting->animations > 0 ? resting->texture : sprite_->texture();
        return clip_ != nullptr && own == clip_->animation.frame(frame_).texture;
    }

    void show() {
        const AnimationFrame shown = clip_->animation.frame(frame_);
        frame_seconds_ = shown.duration.count();
        sprite_->set_texture(shown.texture);
    }

    void enter(int frame) {
        frame_ = frame;
        is_untold_ = true;
        show();
    }

    void move_on() {
        const Clip& ended = *clip_;
        if (frame_ + 1 < ended.animation.frame_count()) {
            enter(frame_ + 1);
        } else if (ended.options.loops) {
            enter(0);
        } else {
            has_ended_ = ended.options.next.empty();
            is_playing = !has_ended_;
            if (is_playing) {
                clip_ = clips_.find(ended.options.next);
                enter(0);
            }
            tell(ended.name, end_frame);
        }
    }

    void tell(std::string_view clip, int frame) const {
        for (const Listener& listener : listeners_) {
            if (listener.frame != frame || listener.clip != clip) continue;
            Stage& stage = stage_of(*sprite_);
            const ScopedValue late{stage.lateness, stage.capped_lateness(pace() > 0 ? spent_ / pace() : 0)};
            listener.callback();
            return;
        }
    }

    Sprite* sprite_;
    Clips clips_;
    /// One of `clips_`, or null.
    const Clip* clip_ = nullptr;
    int frame_ = 0;
    /// How long that frame has shown, and is to show.
    double spent_ = 0;
    double frame_seconds_ = 0;
    /// Its callback is still to be called.
    bool is_untold_ = false;
    bool has_ended_ = false;
    /// By play(), since the last step.
    bool is_asked_ = false;
    /// The tick in which the clip was started, or -1 between ticks.
    std::int64_t started_in_ = -1;
    std::vector<Listener> listeners_;
};

}  // namespace detail

Clips::Clips(const SpriteSheet& sheet) {
    std::vector<detail::Clip> all;
    for (const std::string& name : sheet.animation_names()) {
        if (std::ranges::find(all, name, &detail::Clip::name) != all.end()) continue;
        all.push_back({name, sheet.animation(name), {.loops = sheet.loops(name)}});
    }
    clips_ = std::make_shared<const std::vector<detail::Clip>>(std::move(all));
}

Clips& Clips::add(std::string name, Animation animation, const ClipOptions& options) {
    if (name.empty()) fail("Clips::add: the name is empty");
    if (!animation) fail("Clips::add: the animation of \"{}\" has no frames", name);
    std::vector<detail::Clip> all = clips_ ? *clips_ : std::vector<detail::Clip>{};
    auto place = std::ranges::find(all, name, &detail::Clip::name);
    if (place == all.end()) place = all.emplace(place);
    *place = {std::move(name), std::move(animation), {options.loops && options.next.empty(), options.next}};
    clips_ = std::make_shared<const std::vector<detail::Clip>>(std::move(all));
    return *this;
}

Clips& Clips::set_loops(std::string_view name, bool loops) {
    return add(std::string{name}, require(name, "Clips::set_loops").animation, {.loops = loops});
}

Clips& Clips::set_next(std::string_view name, std::string next) {
    return add(std::string{name}, require(name, "Clips::set_next").animation, {false, std::move(next)});
}

bool Clips::has(std::string_view name) const {
    return find(name) != nullptr;
}

std::vector<std::string> Clips::names() const {
    std::vector<std::string> all;
    if (!clips_) return all;
    for (const detail::Clip& clip : *clips_) {
        all.push_back(clip.name);
    }
    return all;
}

Animation Clips::animation(std::string_view name) const {
    return require(name, "Clips::animation").animation;
}

const detail::Clip* Clips::find(std::string_view name) const {
    if (!clips_) return nullptr;
    const auto found = std::ranges::find(*clips_, name, &detail::Clip::name);
    return found != clips_->end() ? &*found : nullptr;
}

const detail::Clip& Clips::require(std::string_view name, const char* call) const {
    if (const detail::Clip* found = find(name)) return *found;
    std::string known;
    for (const std::string& each : names()) {
        known += (known.empty() ? "\"" : ", \"") + each + "\"";
    }
    fail("{}: there is no clip \"{}\"; there are {}", call, name, known.empty() ? "none" : known);
}

void Sprite::set_clips(const Clips& clips) {
    detail::ClipPlayer::of(*this).set_clips(clips);
}

Clips Sprite::clips() const {
    const detail::ClipPlayer* player = detail::ClipPlayer::find(*this);
    return player != nullptr ? player->clips() : Clips{};
}

void Sprite::play(std::string_view clip) {
    detail::ClipPlayer::of(*this).play(clip);
}

void Sprite::restart(std::string_view clip) {
    detail::ClipPlayer::of(*this).start(clip, "Sprite::restart");
}

void Sprite::stop_clip() {
    if (detail::ClipPlayer* player = detail::ClipPlayer::find(*this)) {
        player->is_playing = false;
        player->is_held = false;
    }
}

bool Sprite::is_playing() const {
    const detail::ClipPlayer* player = detail::ClipPlayer::find(*this);
    return player != nullptr && player->is_playing && !is_removed();
}

std::string Sprite::clip() const {
    const detail::ClipPlayer* player = detail::ClipPlayer::find(*this);
    return player != nullptr ? std::string{player->name()} : std::string{};
}

int Sprite::clip_frame() const {
    const detail::ClipPlayer* player = detail::ClipPlayer::find(*this);
    return player != nullptr ? player->frame() : 0;
}

void Sprite::set_clip_speed(float speed) {
    require_not_negative(speed, "Sprite::set_clip_speed: the speed");
    detail::ClipPlayer::of(*this).speed = speed;
}

float Sprite::clip_speed() const {
    const detail::ClipPlayer* player = detail::ClipPlayer::find(*this);
    return player != nullptr ? player->speed : 1;
}

void Sprite::on_frame(std::string_view clip, int frame, std::function<void()> callback) {
    detail::ClipPlayer& player = detail::ClipPlayer::of(*this);
    const int count = player.require(clip, "Sprite::on_frame").animation.frame_count();
    if (frame < 0 || frame >= count) fail("Sprite::on_frame: \"{}\" has no frame {} of {}", clip, frame, count);
    player.listen(clip, frame, std::move(callback));
}

void Sprite::on_clip_end(std::string_view clip, std::function<void()> callback) {
    detail::ClipPlayer& player = detail::ClipPlayer::of(*this);
    player.require(clip, "Sprite::on_clip_end");
    player.listen(clip, detail::ClipPlayer::end_frame, std::move(callback));
}

}  // namespace puck
