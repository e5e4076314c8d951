#pragma once

// Sheets, fonts and emitters, loaded from a path and drawn. Everything here throws FileError for a faulty file.

#include "commands.hpp"

#include "formats/file_kind.hpp"

#include <puck/assets/sprite_sheet.hpp>
#include <puck/particles/emitter_options.hpp>
#include <puck/scene/label.hpp>

namespace puck::tool {

/// Dark enough for added light, and light enough for black smoke.
inline constexpr Color backdrop = Color::from_hex(0x30333D);

/// Throws Error if the subject has a frame, text or image that its kind of file has no use for.
void require_fitting_options(const Subject& subject, formats::FileKind kind);

SpriteSheet open_sheet(const Subject& subject);
/// The subject's frame or else all of them, upright and untrimmed, in rows.
Image draw_sheet(const SpriteSheet& sheet, const Subject& subject);

/// The subject's text or else a sample, at the font's own size.
Ref<Label> add_font_sample(Node& parent, const Subject& subject);
/// On a clear background.
Image draw_font(const Subject& subject);

/// Warns of a missing or damaged texture.
EmitterOptions open_emitter(const Subject& subject);
/// With the emitter in the middle, on the backdrop. Without a time, it is shown at its fullest.
Image draw_emitter(const Subject& subject, std::optional<Seconds> time);

}  // namespace puck::tool
