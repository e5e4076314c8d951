#include "effects/scene_lights.hpp"
#include "core/trig.hpp"

#include "core/hash.hpp"
#include "core/require.hpp"
#include "drawing/looks.hpp"
#include "drawing/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace puck::effects {
namespace {

/// The box around all that a light reaches.
Rect reach_of(const gfx::LightSet::Light& light) {
    return Rect{light.position, light.position}.expanded(light.radius);
}

constexpr int shadow_steps = gfx::LightSet::shadow_steps;
constexpr float steps_in_a_radian = shadow_steps / (2 * pi);
/// The tallest texture that every graphics card takes.
constexpr int most_shadow_rows = 2048;
using Reaches = std::array<float, shadow_steps>;

const std::array<Vec2, shadow_steps>& shadow_directions() {
    static const auto directions = [] {
        std::array<Vec2, shadow_steps> table;
        for (int step = 0; step < shadow_steps; ++step) {
            table[step] = unit_vector(Angle::from_radians((step + 0.5) / steps_in_a_radian - pi));
        }
        return table;
    }();
    return directions;
}

/// The ends are measured from the light, and go anticlockwise round it.
void block_directions(Vec2 from, Vec2 to, Reaches& reaches) {
    const auto step_after = [](Vec2 point) {
        return static_cast<int>(std::ceil((angle_of(point).radians() + pi) * steps_in_a_radian - 0.5f));
    };
    const std::array<Vec2, shadow_steps>& directions = shadow_directions();
    const int first = step_after(from);
    const int count = (step_after(to) - first + shadow_steps) % shadow_steps;
    if (count > shadow_steps / 2 + 1) return;  // rounding has swapped the ends of an edge that is seen end on
    for (int step = first; step < first + count; ++step) {
        const float slant = cross(directions[step % shadow_steps], to - from);
        float& reach = reaches[step % shadow_steps];
        if (slant > 0) reach = std::min(reach, cross(from, to) / slant);
    }
}

/// The alpha that the node inherits and has; zero while it or an ancestor is hidden.
float presence_of(const detail::NodeTable& nodes, detail::Slot slot) {
    float total = 1;
    for (; slot != detail::no_slot; slot = nodes.parent_of(slot)) {
        total *= nodes.shown[slot] != 0 ? nodes.alpha[slot] : 0;
    }
    return total;
}

using gfx::LightSet;

constexpr std::size_t cell_count = std::size_t{LightSet::grid_side} * LightSet::grid_side;
constexpr std::size_t vectors_in_a_light = 3;
/// Every graphics card takes a texture of 2,048 rows. That is room for 8,000 lights that each fill the view.
constexpr std::size_t largest_light_table = std::size_t{2048} * LightSet::table_width;

/// Calls `visit` with the number of each cell that the light may reach.
template <class Visit>
void for_cells(const LightSet::Light& light, Rect grid, const Visit& visit) {
    const auto cell_at = [](float share) {
        return share > 0 ? static_cast<int>(std::min(share * LightSet::grid_side, LightSet::grid_side - 1.0f)) : 0;
    };
    const Vec2 low = (reach_of(light).min - grid.min) / grid.size();
    const Vec2 high = (reach_of(light).max - grid.min) / grid.size();
    for (int row = cell_at(low.y); row <= cell_at(high.y); ++row) {
        for (int column = cell_at(low.x); column <= cell_at(high.x); ++column) {
            visit(row * LightSet::grid_side + column);
        }
    }
}

}  // namespace

SceneLights& SceneLights::of(detail::Stage& stage) {
    std::unique_ptr<detail::LightSource>& source = stage.system<detail::Looks>().surfaces.lights;
    if (!source) source = std::make_unique<SceneLights>(stage);
    return static_cast<SceneLights&>(*source);
}

void SceneLights::begin_view(Rect view) {
    view_ = view;
    is_prepared_ = false;
    for (Selection& selection : selections_) {
        selection.is_current = false;
    }
}

void SceneLights::widen_view(Rect area) {
    if (!is_finite(area.size()) || view_.contains(area)) return;
    view_ = united(view_, area);
    if (!is_prepared_ || std::ranges::none_of(culled_, [this](Rect reach) { return intersects(reach, view_); })) return;
    prepare();
    // At once, as the looks that are already placed point to them and do not ask again.
    for (Selection& selection : selections_) {
        if (selection.is_current) select(selection);
    }
}

