// The calls that every program is built around.

#include "random/bind.hpp"

namespace puck::random {

void add_basics(Api& api) {
    api.subject("basics", 0);
    api.drives(
        {bound("App::start", [](App& app, Script script) { app.start<ScriptedScene>(script); }), PUCK_CALL(App::tick)});
    api.changes({PUCK_CALL(Node::remove)});
    // The first frame lies between two ticks. More such would add up to a tick.
    api.pictures({bound("App::render", [](Run& run, App& app) {
        if (run.is_first_frame() && app.is_running()) {
            app.frame(5ms);
        } else {
            app.render();
        }
    })});
    api.pictures({PUCK_CALL(App::dump)});
}

}  // namespace puck::random
