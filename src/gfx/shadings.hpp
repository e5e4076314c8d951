#pragma once

#include "gfx/primitives.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/shading.hpp"

#include <puck/core/transform.hpp>
#include <puck/gfx/texture.hpp>

#include <memory>
#include <vector>

namespace puck::gfx {

/// Textures that shaders read with coordinates of their own: each has a page to itself, whose row 0 is the bottom.
class WholePages {
public:
    /// Frees the pages of textures that have gone or changed.
    void begin_frame();
    /// No texture gives a transparent page. May change which texture is bound.
    PageId page_of(const Texture& texture);

private:
    struct Entry {
        /// Keeps `identity` from going to another texture.
        std::weak_ptr<const detail::TextureData> texture;
        const detail::TextureData* identity;
        std::uint64_t revision;
        PageId page;
    };

    std::vector<Entry> entries_;
};

/// This frame's Shadings, and the programs that draw them. Programs are known by their text, and are kept for good.
class Shadings {
public:
    void begin_frame();
    /// Lets go of the shaders and textures, so that when an asset is unused does not depend on drawing.
    void end_frame() { shadings_.clear(); }
    /// Equal ones get one number. No GL call is made.
    ShadingId add(const Shading& shading);

    /// Makes the program of its shading current and sets the uniforms, but for the projection, whose location it
    /// returns. `sampler` is the one for the quad's own page. Throws FileError for a shader that does not compile.
    int apply(const Material& material, std::uint32_t sampler);

    /// From what is drawn to where the lights are. Each frame starts with none.
    Transform to_lights;

private:
    struct Variant {
        bool lit = false;
        bool has_normals = false;
        bool doubles = false;
        bool has_mipmaps = false;

        friend bool operator==(const Variant&, const Variant&) = default;
    };

    /// One of the shader's own.
    struct Uniform {
        std::string name;
        std::uint32_t type;
        int count;
        int location;
    };

    struct Locations {
        int projection, time, arguments, ambient, grid, to_lights, normal_area;
    };

    struct Program {
        std::uint64_t text_hash = 0;
        Variant variant{};
        /// For finding what a replacement that does not compile has replaced.
        std::weak_ptr<const ShaderCode> code{};
        std::uint32_t name = 0;
        Locations at{};
        std::vector<Uniform> uniforms{};
    };

    const Program& program_for(const Shader& shader, Variant variant);
    Program fallback_for(const std::shared_ptr<const ShaderCode>& code, Variant variant);
    static void find_uniforms(Program& program);
    void set_uniforms(const Program& program, const Shader& shader);
    void set_lights(const Program& program, const LightSet& lights);

    std::vector<Shading> shadings_;
    std::vector<Program> programs_;
    WholePages whole_pages_;
    std::vector<float> numbers_;
    std::uint32_t repeating_sampler_ = 0;
    PageId shadow_page_ = PageId::none;
    int shadow_rows_ = 0;
    /// The fingerprint of the lights whose shadows are on that page.
    std::uint64_t shadow_fingerprint_ = 0;
    PageId table_page_ = PageId::none;
    /// What is on that page.
    std::vector<std::array<float, 4>> table_;
};

}  // namespace puck::gfx
