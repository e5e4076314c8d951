#pragma once

// Actions that play sounds and change voices. A voice that has ended ignores them.

#include <puck/audio/voice.hpp>
#include <puck/scene/action.hpp>

#include <string>

namespace puck::act {

/// Starts a sound and takes no time. The sound belongs to the node, but unless it loops it plays to its end when the
/// node is removed.
Action play_sound(std::string name, const SoundOptions& options = {});
/// Lasts until the sound has ended, though its duration() is zero. Stopping the action stops the sound.
Action play_sound_and_wait(std::string name, const SoundOptions& options = {});
/// Lasts until a voice has ended, though its duration() is zero.
Action wait_for(const Voice& voice);

/// The volume stops at zero, the pitch at 0.01, and the pan at -1 and 1.
Action volume_to(const Voice& voice, float volume, Seconds duration);
Action volume_by(const Voice& voice, float change, Seconds duration);
Action pitch_to(const Voice& voice, float pitch, Seconds duration);
Action pitch_by(const Voice& voice, float change, Seconds duration);
Action pan_to(const Voice& voice, float pan, Seconds duration);
Action pan_by(const Voice& voice, float change, Seconds duration);

}  // namespace puck::act
