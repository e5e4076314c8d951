#include "lantern/feedback.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"

namespace lantern {

Feedback::Feedback(Adventure& game) : game_{game} {
    numbers_->set_z(1);
}

void Feedback::number(Vec2 place, int damage, bool is_critical) {
    constexpr int most_readable = 36;
    if (!game_.settings().shows_damage || numbers_->child_count() >= most_readable) return;
    const auto label = numbers_->add<Label>(std::to_string(damage) + (is_critical ? "!" : ""),
                                            LabelStyle{.font = digits_, .font_size = 10});
    label->set_color(is_critical ? gold : cream);
    label->set_position(place + Vec2{0, 14});
    label->run(act::sequence(ease::back_out(act::move_by({0, 10}, 300ms)), act::fade_out(200ms), act::remove()));
}

void Feedback::puff(Vec2 place, float size) {
    const auto puff = add<Sprite>();
    puff->set_position(place);
    puff->set_scale(size);
    puff->set_clips(puff_clips_);
    puff->play("puff");
    puff->on_clip_end("puff", [puff] { puff->remove(); });
}

void Feedback::ring(Vec2 center, float radius, Seconds duration) {
    constexpr Color red = Color::from_hex(0xEE5A2B);
    const Paint fire = Paint::radial(
        {}, radius, {{0.72f, red.with_alpha(0)}, {0.88f, red.with_alpha(0.6f)}, {0.96f, gold}, {1, cream}});
    const auto ring = add<ShapeNode>(Path::circle(radius), ShapeStyle{.fill = fire});
    ring->set_position(center);
    ring->set_scale(0.1f);
    ring->add<Light>(LightOptions{.color = firelight, .radius = radius * 1.5f});
    ring->run(ease::cubic_out(act::scale_to(1, duration)));
    ring->run(act::sequence(ease::quart_in(act::fade_out(duration)), act::remove()));
}

void Feedback::shake(float strength, Seconds duration) {
    if (game_.settings().shakes) game_.views().shake(strength, duration);
}

void Feedback::play_varied(const std::string& sound) {
    play_sound("sounds/" + sound, {.pitch = rng().uniform(0.85f, 1.2f), .max_voices = 3, .ignores_speed = true});
}

}  // namespace lantern
