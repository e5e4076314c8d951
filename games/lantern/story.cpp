// How conversations and cutscenes are played. The cutscenes themselves are in cutscenes.cpp.

#include "lantern/story.hpp"

#include "lantern/adventure.hpp"
#include "lantern/look.hpp"

namespace lantern {

Story::Story(Adventure& game) : game_{game} {
    curtain_ = scene().hud().add<Sprite>(ink, scene().size());
    curtain_->set_anchor({0, 0});
    curtain_->set_alpha(0);
    dialogue_ = scene().hud().add<Dialogue>();
    skip_ = scene().hud().add<ui::Button>(Phrase{}, [this] { finish_action("scene"); });
    skip_->set_name("skip");
    skip_->set_hidden(true);
    ui::anchor_for_touch(*skip_, ui::Anchor::top_right, {6, 6});
}

void Story::on_update(Seconds) {
    if (is_playing() && was_pressed_by_anyone(input(), "menu")) finish_action("scene");
}

void Story::perform(Vec2 first_look, const Action& steps) {
    finish_action("scene");  // the other player may have been talking
    subject_->teleport(first_look);
    game_.views().follow_only(*subject_);
    skip_->set_text(input().prefers_touch() ? tr("Skip")
                                            : tr("Skip ({key})").with("key", input().display_name("menu")));
    skip_->set_hidden(false);
    run(steps, "scene", [this] {
        skip_->set_hidden(true);
        dialogue_->set_active(false);
        if (game_.progress.chapter != Chapter::dawn) game_.views().follow_heroes();
    });
}

Action Story::say(const std::string& conversation) {
    std::vector<Action> steps;
    for (const Line& line : script_.lines(conversation)) {
        steps.push_back(act::call([this, line] { dialogue_->show(line); }));
        steps.push_back(act::wait_until([this] { return !is_speaking(); }));
    }
    steps.push_back(act::call([this, conversation] {
        if (game_.progress.has_heard(conversation)) return;
        game_.progress.journal.push_back(conversation);
        for (const std::string& item : script_.gifts(conversation)) {
            game_.give(item);
        }
    }));
    return act::sequence(steps);
}

Action Story::look_at(Vec2 place, Seconds duration) const {
    return act::run_on(subject_, ease::sine_in_out(act::move_to(place, duration)));
}

Action Story::cut(const std::function<void()>& change) const {
    return act::sequence(act::run_on(curtain_, act::fade_in(600ms)), act::call(change),
                         act::call([this] { scene().camera().cut_to_target(); }), act::wait(200ms),
                         act::run_on(curtain_, act::fade_out(600ms)));
}

}  // namespace lantern
