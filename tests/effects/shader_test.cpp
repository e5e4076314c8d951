#include "drawing/looks.hpp"
#include "effects/pictures.hpp"
#include "gfx/shader_data.hpp"
#include "support/scratch_folder.hpp"
#include "tree/stage.hpp"

#include <puck/assets/assets.hpp>
#include <puck/effects/effect_node.hpp>

#include <array>

namespace puck::testing {
namespace {

constexpr const char* paint_source = "uniform vec4 color; vec4 shade(vec2 uv) { return color; }";

TEST(Shaders, MatchTheirPicture) {
    DarkGame game{{240, 60}};
    const Texture checks = checker_texture(48, 8, colors::orange, colors::purple);
    game.put<Sprite>({30, 30}, colors::white, Vec2{48, 48})
        ->set_shader(Shader{"vec4 shade(vec2 uv) { return vec4(uv, 0, 1) * picture(uv); }"});
    const Shader sway{"vec4 shade(vec2 uv) { return picture(uv + vec2(sin(uv.y * 9.0 + time) * 4.0 / size.x, 0)); }"};
    game.put<Sprite>({90, 30}, checks)->set_shader(sway);

    Shader tiled{"uniform sampler2D tile; vec4 shade(vec2 uv) { return texture(tile, uv * 2.0); }"};
    Image tile{24, 24, {0, 0, 255, 255}};
    tile.paste(Image{12, 6, {255, 255, 255, 255}}, 0, 0);
    tiled.set("tile", Texture{tile});
    game.put<Sprite>({150, 30}, checks)->set_shader(tiled);

    const Shader vignette{
        "vec4 shade(vec2 uv) { return picture(uv) * smoothstep(-0.5, -0.2, -distance(uv, vec2(0.5))); }"};
    game.put<EffectNode>({210, 30}, effect::shader(vignette))->add<Sprite>(checks);
    game.app.advance(1s);
    EXPECT_TRUE(matches_golden(game.app.screenshot(), "shaders"));
}

TEST(Shaders, TakeEachTypeOfUniform) {
    DarkGame game;
    Shader shader{R"(
        #define COUNT 2
        uniform highp float a, list[COUNT];  // uniform float commented;
        uniform int whole; uniform bool flag;
        uniform vec2 pair; uniform vec3 rgb; uniform mat2 turn;
        vec4 shade(vec2 uv) {
            return vec4(a + list[1] + rgb.r, float(whole) / 8.0 + (flag ? 0.25 : 0.0), (turn * pair).x, 1);
        })"};
    shader.set("a", 0.25);
    shader.set("list", std::array{0.0f, 0.125f});
    shader.set("rgb", Color{0.125, 0, 0});
    shader.set("whole", 4);
    shader.set("flag", true);
    shader.set("pair", Vec2{0, 0.25});
    shader.set("turn", std::array{0.0f, 0.0f, 1.0f, 0.0f});
    game.box({100, 50})->set_shader(shader);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {128, 191, 64, 255}));

    EXPECT_FALSE(shader.has_uniform("commented"));
    EXPECT_THROW(shader.set("missing", 1), Error);
    EXPECT_THROW(shader.set("whole", 0.5), Error);
    EXPECT_THROW(shader.set("a", Vec2{}), Error);
    EXPECT_THROW(shader.set("a", NAN), Error);
    EXPECT_THROW(shader.set("pair", std::array{1.0f, 2.0f, 3.0f, 4.0f}), Error);
    EXPECT_THROW(Shader{}.set("a", 1), Error);
}

TEST(Shaders, CopiesShareUniformsAndADrawCallAndClonesDoNot) {
    DarkGame game;
    Shader shared{paint_source};
    const Shader unset = shared.clone();
    shared.set("color", colors::red);
    for (int index = 0; index < 5; ++index) {
        game.put<Sprite>({20 + index * 20, 50}, checker_texture(8, 4, colors::white, colors::black))
            ->set_shader(shared);
    }
    game.box({140, 50})->set_shader(unset);
    game.box({160, 50}, {10, 10}, colors::blue);
    const Image frame = game.app.screenshot();
    EXPECT_NEAR(red_ink(frame), 5 * 64, 0.5);
    EXPECT_EQ(pixel_at(frame, {160, 50}).b, 255);
    EXPECT_EQ(game.app.stats().draw_calls, 3);
}

TEST(Shaders, TintAlphaAndFlashApplyToTheResult) {
    DarkGame game;
    Shader shader{paint_source};
    shader.set("color", colors::yellow);
    const auto sprite = game.box({100, 50}, {10, 10}, colors::cyan);
    sprite->set_shader(shader);
    sprite->set_alpha(0.5f);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {0, 128, 0, 255}));
    sprite->set_flash(colors::white);
    EXPECT_TRUE(is_near_pixel(game.pixel({100, 50}), {128, 128, 128, 255}));
}

TEST(Shaders, TimeIsTheScenesAndWakesAnIdleLoop) {
    DarkGame game;
    const detail::Surfaces& surfaces = detail::stage_of(*game.scene).system<detail::Looks>().surfaces;
    game.box({100, 50})->set_shader(Shader{"vec4 shade(vec2 uv) { return vec4(time, 0, 0, 1); }"});
    game.app.render();
    game.app.advance(0.5s);
    EXPECT_TRUE(surfaces.has_changed_since_drawn());
    EXPECT_NEAR(game.pixel({100, 50}).r, 128, 1);
    game.scene->set_paused(true);
    game.app.advance(0.25s);
    EXPECT_FALSE(surfaces.has_changed_since_drawn());
    EXPECT_NEAR(game.pixel({100, 50}).r, 128, 1);
}

