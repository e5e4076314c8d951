#pragma once

#include "nodes/voices.hpp"

namespace puck::detail {

/// A scene's music, and the choice among the scenes of the one tune that is heard.
class Music final {
public:
    explicit Music(Stage& stage) : stage_{&stage}, voices_{&stage.system<Voices>()} {}
    ~Music();
    Music(const Music&) = delete;
    Music& operator=(const Music&) = delete;

    // As Scene's play_music, stop_music and music.
    Voice play(const Sound& sound, const MusicOptions& options);
    void stop(Seconds fade);
    Voice current() const;

    /// Once a tick, before the voices are updated. `transition` is what is left of one.
    static void choose(Services& services, std::span<const std::unique_ptr<Stage>> stack, Seconds transition);

    /// From the start of a change that covers or ends the scene, until it comes back.
    bool is_left = false;

private:
    /// The music before stops over `fade`, unless another scene wants it.
    void set(const Voice& voice, Seconds fade);

    Stage* stage_;
    Voices* voices_;
    /// Until the first choice.
    bool is_new_ = true;
    /// None until the scene has played, stopped or inherited any. Till then it lets lasting music from below through.
    std::optional<Voice> voice_;
    /// What the scene last gave to play_music.
    Seconds fade_{};
};

}  // namespace puck::detail
