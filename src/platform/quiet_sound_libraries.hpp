#pragma once

namespace puck::platform {

/// While it lives, the system's sound libraries print nothing on this thread. With no sound card they would print a
/// screenful, for what is one warning.
class QuietSoundLibraries {
public:
    QuietSoundLibraries();
    ~QuietSoundLibraries();
    QuietSoundLibraries(const QuietSoundLibraries&) = delete;
    QuietSoundLibraries& operator=(const QuietSoundLibraries&) = delete;

private:
    void* alsa_;
    void* earlier_handler_;
};

}  // namespace puck::platform