TEST(Shaders, CompileErrorNamesTheFileAndLine) {
    const ScratchFolder folder;
    folder.write("broken.glsl", "\xEF\xBB\xBF#version 300 es\r\n/* caf\xC3\xA9\r\n*/\r\n"
                                "vec4 shade(vec2 uv) {\r\n    return pictur;\r\n}");
    TestGame game{{.size = {20, 20}, .assets = folder.path()}};
    const auto sprite = game.box({10, 10});
    sprite->set_shader(game.scene->assets().shader("broken"));
    try {
        game.app.render();
        ADD_FAILURE() << "it compiled";
    } catch (const FileError& error) {
        EXPECT_TRUE(error.file().ends_with("broken.glsl")) << error.what();
        EXPECT_EQ(error.place(), "line 5");
        EXPECT_NE(error.cause().find("pictur"), std::string::npos) << error.what();
    }
    sprite->set_shader(Shader{"vec4 shade(vec2 uv);"});
    EXPECT_THROW(game.app.render(), FileError);
    sprite->set_shader({});
    EXPECT_EQ(pixel_at(game.app.screenshot(), {10, 10}).r, 255);
}

TEST(Shaders, OneWithoutShadeIsRefusedWhereItIsMade) {
    EXPECT_TRUE(throws([] { return Shader{"// vec4 shade(vec2 uv)"}; }, "there is no function vec4 shade"));
    const char* sprite_kit = "uniform float u_speed;\nvoid main() { gl_FragColor = SKDefaultShading(); }";
    EXPECT_TRUE(throws([&] { return Shader{sprite_kit, "wave.fsh"}; }, "wave.fsh: line 2: in place of main()"));
}

TEST(Shaders, DrawingDoesNotKeepOneFromBeingReleased) {
    const ScratchFolder folder;
    folder.write("plain.glsl", "vec4 shade(vec2 uv) { return picture(uv); }");
    for (const bool draws : {false, true}) {
        TestGame game{{.size = {20, 20}, .assets = folder.path()}};
        game.box({10, 10})->set_shader(game.app.assets().shader("plain"));
        if (draws) game.app.render();
        game.app.start();
        EXPECT_EQ(game.app.assets().release_unused(), 1) << draws;
    }
}

TEST(Shaders, ASpriteKeepsItsMipmaps) {
    Image stripes{64, 64, {0, 0, 0, 255}};
    for (int x = 0; x < 64; x += 8)
        stripes.paste(Image{2, 64, {255, 255, 255, 255}}, x, 0);
    for (const Shader& shader : {Shader{}, Shader{"vec4 shade(vec2 uv) { return picture(uv); }"}}) {
        DarkGame game;
        const auto sprite = game.put<Sprite>({100, 50}, Texture{stripes});
        sprite->set_size({8, 8});
        sprite->set_shader(shader);
        EXPECT_EQ(game.pixel({100, 50}).r, 0);
        sprite->set_filter(Filter::mipmap);
        EXPECT_NEAR(game.pixel({100, 50}).r, 64, 2);
    }
}

TEST(Shaders, ReplacedSourceKeepsUniformsAndSurvivesAMistake) {
    DarkGame game;
    const Shader original{paint_source};
    Shader clone = original.clone();
    clone.set("color", colors::red);
    game.box({100, 50})->set_shader(clone);
    EXPECT_EQ(game.pixel({100, 50}), (Pixel{255, 0, 0, 255}));
    gfx::replace_shader_code(original, Shader{"uniform vec4 color; vec4 shade(vec2 uv) { return color.gbra; }"});
    EXPECT_EQ(game.pixel({100, 50}), (Pixel{0, 0, 255, 255}));
    gfx::replace_shader_code(original, Shader{"vec4 shade("});
    EXPECT_EQ(game.pixel({100, 50}), (Pixel{0, 0, 255, 255}));
}

TEST(Shaders, TimeIsAsEvenAfterDays) {
    DarkGame game;
    game.box({100, 50})->set_shader(Shader{"vec4 shade(vec2 uv) { return vec4(fract(time * 6.0), 0, 0, 1); }"});
    game.scene->set_speed(60 * 3600 * 24);
    game.ticks(10);
    game.scene->set_speed(1);
    game.ticks(1);
    for (int tick = 0; tick < 4; ++tick) {
        const int before = game.pixel({100, 50}).r;
        game.ticks(1);
        EXPECT_NEAR((game.pixel({100, 50}).r - before + 255) % 255, 25.5, 2);
    }
}

TEST(Shaders, DoNotJumpWhereTimeComesRound) {
    for (const std::string level :
         {"0.5 + 0.5 * sin(time * 0.37)", "abs(fract(uv.x + time * 0.0731) * 2.0 - 1.0)", "min(time, 1.0)"}) {
        DarkGame game{{8, 8}};
        game.box({4, 4})->set_shader(Shader{"vec4 shade(vec2 uv) { return vec4(" + level + ", 0, 0, 1); }"});
        game.scene->set_speed(60 * 7695);
        game.ticks(1);
        game.scene->set_speed(6);
        game.ticks(1);
        int before = game.pixel({4, 4}).r;
        for (int tick = 0; tick < 60; ++tick) {
            game.ticks(1);
            const int now = game.pixel({4, 4}).r;
            ASSERT_NEAR(now, std::exchange(before, now), 15) << level << " " << tick;
        }
    }
}

}  // namespace
}  // namespace puck::testing
