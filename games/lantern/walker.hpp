#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// Someone who is shown standing or walking, whatever moves them. The node's name is that of their sheet.
class Walker : public Sprite {
public:
    Walker(const std::string& who, Vec2 place);

    void on_update(Seconds dt) override;

    /// Of length 1.
    Vec2 facing() const { return facing_; }
    void face(Vec2 way);

protected:
    /// The name of a clip, such as "walk_side", for the way that they face.
    std::string clip_for(const std::string& motion) const;

private:
    Vec2 facing_{0, -1};
    Vec2 last_place_;
};

}  // namespace lantern
