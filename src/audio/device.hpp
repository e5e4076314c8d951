#pragma once

#include <memory>
#include <span>

namespace puck::audio {

/// An OpenAL device with its one context.
class Device {
public:
    /// Null if there is none.
    static std::unique_ptr<Device> open_default();
    /// A device that mixes only in render: stereo floats, with no limiter or dither.
    static std::unique_ptr<Device> open_loopback(int rate);

    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Sends this thread's OpenAL calls to a device while it lives. It leaves the process's current context alone,
    /// since several Apps may run at once.
    class Scope {
    public:
        explicit Scope(const Device& device);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        void* earlier_;
    };

    bool is_loopback() const { return is_loopback_; }
    bool is_connected() const;
    void set_paused(bool paused);
    void render(std::span<float> samples);

private:
    Device(void* device, bool is_loopback, const int* attributes);

    // An ALCdevice and an ALCcontext, whose struct names differ between OpenAL's versions.
    void* device_;
    void* context_;
    bool is_loopback_;
};

}  // namespace puck::audio
