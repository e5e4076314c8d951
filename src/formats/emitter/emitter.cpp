#include "formats/emitter/emitter.hpp"

#include "formats/document/packed.hpp"
#include "formats/document/text.hpp"
#include "formats/file_kind.hpp"

namespace puck::formats::emitter {

ImageRef read_texture(const Value& name, const Value& data, Resolver& resolver) {
    const bool has_data = !trim_space(data.raw()).empty();
    // A picture that merely has the emitter's name is no match for an embedded one, nor for none at all.
    const bool may_be_stale = !has_data && !name.name_or().empty();
    if (may_be_stale || resolver.has_callers_image()) {
        return resolver.find_only_image(name.document().file(), name.place(), name.name_or());
    }
    if (!has_data) return {};
    ImageRef texture = resolver.find_image(name);
    read_embedded_image(data, /*may_be_compressed=*/true, texture);
    return texture;
}

Emitter read_emitter(const std::string& path, const ReadOptions& options) {
    const Document document = read_document(path);
    require_kind(document, FileKind::emitter);
    Resolver resolver{options};
    const Value root = document.root();
    return root["$objects"] ? read_sprite_kit(root, resolver) : read_particle_designer(root, resolver);
}

}  // namespace puck::formats::emitter
