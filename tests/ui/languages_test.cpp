#include <puck/assets/languages.hpp>

#include "support/scratch_folder.hpp"
#include "ui_game.hpp"

namespace puck::testing {
namespace {

class UiLanguages : public ::testing::Test {
protected:
    UiLanguages() {
        folder.write("languages/de.po", "msgid \"Go\"\nmsgstr \"Weitergehen, und zwar recht geschwind\"\n\n"
                                        "msgctxt \"key\"\nmsgid \"Space\"\nmsgstr \"Leertaste\"\n");
        game.app.languages().load();
        game.input.bind("jump", {Key::space});
    }

    void switch_to(const char* code) {
        game.app.languages().set_current(code);
        game.app.tick();
    }

    ScratchFolder folder;
    UiGame game{{.size = {400, 400}, .assets = folder.path()}};
};

TEST_F(UiLanguages, ASwitchPassesOverAWidgetWhoseConstructorHasThrown) {
    EXPECT_THROW(game.scene->add<ui::Choice>(tr("Play"), ui::Choice::Options{}), Error);
    switch_to("de");
    EXPECT_FALSE(game.scene->find<ui::Choice>());
}

TEST_F(UiLanguages, EveryWidgetFollowsASwitch) {
    const Phrase go = tr("Go");
    Scene& scene = *game.scene;
    const auto tabs = scene.add<ui::Tabs>();
    tabs->add_page(go);
    const auto grid = scene.add<ui::Grid>(1);
    grid->add<ui::Button>(go);
    const auto tipped = game.add_at<ui::Button>({200, 200});
    tipped->set_tooltip(go);
    tipped->focus();
    game.app.advance(600ms);
    const std::vector<Ref<ui::Widget>> growing{tabs,
                                               grid,
                                               scene.hud().find<ui::Widget>(),
                                               scene.add<ui::Text>(go),
                                               scene.add<ui::Toggle>(go),
                                               scene.add<ui::Slider>(go),
                                               scene.add<ui::Choice>("", ui::Choice::Options{"a", go}),
                                               scene.add<ui::RebindButton>(go, "jump"),
                                               scene.add<ui::Menu>(go)};
    const auto field = scene.add<ui::TextField>(go);
    const auto slot = scene.add<ui::ItemSlot>(Texture{}, go);
    std::vector<float> widths;
    widths.reserve(growing.size());
    for (const Ref<ui::Widget>& widget : growing) {
        widths.push_back(widget->size().x);
    }

    game.app.languages().set_current("de");
    for (std::size_t index = 0; index < growing.size(); ++index) {
        EXPECT_GT(growing[index]->size().x, widths[index]) << "widget " << index;
    }
    EXPECT_THAT(field->placeholder(), ::testing::StartsWith("Weiter"));
    EXPECT_THAT(slot->text(), ::testing::StartsWith("Weiter"));
    EXPECT_THAT(game.app.dump(), ::testing::HasSubstr("Leertaste"));
}

TEST_F(UiLanguages, ACoveredSceneIsLaidOutAgainAsForANewTheme) {
    struct Cover : Scene {};
    const auto row = game.scene->add<ui::Row>();
    ui::anchor(*row, ui::Anchor::left);
    const auto first = row->add<ui::Button>(tr("Go"));
    const auto second = row->add<ui::Button>("Stay");
    game.app.director().push<Cover>();
    game.app.tick();

    switch_to("de");
    EXPECT_GT(first->size().x, 200);
    EXPECT_NEAR(first->world_bounds().min.x, 0, 0.01);
    EXPECT_NEAR(second->world_bounds().min.x, first->size().x + 12, 0.01);
    ui::set_theme(*game.scene, {.spacing = 30});
    game.app.tick();
    EXPECT_NEAR(second->world_bounds().min.x, first->size().x + 30, 0.01);
}

}  // namespace
}  // namespace puck::testing
