#include "ui_game.hpp"

namespace puck::testing {
namespace {

struct FieldGame : UiGame {
    FieldGame() {
        field->on_change([this](const std::string&) { ++changes; });
        tap(Vec2{200, 200});
    }

    Ref<ui::TextField> field = add_at<ui::TextField>({200, 200}, "Name");
    int changes = 0;
};

}  // namespace

TEST(TextField, TakesTheRepeatsOnlyOfAKeyThatWentDownInIt) {
    UiGame game;
    const auto first = game.add_at<ui::TextField>({200, 300}, "Name");
    const auto second = game.add_at<ui::TextField>({200, 200}, "Town");
    const auto hold = [&](Key key, const std::string& text) {
        for (int repeat = 0; repeat < 2; ++repeat) {
            game.input.press(key);
            game.type(text);
        }
    };
    game.input.press(Key::t);
    game.tap(Vec2{200, 300});
    hold(Key::t, "t");
    EXPECT_EQ(first->text(), "");
    hold(Key::a, "a");
    game.tap(Vec2{200, 200});
    hold(Key::a, "a");
    EXPECT_EQ(first->text(), "aa");
    EXPECT_EQ(second->text(), "");
    game.input.release(Key::a);
    hold(Key::a, "a");
    EXPECT_EQ(second->text(), "aa");
    EXPECT_EQ(game.scene->keys, std::vector{Key::t});
}

TEST(TextField, IsNotErasedByABackspaceThatIsHeldFromAnother) {
    UiGame game;
    const auto menu = game.scene->add<ui::Menu>();
    const auto first = menu->add<ui::TextField>();
    const auto second = menu->add<ui::TextField>();
    first->set_text("abc");
    second->set_text("xyz");
    for (const auto& field : {first, first, second}) {
        game.app.tick();
        field->focus();
        game.input.press(Key::backspace);
        game.app.tick();
    }
    EXPECT_EQ(first->text(), "a");
    EXPECT_EQ(second->text(), "xyz");
}

TEST(TextField, EditsWholeGraphemes) {
    FieldGame game;
    game.type("ae\u0301🇯🇵👩‍👩‍👧z");
    game.tap(Key::left);
    game.tap(Key::backspace);
    game.tap(Key::left);
    game.tap(Key::del);
    EXPECT_EQ(game.field->text(), "ae\u0301z");
    game.tap(Key::backspace);
    EXPECT_EQ(game.field->text(), "az");
    EXPECT_EQ(game.changes, 4);
    EXPECT_TRUE(game.scene->keys.empty());
}

TEST(TextField, KeepsTextAsOnePlainLine) {
    FieldGame game;
    game.type("<b>{0}%s</b>\r\n\x07x");
    EXPECT_EQ(game.field->text(), "<b>{0}%s</b> x");
    game.field->set_text("a\xFF");
    EXPECT_EQ(game.field->text(), "a\uFFFD");
    EXPECT_EQ(game.changes, 1);
}

TEST(TextField, CutsWhatDoesNotFit) {
    FieldGame game;
    game.field->set_max_length(4);
    game.type("ad");
    game.tap(Key::left);
    game.type("🇯🇵cXYZ");
    game.type("X");
    game.type("\u0301");
    EXPECT_EQ(game.field->text(), "a🇯🇵c\u0301d");
    EXPECT_EQ(game.changes, 3);
    game.field->set_max_length(2);
    EXPECT_EQ(game.field->text(), "a🇯🇵");
    game.field->set_selection({4, 99});
    EXPECT_EQ(game.field->selection(), (ui::TextSelection{1, 9}));
}

TEST(TextField, SelectsByKeys) {
    FieldGame game;
    game.type("one two three");
    game.tap(Key::left_ctrl, Key::backspace);
    game.tap(Key::left_ctrl, Key::left);
    game.tap(Key::left_shift, Key::home);
    EXPECT_EQ(game.field->selection(), (ui::TextSelection{4, 0}));
    game.type("1");
    EXPECT_EQ(game.field->text(), "1two ");
    game.tap(Key::left_ctrl, Key::a);
    game.tap(Key::left_ctrl, Key::x);
    EXPECT_EQ(game.field->text(), "");
}

TEST(TextField, SelectsByPointer) {
    FieldGame game;
    game.type("one two");
    game.app.advance(1s);
    game.down({300, 200});
    game.move({0, 200});
    game.up({0, 200});
    EXPECT_EQ(game.field->selection(), (ui::TextSelection{7, 0}));
    game.app.advance(1s);
    game.tap(Vec2{104, 200});
    game.tap(Vec2{104, 200});
    EXPECT_EQ(game.field->selection(), (ui::TextSelection{0, 3}));
}

TEST(TextField, ACompositionIsNotTextUntilConfirmed) {
    FieldGame game;
    game.field->on_submit([&](const std::string& text) { game.clicks += text; });
    game.type("a");
    game.input.compose("にほ");
    game.tap(Key::backspace);
    game.tap(Key::enter);
    EXPECT_EQ(game.field->text(), "a");
    EXPECT_EQ(game.field->composition(), "にほ");
    game.type("日本");
    game.tap(Key::space);
    game.tap(Key::enter);
    EXPECT_EQ(game.field->composition(), "");
    EXPECT_EQ(game.clicks, "a日本");
}

TEST(TextField, AsksForTextOnlyWhileItIsEdited) {
    FieldGame game;
    EXPECT_TRUE(game.input.is_text_input_active());
    game.app.director().push<Scene>();
    game.app.tick();
    EXPECT_FALSE(game.input.is_text_input_active());
    game.app.director().pop();
    game.app.tick();
    EXPECT_TRUE(game.input.is_text_input_active());
    game.tap(Vec2{10, 10});
    EXPECT_FALSE(game.input.is_text_input_active());
    game.tap(Vec2{200, 200});
    game.tap(Key::escape);
    EXPECT_FALSE(game.input.is_text_input_active());
    game.tap(Vec2{200, 200});
    game.field->remove();
    game.app.tick();
    EXPECT_FALSE(game.input.is_text_input_active());
}

}  // namespace puck::testing
