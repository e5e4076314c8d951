// The keys are the private fields of SpriteKit's classes.

#include "formats/document/resolver.hpp"
#include "formats/document/text.hpp"
#include "formats/emitter/emitter.hpp"
#include "formats/file_kind.hpp"
#include "formats/sks/object.hpp"

#include <algorithm>
#include <charconv>

namespace puck::formats::sks {
namespace {

constexpr Rect whole_picture{{0, 0}, {1, 1}};

Blend read_blend(const Object& mode) {
    return emitter::sprite_kit_blend(mode.value());
}

float read_share(const Object& share) {
    return std::clamp(share.real(), 0.0f, 1.0f);
}

/// A name, or else the last step of a URL, with its escapes resolved.
std::string read_file_name(const Object& name, const Object& url) {
    std::string text = name.text();
    if (text.empty()) {
        text = url["NS.relative"].text();
        for (std::size_t at = text.find('%'); at != std::string::npos && at + 2 < text.size();
             at = text.find('%', at + 1)) {
            unsigned char byte = 0;
            const char* digits = text.data() + at + 1;
            if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2)
                text.replace(at, 3, 1, static_cast<char>(byte));
        }
    }
    return text.substr(text.rfind('/') + 1);
}

void omit_filters(const Object& node) {
    node.omit_any("_filter", "a Core Image filter");
    node.omit_any("_shader", "a shader");
    node.omit_any("_warpGeometry", "a warp");
}

Content read_scene(const Object& node) {
    omit_filters(node);
    const Object world = node["_physicsWorld"];
    world.omit_any("_joints", "joints in a file");
    const Object bounds = node["Scene_bounds"];
    const Vec2 size = bounds.rect_size();
    if (size.x < 0 || size.y < 0) bounds.value().fail("the scene's size is negative");
    return Scene{.size = size,
                 .anchor = node["_anchorPoint"].point(),
                 .background = node.channels("_backgroundColor", {0.15, 0.15, 0.15}),
                 .gravity = world["gravity"].point({0, -9.8}) * points_per_meter,
                 .physics_speed = std::max(world["speedMultiplier"].real(1), 0.0f)};
}

Content read_sprite(const Object& node) {
    omit_filters(node);
    if (node["_centerRect"].rect(whole_picture) != whole_picture) node.omit("a sprite's centerRect");
    return Sprite{.texture = read_texture_name(node["_texture"]),
                  .size = node["_bounds"].rect_size(),
                  .anchor = node["_anchorPoint"].point({0.5, 0.5}),
                  .color = node.channels("_baseColor", colors::white),
                  .color_blend = read_share(node["_colorMix"]),
                  .blend = read_blend(node["_blendMode"]),
                  .normal_map = read_texture_name(node["_normalTexture"]),
                  .lighting_mask = node["_lightingBitMask"].mask(),
                  .shadowed_mask = node["_shadowedBitMask"].mask(),
                  .shadow_cast_mask = node["_shadowCastBitMask"].mask()};
}

/// The font and colour of the text's start stand for all of it.
void read_attributed_text(const Object& text, Label& label) {
    label.text = text["NSString"].text();
    Object attributes = text["NSAttributes"];
    if (attributes.is_a("NSArray")) {
        const std::vector<Object> runs = attributes.items();
        if (runs.size() > 1) text.omit("several styles in one label");
        if (runs.empty()) return;
        attributes = runs.front();
    }
    if (const Object font = attributes.entry("NSFont")) {
        label.font = font["NSName"].text();
        label.font_size = font["NSSize"].real(label.font_size);
    }
    if (const Object color = attributes.entry("NSColor")) label.font_color = color.color();
}

Content read_label(const Object& node) {
    const float line_limit = node["_numberOfLines"].real(1);
    Label label{.text = node["_text"].text(),
                .font = node["_fontName"].text(),
                .font_size = node["_fontSize"].real(32),
                .font_color = node.channels("_fontColor", colors::white),
                .color = node.channels("_color", colors::white),
                .color_blend = read_share(node["_labelColorBlend"]),
                .blend = read_blend(node["_labelBlendMode"]),
                .align = node["_horizontalAlignmentMode"].choice(Label::Align::right),
                .vertical_align = node["_verticalAlignmentMode"].choice(Label::VerticalAlign::bottom),
                .wrap_width = line_limit == 1 ? 0 : std::max(node["_preferredMaxLayoutWidth"].real(), 0.0f)};
    if (const Object text = node["_attributedText"]) read_attributed_text(text, label);
    return label;
}

Content read_shape(const Object& node) {
    if (node["_smoothWidth"].real() > 0) node.omit("a shape's glow");
    return Shape{.path = read_path(node["_cgPath"]),
                 .fill = node.channels("_fillColor", colors::clear),
                 .stroke = node.channels("_strokeColor", colors::white),
                 .fill_texture = read_texture_name(node["_fillTexture"]),
                 .stroke_texture = read_texture_name(node["_strokeTexture"]),
                 .line_width = std::max(node["_lineWidth"].real(1), 0.0f),
                 .cap = node["_lineCap"].choice(Shape::Cap::square),
                 .join = node["_lineJoin"].choice(Shape::Join::bevel),
                 .miter_limit = std::max(node["_miterLimit"].real(), 1.0f),
                 .is_antialiased = node["_smoothStroke"].flag(true)};
}

Content read_emitter_node(const Object& node) {
    node.omit_any("_shader", "a shader");
    node.omit_any("_particleAction", "an action on particles");
    const auto particles =
        std::make_shared<const emitter::Emitter>(emitter::read_sprite_kit_node(node.reading().archive, node.value()));
    node.weigh(128 + 4 * (particles->scale.keyframes.frames.size() + particles->rotation.keyframes.frames.size() +
                          particles->color.keyframes.frames.size() + particles->color_blend.keyframes.frames.size() +
                          particles->alpha.keyframes.frames.size()));
    return Emitter{particles, read_texture_name(node["_particleTexture"]), static_cast<bool>(node["_target"])};
}

Content read_light(const Object& node) {
    const auto color = [&](const std::string& stem, Color fallback) {
        const auto channel = [&](const char* name, float otherwise) { return node[stem + name].real(otherwise); };
        return displayable({channel(".redComponent", fallback.r), channel(".greenComponent", fallback.g),
                            channel(".blueComponent", fallback.b), channel(".alphaComponent", fallback.a)});
    };
    return Light{.color = color("lightColor", colors::white),
                 .ambient = color("ambientColor", colors::black),
                 .shadow_opacity = color("shadowColor", {0, 0, 0, 0.5}).a,
                 .falloff = std::max(node["lightDecay"].real(1), 0.0f),
                 .category_mask = node["lightCategoryBitMask"].mask(1)};
}

Content read_effect(const Object& node) {
    if (!node["_shouldEnableEffects"].flag()) return Group{};
    omit_filters(node);
    return Effect{read_blend(node["_blendMode"]), node["_shouldRasterize"].flag()};
}

Content read_audio(const Object& node) {
    if (node["_autoplayLooped"].flag(true)) return Audio{read_file_name(node["_audioName"], node["_audioURL"])};
    node.omit("an audio node that waits to be played");
    return Group{};
}

Content read_content(const Object& node, int camera_id) {
    // From the most derived class, which may be a game's own.
    for (const std::string_view type : node.classes()) {
        if (type == "SKNode" || type == "SKTransformNode") break;
        if (type == "SKScene") return read_scene(node);
        if (type == "SKSpriteNode") return read_sprite(node);
        if (type == "SKLabelNode") return read_label(node);
        if (type == "SKShapeNode") return read_shape(node);
        if (type == "SKEmitterNode") return read_emitter_node(node);
        if (type == "SKLightNode") return read_light(node);
        if (type == "SKCameraNode") return Camera{node.id() == camera_id};
        if (type == "SKFieldNode") return read_field(node);
        if (type == "SKReferenceNode")
            return Reference{read_file_name(node["_referenceFileName"], node["_referenceURL"])};
        if (type == "SKTileMapNode") return read_tile_map(node);
        if (type == "SKCropNode") return Crop{node["_invertMask"].flag()};
        if (type == "SKEffectNode") return read_effect(node);
        if (type == "SKAudioNode") return read_audio(node);
        if (type == "SKVideoNode" || type == "SK3DNode") node.omit(type);
    }
    return Group{};
}

/// The editor notes the class that was typed in. A game that archives its own nodes has it as their real class.
std::string read_custom_class(const Object& node) {
    std::string name = node["_info"].entry("_PB_previewSKNodeCustomClassName").text();
    if (name.empty() && !node.classes().front().starts_with("SK")) name = node.classes().front();
    return name.substr(name.rfind('.') + 1);
}

/// The editor gives each scene a box of a million points that touches nothing.
bool is_editors_backdrop(const Node& node) {
    return std::holds_alternative<Scene>(node.content) && node.body->category_mask == 0 &&
           node.body->collision_mask == 0;
}

}  // namespace