const gfx::LightSet* SceneLights::lights_for(const Lighting& lighting) {
    if (lighting.lit_by.empty()) return nullptr;
    if (!is_prepared_) prepare();
    if (!categories_.has(lighting.lit_by)) return nullptr;

    const auto found = std::ranges::find_if(selections_, [&](const Selection& known) {
        return known.lit_by == lighting.lit_by && known.shadowed_by == lighting.shadowed_by;
    });
    const bool is_new = found == selections_.end();
    if (is_new) selections_.push_back({lighting.lit_by, lighting.shadowed_by});
    Selection& selection = is_new ? selections_.back() : *found;
    if (!selection.is_current) select(selection);
    return &selection.set;
}

void SceneLights::prepare() {
    is_prepared_ = true;
    categories_ = {};
    ambients_.clear();
    points_.clear();
    culled_.clear();
    const detail::ViewFilter& filter = stage_->system<detail::Painter>().view().filter;
    for (const auto& [id, part] : lights) {
        if (filter.shows(part->slot())) add_light(*part);
    }

    edges_.clear();
    Rect lit_area = view_;
    for (const Shining& shining : points_) {
        lit_area = united(lit_area, reach_of(shining.light));
    }
    for (const auto& [id, caster] : casters) {
        if (filter.shows(caster->slot())) add_edges(*caster, lit_area);
    }
    int rows = 0;
    for (Shining& shining : points_) {
        if (shining.light.shadow_opacity > 0 && rows < most_shadow_rows) cast_shadows(shining, rows);
        if (shining.light.shadow_row >= 0) ++rows;
    }

    Hasher hasher;
    for (const std::vector<Shining>* list : {&ambients_, &points_}) {
        for (const Shining& shining : *list) {
            hasher.add(std::string_view{reinterpret_cast<const char*>(&shining.light), sizeof(shining.light)});
            hasher.add_word(shining.category.bits());
        }
    }
    for (const Edge& edge : edges_) {
        hasher.add(edge.from);
        hasher.add(edge.to);
        hasher.add_word(edge.blocks.bits());
    }
    fingerprint_ = hasher.value();
}

void SceneLights::add_light(const detail::LightPart& part) {
    const detail::NodeTable& nodes = stage_->nodes;
    const LightOptions& options = part.options;
    categories_ = categories_ | options.category;  // a light that is off still leaves its sprites in the dark
    const float strength = presence_of(nodes, part.slot()) * options.intensity * options.color.a;
    if (strength <= 0) return;

    gfx::LightSet::Light light{
        .red = options.color.r * strength, .green = options.color.g * strength, .blue = options.color.b * strength};
    if (!part.is_ambient) {
        const Transform to_world = stage_->system<detail::Painter>().drawn_transform(part.slot());
        const float scale = std::sqrt(std::abs(to_world.determinant()));
        light.position = to_world.origin;
        light.radius = options.radius * scale;
        light.height = options.height * scale;
        light.falloff = options.falloff;
        light.shadow_opacity = options.shadow_opacity;
        light.shadow_blur = std::max(1.0f, std::round(options.shadow_softness.radians() * steps_in_a_radian));
        if (!std::isnormal(light.radius) || !is_finite(light.position)) return;
        if (!intersects(reach_of(light), view_)) {
            culled_.push_back(reach_of(light));
            return;
        }
    }
    (part.is_ambient ? ambients_ : points_).push_back({light, options.category});
}

void SceneLights::add_edges(const detail::CasterPart& caster, Rect lit_area) {
    const detail::NodeTable& nodes = stage_->nodes;
    if (presence_of(nodes, caster.slot()) == 0) return;
    const Transform to_world = stage_->system<detail::Painter>().drawn_transform(caster.slot());
    for (const Polyline& line : caster.lines) {
        add_line(line.points, line.closed, to_world, caster.blocks);
    }
    if (!caster.outline.empty()) return;

    const Rect box = stage_->node(nodes.parent_of(caster.slot())).local_bounds();
    if (!intersects(to_world.bounds_of(box), lit_area)) return;
    add_line(std::array{box.min, Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}, true, to_world,
             caster.blocks);
}

