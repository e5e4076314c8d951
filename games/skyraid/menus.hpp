#pragma once

#include "skyraid/common.hpp"

namespace skyraid {

class Title : public Scene {
public:
    Title();
};

/// Over the game, which stands still.
class Pause : public Scene {
public:
    Pause();
    void on_update(Seconds dt) override;
};

/// Over the game, when it has ended. It enters the score among the best.
class Result : public Scene {
public:
    Result(bool won, int score);

    bool is_won() const { return is_won_; }

private:
    bool is_won_;
};

}  // namespace skyraid
