#pragma once

// One scene with every joint, field, ease and widget, all of which keep moving. A recording of its bot must replay on
// every platform.

#include <puck/puck.hpp>

#include <map>
#include <string>

namespace everything {

using namespace puck;

/// The parts of the world. The widgets are to the right of them.
constexpr Rect joint_yard{{0, 0}, {700, 250}};
constexpr Rect field_yard{{0, 260}, {700, 400}};
constexpr Rect ease_yard{{0, 410}, {700, 640}};

class Everything : public Scene {
public:
    Everything();

    void on_update(Seconds dt) override;
    /// A pointer drags a body by a drag joint.
    void on_pointer_down(const Pointer& pointer) override;
    void on_pointer_move(const Pointer& pointer) override;
    void on_pointer_up(const Pointer& pointer) override;

    /// Counts a use of something. The counts are shown, and so hashed.
    void note(const std::string& what);
    const std::map<std::string, int>& uses() const { return uses_; }

private:
    void add_joints();
    void add_fields();
    void add_eases();
    void add_widgets();
    void add_tabs(ui::Menu& menu);

    /// A white box with a body.
    Ref<Sprite> add_block(Vec2 position, Vec2 size, const BodyOptions& body = {});
    void add_weld(Node& post);

    std::map<std::string, int> uses_;
    Ref<Label> tally_ = hud().add<Label>("", LabelStyle{.font_size = 10});
    Ref<Node> puppet_;
    DragJoint grip_;
};

/// Works each widget in turn, and throws the bodies about.
class Bot {
public:
    void operator()(App& app);

private:
    static void work_tabs(App& app, int tick);

    Rng rng_{1};
    Vec2 hand_;
    Vec2 stroke_;
};

AppOptions options();

}  // namespace everything
