#include "audio/device.hpp"

#include "audio/voice_table.hpp"
#include "core/format.hpp"
#include "platform/quiet_sound_libraries.hpp"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace puck::audio {
namespace {

/// Room for every voice, and as many again that are dying away.
constexpr int source_count = 2 * max_voice_limit;

ALCdevice* as_device(void* device) {
    return static_cast<ALCdevice*>(device);
}

ALCcontext* as_context(void* context) {
    return static_cast<ALCcontext*>(context);
}

}  // namespace

std::unique_ptr<Device> Device::open_default() {
    const platform::QuietSoundLibraries quiet;
    ALCdevice* handle = alcOpenDevice(nullptr);
    if (handle == nullptr) return nullptr;
    // HRTF, which is on by default with headphones, would colour the sound and blur the pan.
    const ALCint attributes[]{ALC_HRTF_SOFT, ALC_FALSE, ALC_MONO_SOURCES, source_count, 0};
    std::unique_ptr<Device> device{new Device{handle, false, attributes}};
    return device->context_ != nullptr ? std::move(device) : nullptr;
}

std::unique_ptr<Device> Device::open_loopback(int rate) {
    // clang-format off
    const ALCint attributes[]{
        ALC_FREQUENCY, rate,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
        ALC_HRTF_SOFT, ALC_FALSE,
        ALC_MONO_SOURCES, source_count,
        0};
    // clang-format on
    if (ALCdevice* handle = alcLoopbackOpenDeviceSOFT(nullptr)) {
        std::unique_ptr<Device> device{new Device{handle, true, attributes}};
        if (device->context_ != nullptr) return device;
    }
    fail("Sound cannot be captured: OpenAL's loopback device did not open");
}

Device::Device(void* device, bool is_loopback, const int* attributes)
    : device_{device}, context_{alcCreateContext(as_device(device), attributes)}, is_loopback_{is_loopback} {}

Device::~Device() {
    if (context_ != nullptr) alcDestroyContext(as_context(context_));
    alcCloseDevice(as_device(device_));
}

Device::Scope::Scope(const Device& device) : earlier_{alcGetThreadContext()} {
    alcSetThreadContext(as_context(device.context_));
}

Device::Scope::~Scope() {
    alcSetThreadContext(as_context(earlier_));
}

bool Device::is_connected() const {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(as_device(device_), ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void Device::set_paused(bool paused) {
    if (paused) {
        alcDevicePauseSOFT(as_device(device_));
    } else {
        alcDeviceResumeSOFT(as_device(device_));
    }
}

void Device::render(std::span<float> samples) {
    alcRenderSamplesSOFT(as_device(device_), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace puck::audio
