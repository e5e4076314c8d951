#pragma once

#include "gfx/primitives.hpp"
#include "gfx/shadings.hpp"

#include <puck/core/transform.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace puck::gfx {

/// The shader programs and GL state that turn buffers of Quad or Vertex into pixels.
class Pipeline {
public:
    Pipeline();

    /// From the view's space to GL's, where the viewport is -1 to 1.
    void set_projection(const Transform& projection) { projection_ = projection; }

    /// Counts the draws whose blend mode needs what lies behind them.
    std::uint32_t backdrop_draws() const { return backdrop_draws_; }

    Shadings& shadings() { return shadings_; }

    /// Both read the buffers that are bound. Offsets are in bytes.
    void draw_quads(const Material& material, std::size_t offset, std::size_t count);
    void draw_triangles(const Material& material, std::size_t vertex_offset, std::size_t index_offset,
                        std::size_t index_count);

private:
    enum class Geometry { quads, triangles };

    /// All that a program's source depends on.
    struct ProgramKey {
        Geometry geometry;
        bool flashes;
        bool doubles;

        friend bool operator==(const ProgramKey&, const ProgramKey&) = default;
    };

    struct Program {
        ProgramKey key;
        std::uint32_t name;
        int projection_location;
    };

    const Program& program_for(ProgramKey key);
    /// Returns the location of its projection.
    int use_program(const Material& material, Geometry geometry);
    void apply(const Material& material, Geometry geometry);

    Transform projection_;
    std::uint32_t backdrop_draws_ = 0;
    std::vector<Program> programs_;
    Shadings shadings_;
    std::array<std::uint32_t, 3> samplers_{};  // by Filter
};

}  // namespace puck::gfx
