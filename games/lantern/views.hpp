#pragma once

#include "lantern/common.hpp"

namespace lantern {

/// The cameras: one for each player, and the minimap.
class Views : public Node {
public:
    explicit Views(Adventure& game);

    /// Splits the screen if there are two players.
    void follow_heroes();
    /// Gives the whole screen to one subject, as in a cutscene.
    void follow_only(Node& subject);
    void shake(float strength, Seconds duration);
    Camera& camera_of(int player) { return player == 0 ? scene().camera() : *second_; }

private:
    void split(bool is_split);

    Adventure& game_;
    Ref<Camera> second_;
    Ref<Camera> minimap_;
    Ref<Node> minimap_frame_;
    Ref<Sprite> divider_;
};

/// Shows a node on the minimap, as one of the pictures of the interface.
Ref<Sprite> add_map_mark(Node& node, const std::string& picture);

}  // namespace lantern
