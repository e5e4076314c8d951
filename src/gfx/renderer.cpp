#include "gfx/renderer.hpp"

#include "core/format.hpp"
#include "core/require.hpp"
#include "gfx/atlas.hpp"
#include "gfx/batcher.hpp"
#include "gfx/gl.hpp"
#include "gfx/page.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace puck::gfx {

namespace {

int shared_page_size(const RendererOptions& options, int max_size) {
    if (options.page_size < 16 || !std::has_single_bit(static_cast<unsigned>(options.page_size))) {
        refuse("Renderer: the page size", options.page_size, "a power of two from 16 up");
    }
    require_within(max_size, 16, Image::max_side, "Renderer: the largest texture size");
    return std::min(options.page_size, static_cast<int>(std::bit_floor(static_cast<unsigned>(max_size))));
}

PixelRect without_negative_size(PixelRect area) {
    return {area.x, area.y, std::max(area.width, 0), std::max(area.height, 0)};
}

}  // namespace

struct Renderer::State {
    /// Where drawing goes, and how.
    struct Pass {
        std::shared_ptr<TargetSurface> surface;
        PixelRect viewport{0, 0, surface->width, surface->height};
        Transform view{};
        std::optional<PixelRect> scissor{};

        /// GL counts rows from the bottom.
        int bottom_of(PixelRect area) const { return surface->height - area.y - area.height; }
    };

    /// The context must be current.
    State(platform::GlContext& gl_context, const RendererOptions& given)
        : context{gl_context}, options{given}, generation{gl_context.generation()}, functions{gl_context},
          max_size{std::min(options.max_texture_size, largest_page())},
          atlas{shared_page_size(options, max_size), max_size} {}

    int largest_page() const {
        make_current();
        return max_page_size();
    }

    void make_current() const {
        context.make_current();
        gl = &functions;
    }

    /// Starts any call that is part of a frame. Another renderer may have used the thread since the last.
    void enter(const char* call) {
        if (!in_frame) fail("Renderer::{}: no frame is begun", call);
        make_current();
    }

    void enter_to_draw(const char* call) {
        enter(call);
        if (batcher.has_reservation()) fail("Renderer::{}: the reserved quads are not committed", call);
    }

    /// Starts a call that must come after all that was drawn so far.
    Pass& enter_flushed(const char* call) {
        enter_to_draw(call);
        batcher.flush(call);
        return passes.back();
    }

    /// Between frames, lets another thread take a headless context. A window stays on its thread, to be swapped.
    void leave() {
        if (!in_frame && !context.has_window()) context.release();
    }

    const Pass& pass() const {
        if (passes.empty()) fail("Renderer: no frame has been begun");
        return passes.back();
    }

    void apply_pass() {
        const Pass& current = pass();
        const PixelRect viewport = current.viewport;
        gl->BindFramebuffer(GL_FRAMEBUFFER, current.surface->framebuffer);
        gl->Viewport(viewport.x, current.bottom_of(viewport), viewport.width, viewport.height);
        if (const auto& scissor = current.scissor) {
            gl->Enable(GL_SCISSOR_TEST);
            gl->Scissor(scissor->x, current.bottom_of(*scissor), scissor->width, scissor->height);
        } else {
            gl->Disable(GL_SCISSOR_TEST);
        }
        const Vec2 scale{2.0 / std::max(viewport.width, 1), 2.0 / std::max(viewport.height, 1)};
        batcher.set_projection(Transform{{scale.x, 0}, {0, scale.y}, {-1, -1}} * current.view);
    }

    void require_drawable(const Material& material) const {
        if (material.page == PageId::none || material.page != passes.back().surface->page) return;
        fail("Renderer: a target cannot be drawn into itself");
    }

    std::shared_ptr<TargetSurface> acquire_surface(int width, int height) {
        require_within(width, 1, max_size, "Renderer: the width in pixels");
        require_within(height, 1, max_size, "Renderer: the height in pixels");
        return targets.acquire(width, height);
    }

