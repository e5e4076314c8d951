#pragma once

#include "lantern/dialogue.hpp"

namespace lantern {

/// Conversations and cutscenes. Each is one action, so skipping it is finishing that action.
class Story : public Node {
public:
    explicit Story(Adventure& game);

    void on_update(Seconds dt) override;

    const Script& script() const { return script_; }
    bool is_playing() const { return has_action("scene"); }
    bool is_speaking() const { return dialogue_->is_active(); }

    void talk_to(const std::string& who);
    void turn_back(Node& hero);
    void play_theft();
    void play_beacon(Vec2 place);
    void play_meeting();
    void play_dawn(Node& queen);

private:
    /// Takes the screen and the controls from the players until `steps` are over.
    void perform(Vec2 first_look, const Action& steps);
    Action say(const std::string& conversation);
    Action look_at(Vec2 place, Seconds duration) const;
    /// Runs `change` behind a black screen.
    Action cut(const std::function<void()>& change) const;

    Adventure& game_;
    Script script_{assets()};
    /// What the camera follows meanwhile.
    Ref<Node> subject_ = add();
    Ref<Sprite> curtain_;
    Ref<Dialogue> dialogue_;
    Ref<ui::Button> skip_;
};

}  // namespace lantern
