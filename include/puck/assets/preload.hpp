#pragma once

#include <memory>
#include <string>
#include <vector>

namespace puck {

class Assets;

namespace detail {
struct PreloadBatch;
}

/// Names, as the functions of Assets take them.
struct PreloadList {
    std::vector<std::string> textures{};
    std::vector<std::string> sounds{};
    std::vector<std::string> music{};
    std::vector<std::string> fonts{};
    std::vector<std::string> sheets{};
    std::vector<std::string> emitters{};
};

/// The progress of Assets::preload(). While a copy lives, its assets are not released.
///
/// The counts change only between ticks, and a recording keeps them, so a game may act on them and still replay.
/// Headless, they rise by one in each tick, whatever the disk does.
class Preload {
public:
    /// Nothing to load, and so done.
    Preload() = default;

    int total() const;
    /// A damaged file counts too. It gives a warning then, and throws when it is asked for.
    int loaded() const;
    /// From 0 to 1.
    float progress() const;
    bool is_done() const { return loaded() == total(); }
    /// Waits until it is done.
    void wait() const;

private:
    friend class Assets;

    std::shared_ptr<detail::PreloadBatch> batch_;
};

}  // namespace puck
