#include "audio/device_search.hpp"

namespace puck::audio {

std::unique_ptr<Device> DeviceSearch::advance(Seconds dt) {
    constexpr Seconds time_between_tries = 2s;
    if (attempt_.valid()) return attempt_.wait_for(0s) == std::future_status::ready ? attempt_.get() : nullptr;

    since_last_try_ += dt;
    if (since_last_try_ >= time_between_tries) {
        since_last_try_ = {};
        attempt_ = std::async(std::launch::async, Device::open_default);
    }
    return nullptr;
}

}  // namespace puck::audio
