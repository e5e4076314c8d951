#include "gfx/target_pool.hpp"

#include "core/format.hpp"
#include "gfx/gl.hpp"
#include "gfx/page.hpp"

#include <algorithm>

namespace puck::gfx {

namespace {

constexpr std::uint64_t frames_an_idle_target_is_kept = 120;

void delete_surface(const TargetSurface& surface) {
    gl->DeleteFramebuffers(1, &surface.framebuffer);
    delete_page(surface.page);
}

TargetSurface create_surface(int width, int height) {
    TargetSurface surface{.page = create_page(width, height), .width = width, .height = height};
    gl->GenFramebuffers(1, &surface.framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, static_cast<GLuint>(surface.page), 0);
    if (gl->CheckFramebufferStatus != nullptr &&
        gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        delete_surface(surface);
        fail("The graphics card cannot draw into {} x {} pixels", width, height);
    }
    return surface;
}

}  // namespace

TargetPool::~TargetPool() {
    for (const auto& surface : surfaces_) {
        surface->page = PageId::none;
    }
}

void TargetPool::begin_frame() {
    for (const auto& surface : surfaces_) {
        if (surface.use_count() > 1) surface->last_frame = frame_ + 1;
    }
    ++frame_;
    delete_idle(frames_an_idle_target_is_kept);
}

std::shared_ptr<TargetSurface> TargetPool::acquire(int width, int height) {
    auto found = std::ranges::find_if(surfaces_, [&](const auto& surface) {
        return surface.use_count() == 1 && surface->width == width && surface->height == height;
    });
    if (found == surfaces_.end()) {
        delete_idle(1);  // or a size that changes in every frame would fill the graphics card
        found = surfaces_.insert(surfaces_.end(), std::make_shared<TargetSurface>(create_surface(width, height)));
    }
    (*found)->last_frame = frame_;
    return *found;
}

bool TargetPool::owns(const std::shared_ptr<TargetSurface>& surface) const {
    return std::ranges::find(surfaces_, surface) != surfaces_.end();
}

void TargetPool::delete_idle(std::uint64_t frames) {
    std::erase_if(surfaces_, [&](const auto& surface) {
        const bool idle = frame_ - surface->last_frame > frames;
        if (idle) delete_surface(*surface);
        return idle;
    });
}

RenderTarget::operator bool() const {
    return surface_ && surface_->page != PageId::none;
}

int RenderTarget::width() const {
    return surface_ ? surface_->width : 0;
}

int RenderTarget::height() const {
    return surface_ ? surface_->height : 0;
}

Placement RenderTarget::placement() const {
    if (!*this) return {};
    return {surface_->page, {.left = 0, .bottom = 0, .right = uv_one, .top = uv_one}};
}

}  // namespace puck::gfx
