#include "counting.hpp"
#include "support/game.hpp"

#include <puck/ui/controls.hpp>
#include <puck/ui/layout.hpp>
#include <puck/ui/text_field.hpp>

namespace puck::testing {

TEST(UiMemory, ASteadyTickOfAMenuAllocatesNothing) {
    TestGame game{{.size = {400, 400}}};
    const auto menu = game.scene->add<ui::Menu>("Title");
    menu->add<ui::TextField>()->set_text("A line that is far too long to fit the field");
    const auto list = menu->add<ui::ScrollView>(Vec2{0, 200});
    for (int index = 0; index < 30; ++index) {
        const auto row = list->add<ui::Row>();
        row->add<ui::Toggle>("On");
        row->add<Sprite>(colors::red, Vec2{10, 10});
    }
    game.app.input().pointer_move({200, 150});
    game.ticks(5);
    game.app.input().scroll({0, -9});

    const std::int64_t before = allocations_made();
    game.ticks(120);
    EXPECT_EQ(allocations_made() - before, 0);
    EXPECT_GT(list->offset().y, 0);
}

}  // namespace puck::testing
