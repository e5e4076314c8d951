#include "lantern/adventure.hpp"
#include "lantern/bag.hpp"
#include "lantern/lantern.hpp"
#include "lantern/look.hpp"
#include "lantern/screens.hpp"

namespace lantern {
namespace {

constexpr Vec2 page_size{320, 164};

void add_map(Node& page, const Adventure& game) {
    const auto map = page.add<ui::Panel>(Vec2{296, 168});
    const auto chart = map->add<Sprite>("chart");
    chart->set_scale(2);
    const Rect valley = game.valley().area();
    const auto add_mark = [&](const std::string& picture, Vec2 place) {
        const auto mark = map->add<Sprite>("ui/" + picture);
        mark->set_position((place - valley.center()) * chart->bounds().width() / valley.width());
        return mark;
    };
    for (const WorldLevel& level : game.valley().world().levels()) {
        add_text(*map, name_of_region(level.name))
            ->set_position((level.area.center() - valley.center()) / 8 + Vec2{0, 26});
    }
    add_mark("goal", game.goal())->run(act::forever(act::blink(1, 700ms)));
    for (const Ref<Hero>& hero : game.party()) {
        add_mark(hero->name(), hero->position());
    }
}

void add_journal(Node& page, const Adventure& game) {
    std::vector<Line> lines;
    for (const std::string& conversation : game.progress.journal) {
        for (const Line& line : game.story().script().lines(conversation)) {
            lines.push_back(line);
        }
    }
    const auto count = static_cast<int>(lines.size());
    const auto list = page.add<ui::List>(page_size, count, 28.0f, [lines](ui::Row& row, int index) {
        const Line& line = lines[static_cast<std::size_t>(index)];
        row.set_options({.justify = ui::Align::start});
        row.add<Sprite>("portraits/" + line.speaker)->set_scale(0.5f);
        const auto text = add_text(row, line.text, cream, TextAlign::left);
        text->set_wrap_width(page_size.x - 50);
        text->set_max_lines(2);
    });
    if (count > 0) list->scroll_to_row(count - 1);
}

}  // namespace

PauseScreen::PauseScreen(Adventure& game) {
    const auto menu = add_overlay_menu(*this);
    const auto tabs = menu->add<ui::Tabs>();
    tabs->add_page(tr("Bag"))->add<Bag>(game);
    add_map(*tabs->add_page(tr("Map"), {.align = ui::Align::center}), game);
    add_journal(*tabs->add_page(tr("Journal")), game);

    const auto buttons = menu->add<ui::Row>();
    const auto resume = [this] { director().pop(); };
    buttons->add<ui::Button>(tr("Resume"), resume)->set_primary(true);
    const auto save = buttons->add<ui::Button>(tr("Save"));
    save->on_click([&game, save] {
        game.save();
        save->set_text(tr("Saved"));
    });
    buttons->add<ui::Button>(tr("Settings"), [this] { director().push<SettingsScreen>(); });
    buttons->add<ui::Button>(tr("Save and leave"), [this, &game] {
        game.save();
        director().restart_with<Title>(transition::fade(700ms, ink));
    });
    menu->on_back(resume);
}

void PauseScreen::on_update(Seconds) {
    if (was_pressed_by_anyone(input(), "menu")) director().pop();
}

}  // namespace lantern
