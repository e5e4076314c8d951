#pragma once

#include <puck/gfx/animation.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

class SpriteSheet;

namespace detail {
class ClipPlayer;
struct Clip;
}  // namespace detail

struct ClipOptions {
    /// Otherwise it stays on its last frame.
    bool loops = true;
    /// The clip that follows. With one, it plays once.
    std::string next{};
};

/// Named animations, for Sprite::play(). Copies share their data until one is changed, so make it once for any number
/// of sprites. It belongs to no App. A name that is not there throws Error.
class Clips {
public:
    Clips() = default;
    /// A clip for each of the sheet's animations, which loops if the sheet says so.
    explicit Clips(const SpriteSheet& sheet);

    /// In place of any of that name. Throws Error for an empty name or animation.
    Clips& add(std::string name, Animation animation, const ClipOptions& options = {});
    /// Either way, no other clip follows it.
    Clips& set_loops(std::string_view name, bool loops);
    /// Has it play once, and then another.
    Clips& set_next(std::string_view name, std::string next);

    bool has(std::string_view name) const;
    /// In the order in which they were added.
    std::vector<std::string> names() const;
    Animation animation(std::string_view name) const;

private:
    friend class detail::ClipPlayer;

    const detail::Clip* find(std::string_view name) const;
    const detail::Clip& require(std::string_view name, const char* call) const;

    std::shared_ptr<const std::vector<detail::Clip>> clips_;
};

}  // namespace puck
