#include <puck/assets/languages.hpp>

#include "platform/files.hpp"
#include "support/game.hpp"
#include "support/paths.hpp"
#include "support/scratch_folder.hpp"

#include <puck/scene/director.hpp>
#include <puck/scene/label.hpp>

namespace puck::testing {
namespace {

class Translating : public ::testing::Test {
protected:
    Translating() {
        folder.write("languages/pl.po", platform::read_file(in_source("tests/data/po/pl.po")));
        translate("zh_CN", "New game", "新游戏");
        translate("zh_TW", "New game", "新遊戲");
        translate("pt", "New game", "Novo jogo");
        translate("pt_BR", "Open", "Abrir");
        translate("en", "greeting", "Hello");
    }

    void translate(const std::string& code, const std::string& id, const std::string& text) const {
        folder.write("languages/" + code + ".po", "msgid \"" + id + "\"\nmsgstr \"" + text + "\"\n");
    }

    AppOptions speaking(std::string language) const {
        return {.size = {200, 100}, .assets = folder.path(), .headless = true, .language = std::move(language)};
    }

    ScratchFolder folder;
};

struct TranslatedTitle : Scene {
    TranslatedTitle() { languages().load(); }

    Ref<Label> label = add<Label>(tr("New game"));
};

TEST_F(Translating, StartsInTheLanguageNearestToTheSystems) {
    const std::pair<const char*, const char*> cases[] = {
        {"", "en"},      {"fr", "en"},       {"pl_PL.UTF-8", "pl"}, {"fr-FR,pl,en", "pl"},   {"en-GB,pl", "en"},
        {"zh", "zh_CN"}, {"zh-HK", "zh_TW"}, {"zh-Hant", "zh_TW"},  {"zh-Hans-HK", "zh_CN"}, {"PT-br", "pt_BR"},
        {"pt-PT", "pt"}};
    for (const auto& [system, chosen] : cases) {
        App app{speaking(system)};
        app.languages().load();
        EXPECT_EQ(app.languages().current(), chosen) << system;
        EXPECT_THAT(app.languages().available(), ::testing::ElementsAre("en", "pl", "pt", "pt_BR", "zh_CN", "zh_TW"));
    }
}

TEST_F(Translating, HasPluralsContextsArgumentsAndFallbacks) {
    App app{speaking("pl")};
    Languages& languages = app.languages();
    EXPECT_EQ(languages.text(tr("{n} coin", "{n} coins", 0)), "0 coins");
    languages.load();
    EXPECT_EQ(languages.text(tr("{n} coin", "{n} coins", 22)), "22 monety");
    EXPECT_EQ(languages.text(tr("{n} coin", "{n} coins", -1)), "-1 moneta");
    EXPECT_EQ(languages.text(tr("{n} coin", "{n} coins", 1), "zh"), "1 coin");
    EXPECT_EQ(languages.text(tr_in("door", "Open")), "Otwarte");
    EXPECT_EQ(languages.text(tr_in("shop", "Open")), "Open");
    EXPECT_EQ(languages.text("Open"), "Open");
    const Phrase gift = tr("{hero} gave {item}").with("hero", "{item}").with("item", tr("{n} coin", "{n} coins", 5));
    EXPECT_EQ(languages.text(gift), "5 monet od: {item}");
    EXPECT_EQ(languages.text(Phrase{"{a}/{b} {}"}.with("a", 1).with("a", 2)), "2/{b} {}");
    EXPECT_EQ(languages.text(tr("New game"), "pt_BR"), "Novo jogo");
    EXPECT_EQ(languages.text(tr("greeting")), "Hello");
    EXPECT_TRUE(throws([] { return tr("a").with("two words", 1); }, "Phrase::with"));
}

TEST_F(Translating, APhraseThatIsNestedWithoutEndIsRefused) {
    const auto nested = [](const char* pattern, int depth) {
        Phrase phrase = "x";
        for (int level = 0; level < depth; ++level) {
            phrase = tr(pattern).with("a", phrase);
        }
        return phrase;
    };
    App app{speaking("")};
    EXPECT_EQ(app.languages().text(nested("{a}x", 199)), std::string(200, 'x'));
    EXPECT_TRUE(throws([&] { return nested("{a}x", 100'000); }, "more than 1000 phrases"));
    EXPECT_TRUE(throws([&] { return nested("{a}{a}", 40); }, "more than 1000 phrases"));
}

TEST_F(Translating, LabelsFollowAtOnceAlsoInCoveredScenes) {
    App app{speaking("")};
    const Ref<TranslatedTitle> title = app.start<TranslatedTitle>();
    const Ref<Label> plain = title->add<Label>(tr("Open"));
    plain->set_text("New game");
    title->add<Label>(tr("Open"))->remove();
    app.director().push<Scene>();
    app.tick();
    title->label->set_visible_characters(8);
    const std::uint64_t before = app.state_hash();

    app.languages().set_current("zh");
    EXPECT_EQ(title->label->text(), "新游戏");
    EXPECT_NEAR(title->label->size().x, 96, 1e-3);
    EXPECT_EQ(plain->text(), "New game");
    EXPECT_NE(app.state_hash(), before);
    EXPECT_THAT(app.dump(), ::testing::HasSubstr(R"("language": "zh_CN")"));
    app.languages().set_current("pt");
    EXPECT_EQ(title->label->visible_characters(), 9);
}

TEST_F(Translating, AReplayHasItsRecordingsLanguage) {
    AppOptions recorded = speaking("pl,en");
    AppOptions played = speaking("zh");
    recorded.record = played.replay = folder.path("run.replay");
    for (const AppOptions& options : {recorded, played}) {
        App app{options};
        const Ref<TranslatedTitle> title = app.start<TranslatedTitle>();
        app.tick();
        EXPECT_EQ(app.languages().system(), "pl");
        EXPECT_EQ(title->label->text(), "Nowa gra");
    }
}

TEST_F(Translating, AnEditedFileShowsAndADamagedOneChangesNothing) {
    App app{speaking("pt")};
    const Ref<TranslatedTitle> title = app.start<TranslatedTitle>();
    translate("pt", "New game", "Jogar");
    EXPECT_EQ(app.reload_changed(), 1);
    EXPECT_EQ(title->label->text(), "Jogar");

    const LogCapture log;
    folder.write("languages/pt.po", "\nmsgid \"New");
    EXPECT_EQ(app.reload_changed(), 0);
    EXPECT_THAT(log.lines(), ::testing::ElementsAre(::testing::HasSubstr("pt.po: line 2")));
    EXPECT_TRUE(throws([&] { app.languages().load(); }, "pt.po: line 2"));
    EXPECT_TRUE(throws([&] { app.languages().load("words"); }, "there is no .po file"));
    EXPECT_EQ(app.languages().text(tr("New game")), "Jogar");
}

}  // namespace
}  // namespace puck::testing
