#include "gfx/batcher.hpp"

#include "core/format.hpp"
#include "gfx/gl.hpp"

#include <algorithm>
#include <utility>

namespace puck::gfx {

namespace {

/// More quads than this go straight to the GL buffer.
constexpr std::size_t most_staged_quads = 2048;
/// Rewriting this many quads or vertices so that they fit a batch costs about as much as a draw call.
constexpr std::size_t longest_short_run = 256;

/// Under BlendMode::alpha, a premultiplied colour with no alpha is added.
template <class Record>
void make_additive(std::vector<Record>& records, std::size_t last_count) {
    for (Record& record : std::span{records}.last(last_count)) {
        record.tint.a = 0;
    }
}

}  // namespace

Batcher::Batcher()
    : quad_buffer_{GL_ARRAY_BUFFER}, vertex_buffer_{GL_ARRAY_BUFFER}, index_buffer_{GL_ELEMENT_ARRAY_BUFFER},
      small_reservation_(most_staged_quads) {
    staged_.reserve(most_staged_quads);
}

void Batcher::reset() {
    if (quad_buffer_.is_mapped()) quad_buffer_.unmap(0);
    reserved_.reset();
    streamed_count_ = 0;
    staged_.clear();
    vertices_.clear();
    indices_.clear();
    material_ = no_material;
    stats_ = {};
    log = nullptr;
    next_call_ = {};
    shadings().begin_frame();
}

void Batcher::flush(std::string_view reason) {
    const int calls_before = stats_.draw_calls;
    if (!indices_.empty() && staged_.size() <= longest_short_run) expand_staged();
    flush_triangles();
    stream_staged();
    flush_streamed();
    material_ = no_material;
    if (stats_.draw_calls > calls_before) next_call_ = {reason};
}

std::span<Quad> Batcher::reserve_quads(std::size_t count) {
    if (count > most_staged_quads) stream_staged();
    Quad* memory = count > most_staged_quads ? map_quads(count) : small_reservation_.data();
    reserved_ = count;
    return {memory, count};
}

void Batcher::commit_quads(std::span<const QuadRun> runs) {
    if (!reserved_) fail("Renderer::commit_quads: no quads are reserved");
    std::size_t used = 0;
    for (const QuadRun& run : runs) {
        if (run.first > *reserved_ || run.count > *reserved_ - run.first) {
            fail("Renderer::commit_quads: {} quads from {} on are more than the {} reserved", run.count, run.first,
                 *reserved_);
        }
        used = std::max(used, run.first + run.count);
    }
    reserved_.reset();

    if (!quad_buffer_.is_mapped()) {
        for (const QuadRun& run : runs) {
            if (run.source != 0) source = run.source;
            draw_quads(run.material, std::span{small_reservation_}.subspan(run.first, run.count));
        }
        return;
    }
    const std::size_t offset = quad_buffer_.unmap(used * sizeof(Quad));
    for (const QuadRun& run : runs) {
        if (run.count == 0) continue;
        if (run.source != 0) source = run.source;
        join(run.material);
        queue_streamed(offset + run.first * sizeof(Quad), run.count);
        stats_.quads += static_cast<int>(run.count);
    }
}

void Batcher::draw_quads(const Material& material, std::span<const Quad> quads) {
    if (quads.empty()) return;
    if (quads.size() > most_staged_quads) {
        std::ranges::copy(quads, reserve_quads(quads.size()).begin());
        const QuadRun all{material, 0, quads.size()};
        commit_quads({&all, 1});
        return;
    }
    const bool as_alpha = join_with(material, quads);
    if (staged_.size() + quads.size() > most_staged_quads) stream_staged();
    staged_.insert(staged_.end(), quads.begin(), quads.end());
    if (as_alpha) make_additive(staged_, quads.size());
    stats_.quads += static_cast<int>(quads.size());
}

void Batcher::draw_triangles(const Material& material, std::span<const Vertex> vertices,
                             std::span<const std::uint32_t> indices) {
    if (indices.empty()) return;
    if (material.shading != ShadingId::none) fail("Renderer::draw_triangles: only quads can have a shading");
    if (indices.size() % 3 != 0 || std::ranges::max(indices) >= vertices.size()) {
        fail("Renderer::draw_triangles: the indices must come in threes, each below {}", vertices.size());
    }
    const bool as_alpha = join_with(material, vertices);
    if (streamed_count_ > 0 || staged_.size() > longest_short_run) {
        stream_staged();
        flush_streamed();
    }
    expand_staged();

    const auto first = static_cast<std::uint32_t>(vertices_.size());
    vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
    if (as_alpha) make_additive(vertices_, vertices.size());
    for (const std::uint32_t index : indices) {
        indices_.push_back(first + index);
    }
    stats_.triangles += static_cast<int>(indices.size() / 3);
}

bool Batcher::accepts(const Material& material) const {
    if (material.blend != material_.blend || material.shading != material_.shading) return false;
    if (material.page == PageId::none || material_.page == PageId::none) return true;
    return material.page == material_.page && material.filter == material_.filter;
}

void Batcher::join(const Material& material) {
    if (!accepts(material)) {
        flush(material.blend != material_.blend       ? "blend"
              : material.shading != material_.shading ? "shading"
              : material.page != material_.page       ? "page"
                                                      : "filter");
    }
    if (next_call_.source == 0) next_call_.source = source;
    const bool may_flash = material_.may_flash || material.may_flash;
    if (material_.page == PageId::none) material_ = material;
    material_.may_flash = may_flash;
}

/// Returns true if additive records joined an alpha batch, and so need make_additive().
template <class Record>
bool Batcher::join_with(Material material, std::span<const Record> records) {
    const auto flashes = [](const Record& record) { return record.flash.a != 0; };  // a flash needs the tint's alpha
    const bool as_alpha = material.blend == BlendMode::add && !accepts(material) &&
                          records.size() <= longest_short_run && std::ranges::none_of(records, flashes);
    if (as_alpha) material.blend = BlendMode::alpha;
    join(material);
    return as_alpha;
}

Quad* Batcher::map_quads(std::size_t count) {
    if (!quad_buffer_.has_room_for(count * sizeof(Quad))) flush_streamed();
    return static_cast<Quad*>(quad_buffer_.map(count * sizeof(Quad)));
}

void Batcher::queue_streamed(std::size_t offset, std::size_t count) {
    flush_triangles();
    if (offset != streamed_offset_ + streamed_count_ * sizeof(Quad)) flush_streamed();
    if (streamed_count_ == 0) streamed_offset_ = offset;
    streamed_count_ += count;
}

void Batcher::stream_staged() {
    if (staged_.empty()) return;
    std::ranges::copy(staged_, map_quads(staged_.size()));
    queue_streamed(quad_buffer_.unmap(staged_.size() * sizeof(Quad)), staged_.size());
    staged_.clear();
}

void Batcher::expand_staged() {
    for (const Quad& quad : staged_) {
        const auto first = static_cast<std::uint32_t>(vertices_.size());
        for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
            const Vec2 position = quad.origin + quad.x_edge * corner.x + quad.y_edge * corner.y;
            vertices_.push_back({position, quad.uv.at(corner), quad.tint, quad.flash});
        }
        indices_.insert(indices_.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    staged_.clear();
}

void Batcher::flush_streamed() {
    if (streamed_count_ == 0) return;
    quad_buffer_.bind();
    pipeline_.draw_quads(material_, streamed_offset_, streamed_count_);
    count_call(std::exchange(streamed_count_, 0), 0);
}

void Batcher::flush_triangles() {
    if (indices_.empty()) return;
    const std::size_t index_offset = index_buffer_.write(std::as_bytes(std::span{indices_}));
    const std::size_t vertex_offset = vertex_buffer_.write(std::as_bytes(std::span{vertices_}));
    pipeline_.draw_triangles(material_, vertex_offset, index_offset, indices_.size());
    count_call(0, indices_.size() / 3);
    vertices_.clear();
    indices_.clear();
}

void Batcher::count_call(std::size_t quads, std::size_t triangles) {
    ++stats_.draw_calls;
    if (log != nullptr) log->push_back({next_call_.reason, next_call_.source, material_, quads, triangles});
    next_call_ = {"split", source};
}

}  // namespace puck::gfx