// `_paused` is passed over: the editor saves it set on every node, and presenting the scene clears it.
Node read_node(const Object& node, int camera_id) {
    if (!node.is_a("SKNode")) node.value().refuse("a node");
    Node result{.file = node.value().document().file(), .place = node.value().place(), .name = node["_name"].text()};
    node.weigh(32 + result.file.size() / 16);
    node.reading().node_name = result.name;
    result.custom_class = read_custom_class(node);
    result.position = node["_position"].point();
    result.rotation = node["_zRotation"].real();
    result.scale = {node["_xScale"].real(1), node["_yScale"].real(1)};
    result.z = node["_zPosition"].real();
    result.alpha = node["_opacity"].real(1);
    result.user_data = read_user_data(node["_userData"]);
    result.content = read_content(node, camera_id);
    const bool is_switched_off = std::holds_alternative<Light>(result.content) && !node["enabled"].flag(true);
    result.is_hidden = node["_hidden"].flag() || is_switched_off;
    if (node["_xRotation"].real() != 0 || node["_yRotation"].real() != 0) node.omit("turning about x and y");
    node.omit_any("_constraints", "constraints in a file");

    if (const Object body = node["_PKPhysicsBody"]) result.body = read_body(body);
    if (result.body && (result.body->parts.empty() || is_editors_backdrop(result))) result.body.reset();

    // An action that runs under a key is in both lists.
    std::set<int> keyed;
    for (const auto& [key, action] : node["_keyedActions"].entries()) {
        keyed.insert(action.id());
        result.actions.emplace_back(key, read_action(action));
    }
    for (const Object& action : node["_actions"].items()) {
        if (!keyed.contains(action.id())) result.actions.emplace_back("", read_action(action));
    }

    for (const Object& child : node["_children"].items()) {
        result.children.push_back(read_node(child, camera_id));
    }
    if (const Object mask = node["_mask"]; mask && std::holds_alternative<Crop>(result.content)) {
        result.children.push_back(read_node(mask, camera_id));
        result.children.back().is_mask = true;
    }
    return result;
}

