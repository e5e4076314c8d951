#include "pictures.hpp"

#include "survey.hpp"

#include "assets/loaders.hpp"
#include "core/format.hpp"
#include "particles/from_file.hpp"
#include "text/face.hpp"

#include <puck/app/app.hpp>
#include <puck/particles/emitter.hpp>

#include <algorithm>
#include <cmath>

namespace puck::tool {
namespace {

using formats::FileKind;

constexpr int gap_between_frames = 2;
/// So that a small file cannot ask for gigabytes of empty margins.
constexpr double most_contact_pixels = 1 << 25;
constexpr float largest_text_picture = 8192;
constexpr float smallest_emitter_picture = 256;
constexpr float largest_emitter_picture = 1024;

constexpr const char* sample_text = "The quick brown fox\njumps over the lazy dog.\nAVAST, WAVY TOY! 0123456789";

/// A headless App whose scene is as large as its screenshots.
struct Easel {
    explicit Easel(Color background) { scene->set_background(background); }

    Image picture(Vec2 size) {
        scene->set_paused(true);
        app.resize(size);
        app.tick();
        return app.screenshot();
    }

    App app{{.headless = true, .scale_mode = ScaleMode::resize}};
    Ref<Scene> scene = app.start();
};

void require_small_enough(const Subject& subject, double pixels) {
    if (pixels <= most_contact_pixels) return;
    throw FileError{subject.file, "",
                    format_text("its picture would have more pixels than the limit of {:.0f}", most_contact_pixels)};
}

Vec2 pixels_of(const Texture& texture) {
    return texture.size() * texture.scale();
}

Image contact_sheet(const SpriteSheet& sheet, const Subject& subject) {
    constexpr Vec2 gap{gap_between_frames, gap_between_frames};
    double area = 0;
    float widest = 0;
    for (int index = 0; index < sheet.frame_count(); ++index) {
        const Vec2 size = pixels_of(sheet.frame(index)) + gap;
        area += double{size.x} * size.y;
        widest = std::max(widest, size.x);
    }
    const float row_width = std::max(widest, static_cast<float>(std::sqrt(area * 1.5)));

    std::vector<Vec2> corners;
    Vec2 pen;
    Vec2 extent;
    for (int index = 0; index < sheet.frame_count(); ++index) {
        const Vec2 size = pixels_of(sheet.frame(index));
        if (pen.x + size.x > row_width) pen = {0, extent.y + gap.y};
        corners.push_back(pen);
        extent = {std::max(extent.x, pen.x + size.x), std::max(extent.y, pen.y + size.y)};
        pen.x += size.x + gap.x;
    }
    require_small_enough(subject, double{extent.x} * extent.y);

    const auto whole = [](float value) { return static_cast<int>(std::lround(value)); };
    Image picture{whole(extent.x), whole(extent.y)};
    for (int index = 0; index < sheet.frame_count(); ++index) {
        picture.paste(sheet.frame(index).image(), whole(corners[index].x), whole(corners[index].y));
    }
    return picture;
}

/// When births and deaths have come into balance, or else soon after the last birth.
Seconds fullest_moment(const EmitterOptions& options) {
    const Seconds life = std::max(options.lifetime.mean, options.lifetime.spread);
    Seconds last_birth = options.duration.value_or(Seconds::max());
    if (options.total > 0 && options.rate > 0)
        last_birth = std::min(last_birth, Seconds{options.total / double{options.rate}});
    return last_birth > life ? life : last_birth + life / 5;
}

}  // namespace

void require_fitting_options(const Subject& subject, FileKind kind) {
    const auto refuse = [&](const char* flag, const char* wanted) {
        fail("{} is for {}, but the kind of {} is \"{}\"", flag, wanted, subject.file, name_of(kind));
    };
    if (subject.frame && kind != FileKind::sheet) refuse("--frame", "a sheet");
    if (subject.is_whole && kind != FileKind::scene) refuse("--whole", "a scene");
    if (subject.text && kind != FileKind::bitmap_font) refuse("--text", "a font");
    if (subject.level && kind != FileKind::world) refuse("--level", "an LDtk project or a Tiled world");
    const bool has_image = kind == FileKind::sheet || kind == FileKind::bitmap_font || kind == FileKind::emitter;
    if (!subject.image.empty() && !has_image) refuse("--image", "a sheet, font or emitter");
}

SpriteSheet open_sheet(const Subject& subject) {
    std::vector<std::string> images;
    return assets::load_sheet(std::vector<assets::FoundFile>{{subject.file}}, subject.image, images);
}

Image draw_sheet(const SpriteSheet& sheet, const Subject& subject) {
    if (!subject.frame) return contact_sheet(sheet, subject);
    const Texture frame = sheet.frame(*subject.frame);
    require_small_enough(subject, double{pixels_of(frame).x} * pixels_of(frame).y);
    return frame.image();
}

Ref<Label> add_font_sample(Node& parent, const Subject& subject) {
    LabelStyle style;
    if (is_outline_font(subject.file)) {
        style.font = Font::from_file(subject.file);
    } else {
        style.font = detail::FontAccess::from_face(text::open_bitmap_face(subject.file, {.image = subject.image}));
        style.font_size = style.font.native_size();
    }
    style.align = TextAlign::left;
    return parent.add<Label>(subject.text.value_or(sample_text), style);
}

Image draw_font(const Subject& subject) {
    Easel easel{colors::clear};
    const Ref<Label> label = add_font_sample(*easel.scene, subject);
    // Ink may reach past the box of the lines.
    const Rect box = label->local_bounds().expanded(std::ceil(label->font_size() / 4));
    const Vec2 size{std::ceil(box.width()), std::ceil(box.height())};
    if (std::max(size.x, size.y) > largest_text_picture) {
        throw FileError{subject.file, "",
                        format_text("the text would be more than {} pixels long", largest_text_picture)};
    }
    require_small_enough(subject, double{size.x} * size.y);
    label->teleport(-box.min);
    return easel.picture(size);
}

EmitterOptions open_emitter(const Subject& subject) {
    const assets::EmitterFile file = assets::load_emitter(subject.file, {.image = subject.image});
    if (file.problem) warn("{} (a soft dot takes its place)", file.problem->what());
    return particles::options_from_file(file);
}

Image draw_emitter(const Subject& subject, std::optional<Seconds> time) {
    EmitterOptions options = open_emitter(subject);
    options.stay_behind = false;
    Easel easel{backdrop};
    const Ref<Emitter> emitter = easel.scene->add<Emitter>(options);
    emitter->advance(time.value_or(fullest_moment(options)));

    float reach = 0;
    for (const ParticleState& particle : emitter->particles()) {
        reach = std::max({reach, std::abs(particle.position.x), std::abs(particle.position.y)});
    }
    const float wanted = 2 * std::ceil(reach + smallest_emitter_picture / 4);
    const float side = std::clamp(wanted, smallest_emitter_picture, largest_emitter_picture);
    emitter->teleport({side / 2, side / 2});
    return easel.picture({side, side});
}

}  // namespace puck::tool
