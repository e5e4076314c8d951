#include "lantern/walker.hpp"

#include <cmath>

namespace lantern {

Walker::Walker(const std::string& who, Vec2 place) : last_place_{place} {
    set_name(who);
    set_position(place);
    set_clips(Clips{assets().sheet("people/" + who)});
    play("stand_down");
}

void Walker::on_update(Seconds dt) {
    if (dt == 0s) return;
    const Vec2 step = position() - last_place_;
    last_place_ = position();
    if (is_playing() && clip().starts_with("swing")) return;
    const bool is_walking = length(step) > 0.2f;
    if (is_walking) face(step);
    play(clip_for(is_walking ? "walk" : "stand"));
}

void Walker::face(Vec2 way) {
    if (way == Vec2{}) return;
    facing_ = normalized(way);
    set_flipped_x(facing_.x < -0.6f);
}

std::string Walker::clip_for(const std::string& motion) const {
    return motion + (std::abs(facing_.x) > 0.6f ? "_side" : facing_.y > 0 ? "_up" : "_down");
}

}  // namespace lantern
