#include "gfx/stream_buffer.hpp"

#include "core/format.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstring>

namespace puck::gfx {

StreamBuffer::StreamBuffer(std::uint32_t target) : target_{target} {
    glGenBuffers(1, &name_);
}

void* StreamBuffer::map(std::size_t size) {
    constexpr std::size_t least_capacity = std::size_t{512} << 10;
    bind();
    GLbitfield access = GL_MAP_UNSYNCHRONIZED_BIT;
    if (!has_room_for(size)) {
        // The driver gives other memory if draws still read this, and otherwise the same, which is in the cache.
        access = GL_MAP_INVALIDATE_BUFFER_BIT;
        used_ = 0;
    }
    if (size > capacity_) {
        capacity_ = std::max(least_capacity, size + size / 2);
        glBufferData(target_, static_cast<GLsizeiptr>(capacity_), nullptr, GL_STREAM_DRAW);
    }
    void* memory = glMapBufferRange(target_, static_cast<GLintptr>(used_), static_cast<GLsizeiptr>(size),
                                    access | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    if (memory == nullptr) {
        capacity_ = used_ = 0;
        fail("The graphics card has no room for {} bytes of vertices", size);
    }
    mapped_ = true;
    return memory;
}

std::size_t StreamBuffer::unmap(std::size_t size) {
    bind();
    if (size > 0) glFlushMappedBufferRange(target_, 0, static_cast<GLsizeiptr>(size));
    glUnmapBuffer(target_);
    mapped_ = false;
    used_ += size;
    return used_ - size;
}

std::size_t StreamBuffer::write(std::span<const std::byte> bytes) {
    std::memcpy(map(bytes.size()), bytes.data(), bytes.size());
    return unmap(bytes.size());
}

void StreamBuffer::bind() const {
    glBindBuffer(target_, name_);
}

}  // namespace puck::gfx
