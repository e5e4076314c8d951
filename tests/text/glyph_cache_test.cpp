#include "text/glyph_cache.hpp"

#include "support/expect.hpp"
#include "text/layout.hpp"

namespace puck::testing {

TEST(GlyphCache, StaysInItsBudgetAndKeepsWhatIsInUse) {
    constexpr std::size_t budget = 60'000;
    text::GlyphCache cache{budget};
    const text::PlacedGlyph letter = text::lay_out("M", {}).glyphs[0];
    const auto texture_at = [&](float size) {
        return cache.get(*letter.face, {.id = letter.id, .size = size}).texture;
    };
    const Texture used = texture_at(10);
    const Texture unused = texture_at(11);
    for (int size = 12; size < 80; ++size) {
        texture_at(static_cast<float>(size));
        EXPECT_EQ(texture_at(10), used);
        EXPECT_LE(cache.bytes(), budget);
    }
    EXPECT_NE(texture_at(11), unused);
}

TEST(GlyphCache, AnOutlineIsSolidAndLargerByItsWidth) {
    text::GlyphCache cache;
    const text::PlacedGlyph bar = text::lay_out("I", {}).glyphs[0];
    const Rect plain = cache.get(*bar.face, {.id = bar.id, .size = 200}).area;
    const text::CachedGlyph outlined = cache.get(*bar.face, {.id = bar.id, .size = 200, .outline = 3});
    EXPECT_EQ(outlined.area, plain.expanded(3));
    const Image image = outlined.texture.image();
    for (int x = 2; x < image.width() - 2; ++x) {
        EXPECT_EQ(image.pixel(x, image.height() / 2).a, 255) << x;
    }
}

TEST(GlyphCache, EmojiKeepTheirColoursAtTheSizeAskedFor) {
    text::GlyphCache cache;
    const text::PlacedGlyph heart = text::lay_out("💚", {}).glyphs[0];
    const text::CachedGlyph glyph = cache.get(*heart.face, {.id = heart.id, .size = 20});
    ASSERT_TRUE(glyph.has_color);
    EXPECT_NEAR(glyph.area.width(), 28, 4);
    const Image image = glyph.texture.image();
    EXPECT_LT(image.width(), 50);
    const Pixel middle = image.pixel(image.width() / 2, image.height() / 2);
    EXPECT_GT(middle.g, middle.b + 50);
}

}  // namespace puck::testing
