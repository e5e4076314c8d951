#pragma once

// All of Puck.

#include <puck/core/angle.hpp>
#include <puck/core/cell.hpp>
#include <puck/core/color.hpp>
#include <puck/core/error.hpp>
#include <puck/core/log.hpp>
#include <puck/core/rect.hpp>
#include <puck/core/rng.hpp>
#include <puck/core/scalar.hpp>
#include <puck/core/time.hpp>
#include <puck/core/transform.hpp>
#include <puck/core/vec2.hpp>

#include <puck/geometry/contact.hpp>
#include <puck/geometry/path.hpp>
#include <puck/geometry/shape.hpp>

#include <puck/formats/image.hpp>
#include <puck/formats/json_value.hpp>
#include <puck/formats/properties.hpp>

#include <puck/input/binding.hpp>
#include <puck/input/command_sender.hpp>
#include <puck/input/events.hpp>
#include <puck/input/input.hpp>
#include <puck/input/input_driver.hpp>
#include <puck/input/keys.hpp>

#include <puck/platform/profile.hpp>
#include <puck/platform/storable.hpp>
#include <puck/platform/store.hpp>

#include <puck/gfx/animation.hpp>
#include <puck/gfx/blend.hpp>
#include <puck/gfx/shader.hpp>
#include <puck/gfx/texture.hpp>

#include <puck/audio/audio.hpp>
#include <puck/audio/sound.hpp>
#include <puck/audio/voice.hpp>

#include <puck/text/font.hpp>
#include <puck/text/text_style.hpp>

#include <puck/assets/assets.hpp>
#include <puck/assets/languages.hpp>
#include <puck/assets/phrase.hpp>
#include <puck/assets/preload.hpp>
#include <puck/assets/sprite_sheet.hpp>

#include <puck/collision/category.hpp>

#include <puck/physics/body_options.hpp>
#include <puck/physics/field_options.hpp>

#include <puck/scene/action.hpp>
#include <puck/scene/app_window.hpp>
#include <puck/scene/axes.hpp>
#include <puck/scene/body.hpp>
#include <puck/scene/camera.hpp>
#include <puck/scene/clips.hpp>
#include <puck/scene/director.hpp>
#include <puck/scene/field.hpp>
#include <puck/scene/hitbox.hpp>
#include <puck/scene/inspection.hpp>
#include <puck/scene/joint.hpp>
#include <puck/scene/label.hpp>
#include <puck/scene/lighting.hpp>
#include <puck/scene/movement.hpp>
#include <puck/scene/node.hpp>
#include <puck/scene/obstacle_graph.hpp>
#include <puck/scene/parallax.hpp>
#include <puck/scene/physics.hpp>
#include <puck/scene/query.hpp>
#include <puck/scene/ref.hpp>
#include <puck/scene/scale_mode.hpp>
#include <puck/scene/scene.hpp>
#include <puck/scene/sprite.hpp>
#include <puck/scene/timer.hpp>
#include <puck/scene/transition.hpp>

#include <puck/actions/appearance.hpp>
#include <puck/actions/basic.hpp>
#include <puck/actions/constraints.hpp>
#include <puck/actions/custom.hpp>
#include <puck/actions/ease.hpp>
#include <puck/actions/forces.hpp>
#include <puck/actions/motion.hpp>
#include <puck/actions/paths.hpp>
#include <puck/actions/sound.hpp>

#include <puck/tilemap/layers.hpp>
#include <puck/tilemap/map_object.hpp>
#include <puck/tilemap/navigation.hpp>
#include <puck/tilemap/tile.hpp>
#include <puck/tilemap/tile_grid.hpp>
#include <puck/tilemap/tile_map.hpp>
#include <puck/tilemap/tile_rule.hpp>
#include <puck/tilemap/tile_world.hpp>
#include <puck/tilemap/tileset.hpp>

#include <puck/particles/emitter.hpp>
#include <puck/particles/presets.hpp>

#include <puck/crowds/agent.hpp>
#include <puck/crowds/steering.hpp>
#include <puck/effects/color_matrix.hpp>
#include <puck/effects/crop_node.hpp>
#include <puck/effects/draw_node.hpp>
#include <puck/effects/effect.hpp>
#include <puck/effects/effect_node.hpp>
#include <puck/effects/lights.hpp>
#include <puck/effects/paint.hpp>
#include <puck/effects/render_to_texture.hpp>
#include <puck/effects/shape_node.hpp>
#include <puck/effects/shape_style.hpp>
#include <puck/effects/trail.hpp>
#include <puck/effects/transitions.hpp>
#include <puck/effects/warp.hpp>

#include <puck/ui/controls.hpp>
#include <puck/ui/displays.hpp>
#include <puck/ui/item_slot.hpp>
#include <puck/ui/layout.hpp>
#include <puck/ui/rebinding.hpp>
#include <puck/ui/text_field.hpp>
#include <puck/ui/theme.hpp>
#include <puck/ui/touch.hpp>
#include <puck/ui/widget.hpp>

#include <puck/spritekit/scene_file.hpp>

#include <puck/app/app.hpp>
#include <puck/app/options.hpp>
#include <puck/app/run_game.hpp>
