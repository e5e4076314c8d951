#pragma once

#include "gfx/pipeline.hpp"
#include "gfx/renderer.hpp"
#include "gfx/stream_buffer.hpp"

#include <span>
#include <vector>

namespace puck::gfx {

/// Gathers quads and triangles into draw calls, keeping their order. The calls are those of Renderer.
///
/// What waits to be drawn has one material. It is either triangles or a range of the GL buffer of quads, and after that
/// the quads that are still staged in memory. Those can yet become either, and mapping the buffer for a few at a time
/// would cost more than copying them.
class Batcher {
public:
    Batcher();

    /// Drops what waits, and zeroes the counts.
    void reset();
    /// `reason` is a literal, for DrawCall.
    void flush(std::string_view reason);
    /// Applies to what waits too, so flush first.
    void set_projection(const Transform& projection) { pipeline_.set_projection(projection); }

    std::uint32_t backdrop_draws() const { return pipeline_.backdrop_draws(); }
    Shadings& shadings() { return pipeline_.shadings(); }

    std::span<Quad> reserve_quads(std::size_t count);
    bool has_reservation() const { return reserved_.has_value(); }
    void commit_quads(std::span<const QuadRun> runs);
    void draw_quads(const Material& material, std::span<const Quad> quads);
    void draw_triangles(const Material& material, std::span<const Vertex> vertices,
                        std::span<const std::uint32_t> indices);

    /// Only the counts of what was drawn are set.
    RenderStats stats() const { return stats_; }

    std::vector<DrawCall>* log = nullptr;
    std::uint64_t source = 0;

private:
    /// That of an empty batch.
    static constexpr Material no_material{.may_flash = false};

    bool accepts(const Material& material) const;
    void join(const Material& material);
    template <class Record>
    bool join_with(Material material, std::span<const Record> records);

    Quad* map_quads(std::size_t count);
    void queue_streamed(std::size_t offset, std::size_t count);
    void stream_staged();
    void expand_staged();
    void flush_streamed();
    void flush_triangles();
    void count_call(std::size_t quads, std::size_t triangles);

    Pipeline pipeline_;
    StreamBuffer quad_buffer_;
    StreamBuffer vertex_buffer_;
    StreamBuffer index_buffer_;

    Material material_ = no_material;
    std::size_t streamed_offset_ = 0;  // in bytes
    std::size_t streamed_count_ = 0;
    std::vector<Quad> staged_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;

    std::optional<std::size_t> reserved_;
    std::vector<Quad> small_reservation_;
    RenderStats stats_;
    /// The reason and the source of the next one.
    DrawCall next_call_;
};

}  // namespace puck::gfx
