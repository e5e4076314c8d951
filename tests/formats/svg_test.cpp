#include "formats/file_kind.hpp"
#include "formats/image_codec.hpp"
#include "ink.hpp"
#include "support/golden.hpp"
#include "support/scratch_folder.hpp"

namespace puck::testing {

class SvgFiles : public ::testing::Test {
protected:
    void SetUp() override {
        if (!formats::has_image_plugin()) GTEST_SKIP() << "this build has no image plugin";
    }

    Image decoded_svg(const std::string& attributes, const std::string& body, float scale = 1) const {
        return formats::rasterize_svg("<svg " + attributes + ">" + body + "</svg>", folder.path("art/a.svg"), scale);
    }

    /// The pixels of a picture that is one high.
    std::vector<Pixel> row(int width, const std::string& body) const {
        const Image image = decoded_svg("height='1' width='" + std::to_string(width) + "'", body);
        return {image.pixels().begin(), image.pixels().end()};
    }

    ScratchFolder folder;
};

TEST_F(SvgFiles, SizeComesFromUnitsOrTheViewBox) {
    const auto size = [&](const std::string& attributes, float scale = 1) {
        const Image image = decoded_svg(attributes, "", scale);
        return Vec2{image.width(), image.height()};
    };
    EXPECT_EQ(size("width='1in' height='30pt'"), Vec2(96, 40));
    EXPECT_EQ(size("width='100%' height='100%' viewBox='5,5, 20,10'"), Vec2(20, 10));
    EXPECT_EQ(size("width='40px' viewBox='0 0 20 10'"), Vec2(40, 20));
    EXPECT_EQ(size("width='33' height='7'", 1.75f), Vec2(58, 12));
}

TEST_F(SvgFiles, EdgesAreCleanAtAnyScale) {
    for (const float scale : {0.5f, 1.0f, 1.25f, 1.937f, 3.0f}) {
        const Image full = decoded_svg("width='33' height='7'", "<rect width='33' height='7' fill='red'/>", scale);
        EXPECT_EQ(full, Image(full.width(), full.height(), ink::red)) << scale;
    }
    const Image disc = decoded_svg("viewBox='0 0 8 8'", "<circle cx='4' cy='4' r='3' fill='#fff'/>", 8);
    double area = 0;
    for (const Pixel pixel : disc.pixels()) {
        area += pixel.a / 255.0;
        ASSERT_TRUE(pixel.a == 0 || pixel.r == 255) << "a dark fringe";
    }
    EXPECT_NEAR(area, 3.14159 * 24 * 24, 15);
}

TEST_F(SvgFiles, AViewBoxOfAnotherShapeIsCentered) {
    const Image image =
        decoded_svg("width='30' height='10' viewBox='0 0 1 1'", "<rect width='1' height='1' fill='red'/>");
    EXPECT_EQ(image, Image(10, 10, ink::red).cropped({-10, 0, 30, 10}));
}

TEST_F(SvgFiles, OneThatDeclaresEntitiesIsStillAnImage) {
    const std::string path = folder.write("a.svg", "<!DOCTYPE svg [<!ENTITY ns 'x'>]><svg width='2' height='2'/>");
    EXPECT_EQ(formats::detect_file_kind(path), formats::FileKind::image);
    EXPECT_EQ(Image::from_file(path).width(), 2);
}

TEST_F(SvgFiles, ProloguesAndUtf16AreRead) {
    const std::string text = "<?xml version='1.0'?>\r\n<!-- a <b> -->\r\n<!DOCTYPE svg>"
                             "<svg width='2' height='2'><rect width='2' height='2' fill='blue'/></svg>";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    EXPECT_EQ(formats::decode_image("\xEF\xBB\xBF" + text, "a"), Image(2, 2, ink::blue));
    EXPECT_EQ(formats::decode_image(wide, "a"), Image(2, 2, ink::blue));
}

TEST_F(SvgFiles, AGroupFadesAsOnePicture) {
    const auto pixels = row(2, "<g opacity='.5'><rect width='2' height='1' fill='red'/>"
                               "<rect x='1' width='1' height='1' fill='blue'/></g>");
    EXPECT_TRUE(is_near_pixel(pixels[0], {255, 0, 0, 128}, 1));
    EXPECT_TRUE(is_near_pixel(pixels[1], {0, 0, 255, 128}, 1));
}

TEST_F(SvgFiles, InnerViewBoxesClipsAndStylesApply) {
    EXPECT_EQ(row(4, "<style>g > .a { fill: lime }</style>"
                     "<svg width='1' height='1' viewBox='0 0 .1 .1'><rect width='.1' height='.1' fill='red'/></svg>"
                     "<symbol id='s' viewBox='5 5 9 9'><rect x='5' y='5' width='9' height='9'/></symbol>"
                     "<use href='#s' x='1' width='1' height='1' fill='blue'/>"
                     "<clipPath id='c'><rect x='3' width='1' height='1'/></clipPath>"
                     "<g clip-path='url(#c)'><rect class='a' width='4' height='1'/></g>"),
              (std::vector{ink::red, ink::blue, ink::none, ink::green}));
}

TEST_F(SvgFiles, ARadialGradientTakesTheShapeOfItsBox) {
    const Image image =
        decoded_svg("width='200' height='50'", "<radialGradient id='g'><stop stop-color='#fff'/><stop offset='1'/>"
                                               "</radialGradient><rect width='200' height='50' fill='url(#g)'/>");
    EXPECT_NEAR(image.pixel(50, 25).r, 128, 6);
    EXPECT_NEAR(image.pixel(100, 12).r, 128, 6);
}

TEST_F(SvgFiles, ImagesComeOnlyFromItsOwnBytesAndFolder) {
    const std::string blue = formats::encode_png(Image{1, 1, ink::blue});
    folder.write("art/parts/inside.png", blue);
    const std::string outside = folder.write("outside.png", blue);
    const auto drawn = [&](const std::string& address) {
        return row(1, "<image width='1' height='1' href='" + address + "'/>").front();
    };
    EXPECT_EQ(drawn("data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/"
                    "pLvAAAAAElFTkSuQmCC"),
              ink::red);
    EXPECT_EQ(drawn("parts/inside.png"), ink::blue);
    EXPECT_EQ(drawn("../outside.png"), ink::none);
    EXPECT_EQ(drawn(".?../../outside.png"), ink::none);
    EXPECT_EQ(drawn("file://" + outside), ink::none);
}

TEST_F(SvgFiles, FaultsAreNamedAndSpoilNoLaterPicture) {
    const auto refuses = [&](const std::string& attributes, const std::string& body, const std::string& cause) {
        EXPECT_TRUE(throws([&] { decoded_svg(attributes, body); }, cause));
        EXPECT_EQ(row(1, "<rect width='1' height='1' fill='red'/>").front(), ink::red) << cause;
    };
    refuses("", "\n<g>\n", "a.svg: line 3: the SVG cannot be read: ");
    refuses("width='1e9' height='9'", "", "the limits are");
    refuses("width='99' height='99'", "<path d='M0 0L90000000 90' stroke='red' stroke-dasharray='0.01'/>",
            "too much memory");
}

TEST_F(SvgFiles, OneThatWouldNeverBeDoneIsRefused) {
    const std::string endless = "<filter id='f'><feTurbulence numOctaves='999999999' baseFrequency='.1'/></filter>"
                                "<rect width='99' height='99' filter='url(#f)'/>";
    EXPECT_TRUE(throws([&] { decoded_svg("width='99' height='99'", endless); }, "too long"));
    EXPECT_EQ(row(1, "").front(), ink::none);
}

}  // namespace puck::testing