// Of a closed line only the far side stops a light, so that the thing itself is lit.
void SceneLights::add_line(std::span<const Vec2> points, bool closed, const Transform& to_world, Mask blocks) {
    const bool is_mirrored = to_world.determinant() < 0;
    for (std::size_t index = closed ? 0 : 1; index < points.size(); ++index) {
        const Vec2 from = to_world.apply(points[(index + points.size() - 1) % points.size()]);
        const Vec2 to = to_world.apply(points[index]);
        if (!closed || !is_mirrored) edges_.push_back({from, to, blocks});
        if (!closed || is_mirrored) edges_.push_back({to, from, blocks});
    }
}

void SceneLights::cast_shadows(Shining& shining, int row) {
    gfx::LightSet::Light& light = shining.light;
    Reaches reaches;
    reaches.fill(light.radius);
    for (const Edge& edge : edges_) {
        const Vec2 from = edge.from - light.position;
        const Vec2 to = edge.to - light.position;
        const bool is_near = intersects(united({edge.from, edge.from}, {edge.to, edge.to}), reach_of(light));
        if (!is_near || !edge.blocks.has(shining.category) || !std::isfinite(cross(from, to)) || cross(from, to) <= 0)
            continue;
        block_directions(from, to, reaches);
        light.shadow_row = static_cast<float>(row);
    }
    if (light.shadow_row < 0) return;

    if (row >= shadows_.height()) {
        Image taller{shadow_steps, std::max(2 * row, 8)};
        std::ranges::copy(shadows_.pixels(), taller.pixels().begin());
        shadows_ = std::move(taller);
    }
    const std::span<Pixel> pixels = shadows_.pixels().subspan(static_cast<std::size_t>(row) * shadow_steps);
    for (int step = 0; step < shadow_steps; ++step) {
        const auto reach = static_cast<int>(reaches[step] / light.radius * 65'535);
        pixels[step] = {static_cast<std::uint8_t>(reach >> 8), static_cast<std::uint8_t>(reach)};
    }
}

void SceneLights::select(Selection& selection) {
    gfx::LightSet& set = selection.set;
    selection.is_current = true;
    set.ambient = {};
    selected_.clear();
    set.shadows = shadows_.empty() ? nullptr : &shadows_;
    set.fingerprint = fingerprint_;
    for (const Shining& shining : ambients_) {
        if (!shining.category.has(selection.lit_by)) continue;
        set.ambient[0] += shining.light.red;
        set.ambient[1] += shining.light.green;
        set.ambient[2] += shining.light.blue;
    }
    for (const Shining& shining : points_) {
        if (!shining.category.has(selection.lit_by)) continue;
        selected_.push_back(shining.light);
        if (!shining.category.has(selection.shadowed_by)) selected_.back().shadow_row = -1;
    }
    make_light_table(selected_, view_, set);
}

void make_light_table(std::span<const LightSet::Light> lights, Rect view, LightSet& set) {
    set.grid = view;
    std::array<std::size_t, cell_count> counts{};
    std::size_t size = cell_count;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (size + vectors_in_a_light + cell_count > largest_light_table) {
            lights = lights.first(index);
            break;
        }
        size += vectors_in_a_light;
        for_cells(lights[index], view, [&](int cell) {
            ++counts[cell];
            ++size;
        });
    }

    set.table.assign((size + LightSet::table_width - 1) / LightSet::table_width * LightSet::table_width, {});
    std::size_t start = cell_count + lights.size() * vectors_in_a_light;
    for (std::size_t cell = 0; cell < cell_count; ++cell) {
        set.table[cell] = {static_cast<float>(start), static_cast<float>(start)};
        start += counts[cell];
    }
    std::size_t place = cell_count;
    for (const LightSet::Light& light : lights) {
        std::memcpy(static_cast<void*>(&set.table[place]), &light, sizeof(light));
        for_cells(light, view, [&](int cell) {
            const auto end = static_cast<std::size_t>(set.table[cell][1]++);
            set.table[end] = {light.position.x, light.position.y, light.radius, static_cast<float>(place)};
        });
        place += vectors_in_a_light;
    }
}

}  // namespace puck::effects
