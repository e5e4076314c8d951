// What labels offer for dialogue: the typewriter, markup, pictures, motion and the limit on lines.

#include <puck/scene/label.hpp>

#include "support/game.hpp"
#include "support/golden.hpp"

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/assets/assets.hpp>

namespace puck::testing {
namespace {

using namespace puck::literals;

class Dialogue : public ::testing::Test, public TestGame {
protected:
    Dialogue() : TestGame{{.size = {320, 200}}} {
        app.assets().add_texture("coin", Texture{Image{12, 30, {255, 200, 0, 255}}});
    }

    Ref<Label> say(const Phrase& words, const LabelStyle& style = {.font_size = 20}, Vec2 place = {160, 100}) {
        const Ref<Label> label = scene->add<Label>(words, style);
        label->set_position(place);
        return label;
    }
};

TEST_F(Dialogue, ATypewriterShowsWholeCharactersWhereTheyWillStay) {
    const Ref<Label> label =
        say("cafe\u0301 extraordinary\nשלום 1", {.font_size = 20, .wrap_width = 150, .outline = {2, colors::red}});
    const std::vector<TextCharacter> characters = label->characters();
    ASSERT_EQ(label->character_count(), 24);
    ASSERT_EQ(characters.size(), 24U);
    EXPECT_EQ(characters[3].end - characters[3].begin, 3U);
    EXPECT_EQ(characters[5].line, 1);
    EXPECT_GT(characters[18].box.min.x, characters[19].box.min.x);

    const Vec2 size = label->size();
    for (const int count : {0, 4, 7, 20}) {
        label->set_visible_characters(count);
        const Image typed = app.screenshot();
        EXPECT_EQ(label->size(), size);
        label->set_visible_characters(99);
        label->set_spans({{.begin = characters[count].begin, .color = colors::clear}});
        EXPECT_TRUE(typed == app.screenshot()) << count;
        label->set_spans({});
    }
    EXPECT_TRUE(throws([&] { label->set_visible_characters(-1); }, "the count"));
}

TEST_F(Dialogue, TypeOutStartsEmptyAndShowsAllWhenStopped) {
    const Ref<Label> label = say("0123456789");
    const std::uint64_t whole = app.state_hash();
    label->set_visible_characters(3);
    EXPECT_NE(app.state_hash(), whole);
    label->set_text("9876543210");
    EXPECT_EQ(label->visible_characters(), 10);

    RunningAction typing = label->run(act::type_out(1s));
    EXPECT_EQ(label->visible_characters(), 0);
    ticks(30);
    EXPECT_EQ(label->visible_characters(), 5);
    label->set_paused(true);
    ticks(30);
    EXPECT_EQ(label->visible_characters(), 5);
    typing.stop();
    EXPECT_EQ(label->visible_characters(), 10);
}

TEST_F(Dialogue, TypingLeavesANewTextAndANewerTypingAlone) {
    const Ref<Label> label = say("A long first line of text");
    const RunningAction first = label->run(act::type_out(2s));
    ticks(30);
    label->set_text("Game over");
    ticks(1);
    EXPECT_EQ(label->visible_characters(), 9);
    label->run(act::type_out(2s));
    first.stop();
    EXPECT_EQ(label->visible_characters(), 0);
    ticks(30);
    label->run(act::type_out(200ms));
    ticks(20);
    EXPECT_EQ(label->visible_characters(), 9);
}

TEST_F(Dialogue, TypingAfterInstantPartsStartsEmptyAndTypesTheTextThatTheySet) {
    const Ref<Label> label = say("old");
    const Action typing =
        act::sequence(act::show(), act::call([&] { label->set_text("0123456789"); }), act::type_out(1s));
    const RunningAction stopped = label->run(typing);
    EXPECT_EQ(label->visible_characters(), 0);
    stopped.stop();
    EXPECT_EQ(label->visible_characters(), 3);
    label->run(act::sequence(act::wait_until([] { return false; }), act::type_out(1s)));
    EXPECT_EQ(label->visible_characters(), 3);
    label->run(typing);
    ticks(30);
    EXPECT_EQ(label->visible_characters(), 5);
}

TEST_F(Dialogue, MarkupIsOptInAndArgumentsStayText) {
    EXPECT_EQ(say("[b]a[/b] [[")->text(), "[b]a[/b] [[");
    EXPECT_EQ(say(markup("[b]a[/b] [[b] [bold] [/i] [color=red] [size=0] [wave"))->text(),
              "a [b] [bold] [/i] [color=red] [size=0] [wave");
    EXPECT_EQ(say(markup("[i]{a}[/i] [{b}] [img={b}]").with("a", "[/i][img=x]").with("b", "b"))->text(),
              "[/i][img=x] [b] [img=b]");
    EXPECT_EQ(say(Phrase{"[b]{key}"}.with("key", markup("[img=coin]")))->text(), "[b]\uFFFC");
    const Ref<Label> label = say("kept");
    EXPECT_TRUE(throws([&] { label->set_text(markup("[img=nothing]")); }, "nothing"));
    EXPECT_EQ(label->text(), "kept");
}

TEST_F(Dialogue, TagsLookLikeSpansInTheLabelsFont) {
    const Font serif = Font::from_family("serif");
    const Ref<Label> label = say(markup("a[color=#f00]b[b]c[/color][i]d[/i][/b][size=30]{e}").with("e", "e"));
    label->set_font(serif);
    const Image tagged = app.screenshot();
    label->set_text("abcde");
    label->set_spans({{.begin = 1, .end = 3, .color = Color::from_hex(0xFF0000)},
                      {.begin = 2, .end = 3, .font = serif.with_style({FontWeight::bold})},
                      {.begin = 3, .end = 4, .font = serif.with_style({FontWeight::bold, true})},
                      {.begin = 4, .font_size = 30}});
    EXPECT_TRUE(tagged == app.screenshot());
}

TEST_F(Dialogue, APictureIsOneCharacterAndMakesRoomForItself) {
    const Ref<Label> label = say(markup("a[img=coin]b"));
    const Rect place = label->characters().at(1).box.moved(label->position());
    EXPECT_NEAR(place.width(), 12, 1e-3);
    EXPECT_NEAR(label->size().y, 30, 1e-3);
    EXPECT_EQ(pixel_at(app.screenshot(), place.center()), (Pixel{255, 200, 0, 255}));
    label->set_visible_characters(1);
    EXPECT_NE(pixel_at(app.screenshot(), place.center()), (Pixel{255, 200, 0, 255}));
    label->set_text(markup("[size=60][img=coin]"));
    EXPECT_NEAR(label->size().x, 24, 1e-3);
}

TEST_F(Dialogue, WavesAndShakesKeepTheLabelsOwnTime) {
    for (const char* words : {"[wave]moving[/wave]", "[shake=3]moving[/shake]"}) {
        const Ref<Label> label = say(markup(words));
        const Image first = app.screenshot();
        label->set_paused(true);
        ticks(10);
        EXPECT_TRUE(app.screenshot() == first);
        label->set_paused(false);
        ticks(10);
        const Image later = app.screenshot();
        EXPECT_FALSE(later == first);
        label->remove();

        const Ref<Label> fast = say(markup(words));
        fast->set_speed(2);
        ticks(5);
        EXPECT_TRUE(app.screenshot() == later);
        fast->remove();
    }
}

TEST_F(Dialogue, ALimitOnLinesEndsInAnEllipsisThatFits) {
    const Ref<Label> label = say("one two three four five six", {.font_size = 20, .wrap_width = 100, .max_lines = 2});
    EXPECT_TRUE(label->is_truncated());
    EXPECT_EQ(label->line_count(), 2);
    for (const float width : {25.0f, 60.0f, 82.0f, 100.0f}) {
        label->set_wrap_width(width);
        EXPECT_LE(label->size().x, width) << width;
    }
    label->set_text("one \ntwo");
    EXPECT_FALSE(label->is_truncated());
    label->set_max_lines(1);
    const Image cut = app.screenshot();
    label->set_text("one…");
    EXPECT_TRUE(cut == app.screenshot());
}

TEST_F(Dialogue, AllTogether) {
    const LabelStyle style{.font_size = 16, .wrap_width = 280, .outline = {1, colors::blue}, .max_lines = 2};
    say(markup("Take [img=coin] [color=#fc0][b]ten coins[/b][/color], and [wave=4]sail far away[/wave] from the "
               "[shake=2]dreadful[/shake] forest, where nobody has ever been seen again"),
        style, {160, 160});
    say("שורה ארוכה מאוד של טקסט בעברית שלא נכנסת", {.font_size = 16, .wrap_width = 200, .max_lines = 1}, {160, 105});
    say("שלום עולם", style, {160, 75})->set_visible_characters(6);
    say("提着灯笼，走进森林。 Take the lantern into the woods.",
        {.font = Font::from_family("Unifont"), .font_size = 16, .wrap_width = 280, .max_lines = 1}, {160, 30});
    EXPECT_TRUE(matches_golden(app.screenshot(), "label_dialogue"));
}

TEST(TypedText, TheLettersOfALigatureAreTypedOneByOne) {
    TestGame game;
    const auto label = game.scene->add<Label>("f", LabelStyle{.align = TextAlign::left});
    label->set_position({20, 50});
    const Image first_letter = game.app.screenshot();
    label->set_text("fire");
    label->set_visible_characters(1);
    EXPECT_TRUE(game.app.screenshot() == first_letter);
}

}  // namespace
}  // namespace puck::testing
