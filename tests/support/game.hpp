#pragma once

// A headless App with an empty scene, for tests of nodes.

#include "support/expect.hpp"

#include <puck/app/app.hpp>
#include <puck/input/input.hpp>
#include <puck/scene/sprite.hpp>

#include <utility>

namespace puck::testing {

struct TestGame {
    /// The scene is 200 by 100 points unless `options` are given.
    explicit TestGame(AppOptions options = {.size = {200, 100}}) : app{headless(std::move(options))} {}

    static AppOptions headless(AppOptions options) {
        options.headless = true;
        return options;
    }

    /// A plain sprite in the scene.
    Ref<Sprite> box(Vec2 position, Vec2 size = {10, 10}, Color color = colors::white) const {
        const Ref<Sprite> sprite = scene->add<Sprite>(color, size);
        sprite->set_position(position);
        return sprite;
    }

    void ticks(int count) {
        for (int done = 0; done < count; ++done) {
            app.tick();
        }
    }

    App app;
    Ref<Scene> scene = app.start<Scene>();
};

/// The pixel that covers a point of a frame drawn at one pixel a point, with y up.
inline Pixel pixel_at(const Image& frame, Vec2 point) {
    return frame.pixel(static_cast<int>(point.x), frame.height() - 1 - static_cast<int>(point.y));
}

}  // namespace puck::testing
