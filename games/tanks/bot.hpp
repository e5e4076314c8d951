#pragma once

#include "tanks/battle.hpp"

namespace tanks {

/// Plays as the first player through the keyboard, for `--autoplay`.
class Bot {
public:
    void operator()(App& app);

private:
    Order decide(const Battle& battle, const Tank& tank);
    void work_keys(InputDriver& input, const Order& order);

    Ref<Battle> battle_;
    std::optional<FlowField> to_target_;
    Order held_;
};

}  // namespace tanks
