// A held node stays under its pointer while the camera or a parent moves.

#include "support/game.hpp"

#include <puck/puck.hpp>

namespace puck::testing {
namespace {

struct DraggedCard : Sprite {
    DraggedCard() : Sprite{colors::red, Vec2{20, 20}} {}
    void on_pointer_move(const Pointer& pointer) override { set_world_position(world_position() + pointer.movement); }
};

struct Drags : ::testing::Test, TestGame {
    InputDriver& input = app.input();
};

TEST_F(Drags, KeepADraggedNodeUnderThePointer) {
    const auto tray = scene->add<Node>();
    tray->set_velocity({0, 30});
    scene->camera().set_velocity({90, 0});
    scene->camera().run(act::zoom_to(2, 1s));
    for (Node* parent : {static_cast<Node*>(scene.get()), tray.get(), &scene->hud()}) {
        const auto card = parent->add<DraggedCard>();
        card->set_world_position(scene->from_screen({50, 50}));
        input.pointer_down({50, 50});
        for (int tick = 0; tick < 10; ++tick) {
            if (tick == 5) input.pointer_move({70, 60});
            ticks(1);
            EXPECT_TRUE(is_near(scene->to_screen(card->world_position()), input.mouse_position(), 0.05f)) << tick;
        }
        input.pointer_up({70, 60});
        card->remove();
    }
}

TEST_F(Drags, KeepWhatIsDraggedByAHandleOrOnARailUnderThePointer) {
    struct Handle : Sprite {
        Handle() : Sprite{colors::red, Vec2{20, 20}} {}
        void on_pointer_move(const Pointer& pointer) override {
            moved->set_position(moved->position() + Vec2{pointer.movement.x, 0});
        }
        Ref<Node> moved;
    };
    for (const bool moves_parent : {true, false}) {
        const auto piece = scene->add<Node>();
        piece->set_position(scene->from_screen({50, 50}));
        const auto handle = piece->add<Handle>();
        handle->moved = moves_parent ? piece : Ref<Node>{handle};
        input.pointer_down({50, 50});
        for (const Vec2 place : {Vec2{50, 51}, Vec2{70, 51}, Vec2{70, 52}}) {
            input.pointer_move(place);
            scene->camera().run(act::move_by({30, 0}, 50ms));
            ticks(5);
            EXPECT_NEAR(scene->to_screen(handle->world_position()).x, place.x, 0.05);
        }
        input.pointer_up({70, 52});
        ticks(1);
        piece->remove();
    }
}

TEST_F(Drags, KeepUnderThePointerWhatSnapsToAGrid) {
    struct Piece : Sprite {
        Piece() : Sprite{colors::red, Vec2{20, 20}} { set_position(loose); }
        void on_pointer_move(const Pointer& pointer) override {
            loose += pointer.movement;
            set_position(Vec2{std::round(loose.x / 10), std::round(loose.y / 10)} * 10);
        }
        Vec2 loose{50, 50};
    };
    const auto piece = scene->add<Piece>();
    input.pointer_down({50, 50});
    input.pointer_move({51, 51});
    scene->camera().run(act::move_by({60, 30}, 50ms));
    ticks(5);
    input.pointer_move({60, 50});
    ticks(2);
    EXPECT_EQ(scene->to_screen(piece->position()), Vec2(60, 50));
}

TEST_F(Drags, KeepUnderThePointerWhatZoomsOrScrollsTheViewItself) {
    struct Mover : DraggedCard {
        void on_pointer_down(const Pointer&) override { scene().camera().set_zoom(1.5f); }
        void on_pointer_move(const Pointer& pointer) override {
            DraggedCard::on_pointer_move(pointer);
            Camera& camera = scene().camera();
            if (pointer.screen.x > 180) camera.set_position(camera.position() + Vec2{5, 0});
        }
    };
    const auto card = scene->add<Mover>();
    card->set_position({50, 50});
    input.pointer_down({50, 50});
    for (const Vec2 place : {Vec2{60, 50}, Vec2{190, 50}, Vec2{120, 40}}) {
        input.pointer_move(place);
        ticks(5);
    }
    EXPECT_TRUE(is_near(scene->to_screen(card->position()), {120, 40}, 0.05f));
}

TEST_F(Drags, ThatPanTheViewComeToRest) {
    struct Backdrop : Sprite {
        Backdrop() : Sprite{colors::blue, Vec2{900, 900}} {}
        void on_pointer_move(const Pointer& pointer) override {
            scene().camera().set_position(scene().camera().position() - pointer.movement);
        }
    };
    scene->add<Backdrop>();
    scene->camera().set_view_bounds(Rect{{-10, 0}, {900, 900}});
    input.pointer_down({50, 50});
    input.pointer_move({80, 20});
    ticks(5);
    EXPECT_EQ(scene->camera().position(), Vec2(90, 80));
}

TEST_F(Drags, ThatPanTheViewSmoothlyComeToRest) {
    struct Backdrop : Sprite {
        Backdrop() : Sprite{colors::blue, Vec2{900, 900}} {}
        void on_pointer_move(const Pointer& pointer) override { aim -= pointer.movement; }
        void on_update(Seconds) override {
            scene().camera().set_position(lerp(scene().camera().position(), aim, 0.5f));
        }
        Vec2 aim{100, 50};
    };
    scene->add<Backdrop>();
    input.pointer_down({50, 50});
    input.pointer_move({80, 20});
    ticks(40);
    EXPECT_TRUE(is_near(scene->camera().position(), {70, 80}, 0.01f));
}

}  // namespace
}  // namespace puck::testing
