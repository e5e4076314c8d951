// Grids, tabs and lists.

#include "ui_game.hpp"

namespace puck::testing {
namespace {

struct LongList : UiGame {
    explicit LongList(int count) {
        list = menu->add<ui::List>(Vec2{0, 200}, count, 40.0f, [this](ui::Row& row, int index) {
            ++builds;
            button(row, std::to_string(index))->set_enabled(index < 20 || index >= 60);
        });
        app.tick();
    }

    bool shows_focus() const { return list->world_bounds().contains(ui::focused_widget(*scene)->world_position()); }

    Ref<ui::Menu> menu = scene->add<ui::Menu>();
    Ref<ui::List> list;
    int builds = 0;
};

struct ThreeTabs : UiGame {
    ThreeTabs() {
        button(*tabs->add_page("One"), "a");
        second = tabs->add_page("Two");
        button(*second, "b");
        button(*second, "a rather wide button of the second page");
        button(*tabs->add_page("Three"), "c");
        tabs->on_change([this](int index) { clicks += std::to_string(index); });
        app.tick();
    }

    Ref<ui::Menu> menu = scene->add<ui::Menu>();
    Ref<ui::Tabs> tabs = menu->add<ui::Tabs>();
    Ref<ui::Column> second;
};

TEST(UiGrid, SizesColumnsAndRowsByTheirLargest) {
    UiGame game;
    const auto grid = game.add_at<ui::Grid>({200, 200}, 2, ui::BoxOptions{.spacing = 10});
    const auto a = grid->add<Sprite>(colors::red, Vec2{20, 20});
    const auto b = grid->add<ui::Panel>(Vec2{50, 40});
    const auto c = grid->add<Sprite>(colors::red, Vec2{40, 10});
    game.app.tick();
    EXPECT_EQ(grid->size(), (Vec2{100, 60}));
    EXPECT_EQ(a->position(), (Vec2{-30, 10}));
    EXPECT_EQ(b->position(), (Vec2{25, 10}));
    EXPECT_EQ(c->position(), (Vec2{-30, -25}));

    a->set_hidden(true);
    game.app.tick();
    EXPECT_EQ(grid->size(), (Vec2{100, 40}));
    EXPECT_TRUE(throws([&] { grid->set_columns(0); }, "columns"));
}

TEST(UiGrid, SharesSpareWidthAndWrapsTextToFit) {
    UiGame game;
    const auto grid = game.add_at<ui::Grid>({200, 200}, 2, ui::BoxOptions{.spacing = 0});
    const auto left = game.button(*grid, "x");
    const auto text = grid->add<ui::Text>("Some words that need more than one line");
    const float one_line = text->size().y;
    grid->set_size({200, 0});
    game.app.tick();
    EXPECT_NEAR(left->size().x + text->size().x, 200, 0.01);
    EXPECT_GT(grid->size().y, 2 * one_line);

    text->set_text("x");
    game.app.tick();
    EXPECT_NEAR(left->size().x + text->size().x, 200, 0.01);
}

TEST(UiGrid, TheFocusMovesBothWays) {
    UiGame game;
    const auto grid = game.scene->add<ui::Menu>()->add<ui::Grid>(3);
    for (const char* text : {"a", "b", "c", "d", "e"}) {
        game.button(*grid, text);
    }
    game.app.tick();
    game.tap(Key::right);
    game.tap(PadButton::down);
    EXPECT_EQ(game.focused(), "e");
}

TEST(UiTabs, TurnByClickKeysAndShouldersAndKeepTheirSize) {
    ThreeTabs game;
    const Vec2 size = game.menu->size();
    game.tap(Key::right);
    EXPECT_FALSE(game.second->is_hidden());
    EXPECT_EQ(game.menu->size(), size);
    game.tap(Key::down);
    EXPECT_EQ(game.focused(), "b");
    game.tap(PadButton::right_shoulder);
    EXPECT_EQ(game.focused(), "c");
    game.tap(Key::e);
    const Rect bar = game.tabs->children().front()->world_bounds();
    game.input.tap(bar.max - Vec2{10, 10}, 1);
    game.app.tick();
    EXPECT_EQ(game.clicks, "1202");
    EXPECT_EQ(game.menu->size(), size);
    EXPECT_TRUE(game.scene->keys.empty());
}

TEST(UiTabs, ARemovedPageTakesItsTitle) {
    ThreeTabs game;
    game.tabs->set_index(2);
    game.second->remove();
    game.app.tick();
    EXPECT_EQ(game.tabs->index(), 1);
    EXPECT_TRUE(throws([&] { game.tabs->set_index(2); }, "no page 2 among 2"));
    EXPECT_EQ(game.clicks, "");
    game.tabs->remove();
    game.button(*game.menu, "z");
    game.tap(Key::e);
    EXPECT_EQ(game.scene->keys, std::vector{Key::e});
}

TEST(UiList, BuildsOnlyWhatShows) {
    LongList game{1'000'000};
    EXPECT_LE(game.builds, 6);
    game.list->scroll_to_row(999'999);
    game.app.advance(1500ms);
    EXPECT_LE(game.list->child_count(), 8);
    game.tap(game.list->world_position() - Vec2{0, 70});
    EXPECT_EQ(game.clicks, "999999");
    const int builds = game.builds;
    game.app.tick();
    EXPECT_EQ(game.builds, builds);
}

TEST(UiList, TheFocusReachesRowsThatAreNotBuilt) {
    LongList game{500};
    for (int press = 0; press < 20; ++press) {
        game.input.tap(Key::down);
    }
    game.app.advance(500ms);
    EXPECT_EQ(game.focused(), "60");
    EXPECT_TRUE(game.shows_focus());
    game.tap(Key::left_shift, Key::tab);
    EXPECT_EQ(game.focused(), "19");

    EXPECT_TRUE(game.list->focus_row(0));
    game.tap(PadButton::up);
    game.app.advance(1s);
    EXPECT_EQ(game.focused(), "499");
    EXPECT_TRUE(game.shows_focus());
}

TEST(UiList, RefreshKeepsTheFocusInPlaceAndACountCanShrink) {
    LongList game{500};
    game.list->focus_row(100);
    game.app.advance(1s);
    ui::focused_widget(*game.scene).as<ui::Button>()->on_click([&] { game.list->refresh(); });
    game.tap(Key::enter);
    EXPECT_EQ(game.focused(), "100");

    game.list->set_count(3);
    game.app.tick();
    EXPECT_EQ(game.list->child_count(), 3);
    EXPECT_EQ(game.list->offset(), Vec2{});
    EXPECT_NE(game.focused(), "none");
    EXPECT_TRUE(throws([&] { game.list->focus_row(3); }, "no row 3 among 3"));
}

TEST(UiList, RefreshKeepsTheFocusOnARowThatIsOutOfView) {
    LongList game{100};
    game.list->focus_row(90);
    game.list->refresh();
    game.app.tick();
    EXPECT_EQ(game.focused(), "90");
    game.list->set_count(80);
    game.app.tick();
    EXPECT_EQ(game.focused(), "79");

    game.list->set_offset({});
    game.list->refresh();
    game.app.advance(100ms);
    EXPECT_EQ(game.focused(), "79");
    EXPECT_EQ(game.list->offset(), Vec2{});
}

TEST(UiList, ScrollsByAFingerOnARowThatThenLeaves) {
    LongList game{500};
    const Vec2 start = game.list->world_position();
    game.down(start, 1);
    for (int step = 1; step <= 20; ++step) {
        game.move(start + Vec2{0, 30 * step}, 1);
    }
    EXPECT_GT(game.list->offset().y, 550);
    EXPECT_EQ(game.clicks, "");
}

TEST(UiList, APressOutlastsARefresh) {
    LongList game{10};
    const Vec2 place = game.list->children()[1]->world_position();
    game.down(place);
    game.list->set_count(11);
    game.up(place);
    EXPECT_EQ(game.clicks, "1");

    game.down(place);
    game.list->set_count(1);
    game.up(place);
    game.list->set_count(50);
    game.down(place, 1);
    game.list->refresh();
    for (int step = 1; step <= 10; ++step) {
        game.move(place + Vec2{0, 10 * step}, 1);
    }
    EXPECT_GT(game.list->offset().y, 50);
    EXPECT_EQ(game.clicks, "1");
}

TEST(UiList, ASliderThatRefreshesItsListIsStillDragged) {
    UiGame game;
    float value = 0;
    Ref<ui::List> list;
    list = game.add_at<ui::List>({200, 200}, Vec2{300, 200}, 1, 40.0f, [&](ui::Row& row, int) {
        row.add<ui::Slider>("", value, [&](float changed) {
            value = changed;
            list->refresh();
        });
    });
    game.app.tick();
    const Vec2 place = list->find<ui::Slider>()->world_position();
    game.down(place);
    game.move(place + Vec2{30, 0});
    game.move(place + Vec2{190, 0});
    EXPECT_EQ(value, 1);
}

TEST(RefreshedLists, LeaveALongPressForATooltipNoClick) {
    UiGame game;
    Ref<ui::Button> sell;
    const auto list = game.add_at<ui::List>({200, 200}, Vec2{300, 200}, 1, 44.0f, [&](ui::Row& row, int /*index*/) {
        sell = game.button(row, "Sell");
        sell->set_tooltip("Sells it");
    });
    game.app.tick();
    const Vec2 place = sell->world_position();
    game.down(place, 1);
    game.app.advance(Seconds{1});
    list->refresh();
    game.app.tick();
    game.up(place, 1);
    EXPECT_EQ(game.clicks, "");
}

}  // namespace
}  // namespace puck::testing