File read_sks(const std::string& path) {
    const Document document = read_document(path);
    const bool is_emitter_node = kind_of(document) == FileKind::emitter && document.root()["$objects"];
    if (!is_emitter_node) require_kind(document, FileKind::scene);
    Reading reading{KeyedArchive{document.root()}};
    File& file = reading.file;
    const Object top{reading, reading.archive.top()};
    const Object root = top["root"];
    if (root.is_a("SKActionTable")) {
        for (const auto& [name, action] : root["_actionTableDict"].entries()) {
            const std::size_t weight_before = file.weight;
            Action read = read_action(action);
            file.actions[name] = {std::move(read), file.weight - weight_before};
        }
    } else if (root.is_a("SKTileSet")) {
        file.tile_sets.push_back(read_tile_set(root));
    } else if (root.is_a("NSArray")) {
        for (const Object& set : root.items()) {
            file.tile_sets.push_back(read_tile_set(set));
        }
    } else {
        const Object gameplay = top["_gkScene"];
        gameplay.omit_any("_entities", "GameplayKit's components");
        gameplay.omit_any("_graphs", "GameplayKit's navigation graphs");
        file.root = read_node(root, root.is_a("SKScene") ? root["_camera"].id() : -1);
    }
    return std::move(file);
}

}  // namespace puck::formats::sks
