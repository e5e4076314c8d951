#include "platform/quiet_sound_libraries.hpp"

#include <dlfcn.h>

#include <cstdarg>
#include <cstdlib>

namespace puck::platform {
namespace {

/// OpenAL Soft's log has no switch but this variable, and the environment is safe to change only before any thread
/// starts. A level that the user has set is kept.
[[maybe_unused]] const int openal_log_silenced = setenv("ALSOFT_LOGLEVEL", "0", 0);

void ignore_alsa_message(const char*, int, const char*, int, const char*, std::va_list) {}

/// Returns the handler before it.
void* set_alsa_handler(void* alsa, void* handler) {
    void* setter = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_local") : nullptr;
    return setter != nullptr ? reinterpret_cast<void* (*)(void*)>(setter)(handler) : nullptr;
}

}  // namespace

QuietSoundLibraries::QuietSoundLibraries()
    : alsa_{dlopen("libasound.so.2", RTLD_LAZY)},
      earlier_handler_{set_alsa_handler(alsa_, reinterpret_cast<void*>(ignore_alsa_message))} {}

QuietSoundLibraries::~QuietSoundLibraries() {
    set_alsa_handler(alsa_, earlier_handler_);
    if (alsa_ != nullptr) dlclose(alsa_);
}

}  // namespace puck::platform
