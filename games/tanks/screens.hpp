#pragma once

#include "tanks/common.hpp"

namespace tanks {

class Title : public Scene {
public:
    Title();
};

class Pause : public Scene {
public:
    Pause();

    void on_update(Seconds dt) override;
};

/// The end of a campaign.
class Debrief : public Scene {
public:
    Debrief(const Campaign& campaign, bool won);
};

AppOptions options();

}  // namespace tanks
