#include "lantern/dialogue.hpp"

#include "lantern/controls.hpp"
#include "lantern/look.hpp"

namespace lantern {

Dialogue::Dialogue() : Panel{{360, 64}} {
    ui::anchor(*this, ui::Anchor::bottom, {0, 6});
    portrait_ = add<Sprite>();
    portrait_->set_position({-148, 0});
    name_ = add_text(*this, {}, gold, TextAlign::left);
    name_->set_position({-116, 20});
    text_ = add_text(*this, {}, cream, TextAlign::left);
    text_->set_vertical_align(VerticalAlign::top);
    text_->set_wrap_width(278);
    text_->set_position({-116, 13});
    more_ = add<Sprite>("ui/more");
    more_->set_position({166, -22});
    more_->run(bobbing(2, 600ms));

    every(70ms, [this] {
        if (text_->has_action("typing")) play_sound("sounds/letter", {.pitch = rng().uniform(0.9f, 1.2f)});
    });
    on_tap([this] { advance(); });
    set_active(false);
}

void Dialogue::on_update(Seconds) {
    more_->set_hidden(text_->has_action("typing"));
    if (was_pressed_by_anyone(input(), "swing")) advance();
}

void Dialogue::show(const Line& line) {
    set_active(true);
    more_->set_hidden(true);
    portrait_->set_texture("portraits/" + line.speaker);
    name_->set_text(line.name);
    text_->set_text(line.text);
    text_->set_visible_characters(0);
    text_->run(act::type_out(22ms * text_->character_count()), "typing");
}

void Dialogue::advance() {
    if (text_->has_action("typing")) return text_->finish_action("typing");
    set_active(false);
}

}  // namespace lantern