    platform::GlContext& context;
    RendererOptions options;
    std::uint32_t generation;
    Gl functions;
    int max_size;
    Atlas atlas;
    Batcher batcher;
    TargetPool targets;
    std::shared_ptr<TargetSurface> window = std::make_shared<TargetSurface>();
    /// The first is the frame's own, and stays after the frame ends.
    std::vector<Pass> passes;
    float pixels_per_point = 1;
    bool in_frame = false;
};

Renderer::Renderer(platform::GlContext& context, RendererOptions options) {
    context.make_current();
    state_ = std::make_unique<State>(context, options);
    state_->leave();
}

Renderer::~Renderer() = default;

void Renderer::begin_frame(int width, int height) {
    state_->in_frame = false;
    state_->functions.require_context();
    state_->make_current();
    if (state_->generation != state_->context.generation()) {
        auto fresh = std::make_unique<State>(state_->context, state_->options);
        fresh->pixels_per_point = state_->pixels_per_point;
        state_ = std::move(fresh);
    }
    State& state = *state_;
    state.batcher.reset();
    state.atlas.begin_frame();
    state.targets.begin_frame();

    auto surface = state.passes.empty() ? nullptr : state.passes.front().surface;
    if (state.context.has_window()) {
        surface = state.window;
        *surface = {.width = std::max(width, 0), .height = std::max(height, 0)};
    } else if (!surface || surface->width != width || surface->height != height) {
        surface = state.acquire_surface(width, height);
    }
    state.passes.clear();
    state.passes.push_back({std::move(surface)});
    state.apply_pass();
    state.in_frame = true;
}

void Renderer::end_frame() {
    state_->enter_flushed("end_frame");
    if (state_->passes.size() > 1) fail("Renderer::end_frame: a target is still pushed");
    state_->batcher.shadings().end_frame();
    state_->in_frame = false;
    state_->leave();
}

void Renderer::finish() {
    state_->make_current();
    if (state_->in_frame) state_->enter_flushed("finish");
    gl->Finish();
    state_->leave();
}

void Renderer::set_pixels_per_point(float pixels_per_point) {
    require_positive(pixels_per_point, "Renderer::set_pixels_per_point: the density");
    state_->pixels_per_point = pixels_per_point;
}

float Renderer::pixels_per_point() const {
    return state_->pixels_per_point;
}

Placement Renderer::place(const Texture& texture, Filter filter) {
    state_->enter("place");
    return state_->atlas.place(texture, state_->pixels_per_point, filter == Filter::mipmap);
}

ShadingId Renderer::add_shading(const Shading& shading) {
    return state_->batcher.shadings().add(shading);
}

void Renderer::set_viewport(PixelRect viewport) {
    if (state_->pass().viewport == viewport) return;
    state_->enter_flushed("set_viewport").viewport = without_negative_size(viewport);
    state_->apply_pass();
}

PixelRect Renderer::viewport() const {
    return state_->pass().viewport;
}

void Renderer::set_light_space(const Transform& to_lights) {
    if (state_->batcher.shadings().to_lights == to_lights) return;
    state_->enter_flushed("set_light_space");
    state_->batcher.shadings().to_lights = to_lights;
}

void Renderer::set_view(const Transform& view) {
    if (state_->pass().view == view) return;
    state_->enter_flushed("set_view").view = view;
    state_->apply_pass();
}

Transform Renderer::view() const {
    return state_->pass().view;
}

void Renderer::set_scissor(std::optional<PixelRect> scissor) {
    if (scissor) scissor = without_negative_size(*scissor);
    if (state_->pass().scissor == scissor) return;
    state_->enter_flushed("set_scissor").scissor = scissor;
    state_->apply_pass();
}

std::optional<PixelRect> Renderer::scissor() const {
    return state_->pass().scissor;
}

