#include "ui_game.hpp"

namespace puck::testing {
namespace {

/// Four slots in a row, with an item in the first. `clicks` notes each drop.
struct Inventory : UiGame {
    explicit Inventory(bool scrolls = false, int count = 4) {
        Node* holder = menu.get();
        if (scrolls) holder = (view = menu->add<ui::ScrollView>(Vec2{0, 150})).get();
        const auto grid = holder->add<ui::Grid>(4);
        for (int index = 0; index < count; ++index) {
            const auto slot = slots.emplace_back(grid->add<ui::ItemSlot>());
            slot->set_tag(index);
            slot->on_drop([this, slot](ui::ItemSlot& from) {
                clicks += std::to_string(from.tag()) + '>' + std::to_string(slot->tag());
                slot->set_icon(from.icon());
                from.set_icon({});
            });
        }
        slots[0]->set_icon(Texture{Image{16, 16, red}});
        menu->on_back([this] { clicks += "back"; });
        app.tick();
    }

    Vec2 at(int index) const { return slots[index]->world_position(); }

    static constexpr Pixel red{255, 0, 0, 255};
    Ref<ui::Menu> menu = scene->add<ui::Menu>();
    Ref<ui::ScrollView> view;
    std::vector<Ref<ui::ItemSlot>> slots;
};

TEST(UiItemSlot, IsDraggedByMouseAndFingerAndSeenOnTheWay) {
    for (const int pointer : {mouse_pointer, 1}) {
        Inventory game;
        game.down(game.at(0), pointer);
        game.move({30, 30}, pointer);
        EXPECT_TRUE(game.slots[0]->is_carried());
        EXPECT_EQ(pixel_at(game.app.screenshot(), {30, 30}), game.red);
        game.move(game.at(2), pointer);
        game.up(game.at(2), pointer);
        EXPECT_EQ(game.clicks, "0>2");
        EXPECT_EQ(game.scene->hud().child_count(), 0);
        EXPECT_EQ(game.slots[0]->size(), (Vec2{44, 44}));
    }
}

TEST(UiItemSlot, IsCarriedByPadAndByTaps) {
    Inventory game;
    game.tap(PadButton::south);
    game.tap(PadButton::east);
    EXPECT_FALSE(game.slots[0]->is_carried());
    game.tap(PadButton::south);
    game.tap(PadButton::right);
    game.tap(PadButton::south);
    EXPECT_EQ(game.clicks, "0>1");
    game.input.tap(game.at(1), 1);
    game.input.tap(game.at(3), 1);
    game.app.tick();
    EXPECT_EQ(game.clicks, "0>11>3");
}

TEST(UiItemSlot, WithAClickOfItsOwnItIsPickedUpByGrab) {
    Inventory game;
    game.slots[0]->on_click([&] { game.clicks += "use "; });
    game.tap(Key::enter);
    game.tap(Key::g);
    game.tap(Key::right);
    game.tap(Key::g);
    EXPECT_EQ(game.clicks, "use 0>1");
}

TEST(UiItemSlot, IsDroppedOnlyWhereItIsAccepted) {
    Inventory game;
    game.slots[1]->set_accepts([](const ui::ItemSlot&) { return false; });
    game.slots[2]->set_enabled(false);
    for (const Vec2 place : {game.at(1), game.at(2), Vec2{5, 5}}) {
        game.down(game.at(0));
        game.move(place);
        game.up(place);
        EXPECT_FALSE(game.slots[0]->is_carried());
    }
    EXPECT_EQ(game.clicks, "");
}

TEST(UiItemSlot, IsPutBackWhenItCannotBeUsed) {
    struct Cover : Scene {};
    const std::function<void(Inventory&)> mishaps[] = {
        [](Inventory& game) { game.slots[0]->remove(); },
        [](Inventory& game) { game.slots[0]->set_icon({}); },
        [](Inventory& game) { game.slots[0]->set_paused(true); },
        [](Inventory& game) { game.input.lose_focus(); },
        [](Inventory& game) { game.tap(Key::escape); },
        [](Inventory& game) {
            game.app.director().push<Cover>();
            game.app.tick();
            game.app.director().pop();
        },
    };
    for (const auto& mishap : mishaps) {
        Inventory game;
        game.down(game.at(0));
        game.move(game.at(1));
        mishap(game);
        game.app.advance(50ms);
        EXPECT_EQ(game.scene->hud().child_count(), 0);
        game.up(game.at(1));
        EXPECT_EQ(game.clicks, "");
    }
}

TEST(UiItemSlot, InAScrollViewAFingerRestsFirstAndTheEdgeScrolls) {
    Inventory game{/*scrolls=*/true, 40};
    const Vec2 start = game.at(0);
    game.down(start, 1);
    game.move(start + Vec2{0, 20}, 1);
    EXPECT_FALSE(game.slots[0]->is_carried());
    game.up(start + Vec2{0, 20}, 1);
    game.view->set_offset({});
    game.app.tick();

    const Vec2 edge{start.x, game.view->world_bounds().min.y + 15};
    game.down(start, 1);
    game.app.advance(300ms);
    game.move(edge, 1);
    game.app.advance(2s);
    game.up(edge, 1);
    EXPECT_EQ(game.clicks, "0>36");
}

TEST(UiItemSlot, IsCarriedFromOneTabToAnother) {
    const std::function<void(UiGame&, Vec2, Vec2, Vec2)> ways[] = {
        [](UiGame& game, Vec2 from, Vec2 title, Vec2 to) {
            game.down(from);
            game.move(title);
            game.app.advance(300ms);
            game.move(to);
            game.up(to);
        },
        [](UiGame& game, Vec2 from, Vec2 title, Vec2 to) {
            for (const Vec2 place : {from, title, to}) {
                game.down(place, 1);
                game.up(place, 1);
            }
        },
        [](UiGame& game, Vec2, Vec2, Vec2) {
            for (const PadButton button : {PadButton::south, PadButton::right_shoulder, PadButton::south}) {
                game.tap(button);
            }
        },
    };
    for (const auto& way : ways) {
        UiGame game;
        const auto menu = game.scene->add<ui::Menu>();
        const auto tabs = menu->add<ui::Tabs>();
        const auto from = tabs->add_page("Bag")->add<ui::ItemSlot>(Texture{Image{16, 16}});
        const auto to = tabs->add_page("Chest")->add<ui::ItemSlot>();
        to->on_drop([&](const ui::ItemSlot& source) { game.clicks += &source == from.get() ? "dropped" : "?"; });
        game.app.tick();
        from->focus();
        way(game, from->world_position(), tabs->world_bounds().max - Vec2{20, 20}, from->world_position());
        EXPECT_EQ(game.clicks, "dropped");

        tabs->set_index(0);
        from->focus();
        game.tap(PadButton::south);
        EXPECT_TRUE(from->is_carried());
        menu->set_hidden(true);
        game.app.tick();
        EXPECT_FALSE(from->is_carried());
    }
}

}  // namespace
}  // namespace puck::testing
