#pragma once

#include "audio/device.hpp"

#include <puck/core/time.hpp>

#include <future>
#include <memory>

namespace puck::audio {

/// Tries now and then to open the default device. A try can take seconds when a sound server does not answer, so it
/// runs on another thread, which the destructor waits for.
class DeviceSearch {
public:
    /// Lets `dt` pass, and returns the device once one has opened.
    std::unique_ptr<Device> advance(Seconds dt);

private:
    Seconds since_last_try_{};
    std::future<std::unique_ptr<Device>> attempt_;
};

}  // namespace puck::audio