void Renderer::clear(Color color) {
    state_->enter_flushed("clear");
    const Color stored = Color::from_pixel(premultiplied(color));
    gl->ClearColor(stored.r, stored.g, stored.b, stored.a);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

std::span<Quad> Renderer::reserve_quads(std::size_t count) {
    state_->enter_to_draw("reserve_quads");
    return state_->batcher.reserve_quads(count);
}

void Renderer::commit_quads(const Material& material, std::size_t count) {
    const QuadRun run{material, 0, count};
    commit_quads({&run, 1});
}

void Renderer::commit_quads(std::span<const QuadRun> runs) {
    state_->enter("commit_quads");
    for (const QuadRun& run : runs) {
        state_->require_drawable(run.material);
    }
    state_->batcher.commit_quads(runs);
}

void Renderer::draw_quads(const Material& material, std::span<const Quad> quads) {
    state_->enter_to_draw("draw_quads");
    state_->require_drawable(material);
    state_->batcher.draw_quads(material, quads);
}

void Renderer::draw_triangles(const Material& material, std::span<const Vertex> vertices,
                              std::span<const std::uint32_t> indices) {
    state_->enter_to_draw("draw_triangles");
    state_->require_drawable(material);
    state_->batcher.draw_triangles(material, vertices, indices);
}

int Renderer::max_target_size() const {
    return state_->max_size;
}

RenderTarget Renderer::acquire_target(int width, int height) {
    state_->enter_flushed("acquire_target");
    RenderTarget target;
    target.surface_ = state_->acquire_surface(width, height);
    push_target(target);
    clear(colors::clear);
    pop_target();
    return target;
}

void Renderer::push_target(const RenderTarget& target) {
    state_->enter_flushed("push_target");
    if (!state_->targets.owns(target.surface_)) fail("Renderer::push_target: the target is not from this renderer");
    state_->passes.push_back({target.surface_});
    state_->apply_pass();
}

void Renderer::pop_target() {
    state_->enter_flushed("pop_target");
    if (state_->passes.size() == 1) fail("Renderer::pop_target: no target is pushed");
    state_->passes.pop_back();
    state_->apply_pass();
}

RenderTarget Renderer::copy_pixels(PixelRect area) {
    const State::Pass source = state_->enter_flushed("copy_pixels");
    RenderTarget copy = acquire_target(area.width, area.height);
    push_target(copy);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, source.surface->framebuffer);
    const int bottom = source.bottom_of(area);
    gl->BlitFramebuffer(area.x, bottom, area.x + area.width, bottom + area.height, 0, 0, area.width, area.height,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    pop_target();
    return copy;
}

Image Renderer::read_pixels() {
    const TargetSurface& surface = *state_->pass().surface;
    Image image{surface.width, surface.height};
    state_->make_current();
    if (state_->in_frame) state_->enter_flushed("read_pixels");
    Pixel* const pixels = image.pixels().data();
    gl->ReadPixels(0, 0, surface.width, surface.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    state_->leave();
    state_->functions.require_context();

    const auto row = [&](std::ptrdiff_t y) { return pixels + y * surface.width; };
    for (int y = 0; y < surface.height / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(surface.height - 1 - y));
    }
    std::transform(row(0), row(surface.height), pixels, formats::unpremultiplied);
    return image;
}

std::uint32_t Renderer::backdrop_draws() const {
    return state_->batcher.backdrop_draws();
}

RenderStats Renderer::stats() const {
    RenderStats stats = state_->batcher.stats();
    stats.uploads = state_->atlas.uploads_this_frame();
    stats.pages = state_->atlas.page_count();
    stats.targets = state_->targets.size();
    return stats;
}

TextureMemory Renderer::memory() const {
    TextureMemory memory = state_->atlas.memory();
    memory.target_bytes = state_->targets.bytes();
    return memory;
}

void Renderer::log_draw_calls(std::vector<DrawCall>* log) {
    state_->batcher.log = log;
}

void Renderer::set_source(std::uint64_t source) {
    state_->batcher.source = source;
}

}  // namespace puck::gfx
