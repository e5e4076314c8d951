#include "assets/cache.hpp"

#include "assets/sheet_data.hpp"
#include "audio/sound_data.hpp"
#include "gfx/shader_data.hpp"
#include "gfx/texture_source.hpp"
#include "text/face.hpp"

#include <unordered_set>

namespace puck::assets {
namespace {

struct IsUnused {
    bool operator()(const Texture& texture) const { return gfx::use_count_of(texture) == 1; }
    bool operator()(const Sound& sound) const { return detail::SoundAccess::use_count(sound) == 1; }
    bool operator()(const Font& font) const { return detail::FontAccess::is_unused(font); }
    bool operator()(const Shader& shader) const { return gfx::code_use_count_of(shader) == 1; }
    bool operator()(const SpriteSheet& sheet) const { return detail::SheetAccess::is_unused(sheet); }
    bool operator()(const std::shared_ptr<EmitterFile>& emitter) const { return emitter.use_count() == 1; }
    bool operator()(const std::string& /*text*/) const { return true; }
};

void replace_emitter(EmitterFile& emitter, EmitterFile fresh) {
    if (fresh.problem && !emitter.problem) throw FileError{*fresh.problem};
    if (emitter.texture && fresh.texture) {
        gfx::replace_texture(emitter.texture, fresh.texture);
        fresh.texture = emitter.texture;
    }
    fresh.revision = emitter.revision + 1;
    emitter = std::move(fresh);
}

/// Makes the handles that a game already holds show `fresh`.
void replace_asset(Asset& asset, Asset fresh) {
    if (const auto* texture = std::get_if<Texture>(&asset)) {
        gfx::replace_texture(*texture, std::get<Texture>(fresh));
    } else if (const auto* shader = std::get_if<Shader>(&asset)) {
        gfx::replace_shader_code(*shader, std::get<Shader>(fresh));
    } else if (const auto* sheet = std::get_if<SpriteSheet>(&asset)) {
        detail::SheetAccess::replace(*sheet, std::get<SpriteSheet>(fresh));
    } else if (const auto* sound = std::get_if<Sound>(&asset)) {
        detail::SoundAccess::replace(*sound, std::get<Sound>(fresh));
    } else if (const auto* font = std::get_if<Font>(&asset)) {
        detail::FontAccess::replace(*font, std::get<Font>(fresh));
    } else if (const auto* emitter = std::get_if<std::shared_ptr<EmitterFile>>(&asset)) {
        replace_emitter(**emitter, *std::get<std::shared_ptr<EmitterFile>>(fresh));
    } else {
        asset = std::move(fresh);
    }
}

bool can_be_released(const std::shared_ptr<CacheEntry>& entry, bool also_awaited) {
    const bool is_kept = entry.use_count() > 1 || entry->is_permanent || (entry->is_awaited && !also_awaited);
    return !is_kept && std::visit(IsUnused{}, entry->asset);
}

}  // namespace

CacheEntry* Cache::find(Use use, std::string_view name) const {
    const NameMap<CacheEntry*>& names = by_name_[static_cast<std::size_t>(use)];
    const auto found = names.find(name);
    return found == names.end() ? nullptr : found->second;
}

std::shared_ptr<CacheEntry> Cache::find(const Request& request) const {
    const auto found = by_source_.find({request.use, request.source});
    return found == by_source_.end() ? nullptr : found->second;
}

std::shared_ptr<CacheEntry> Cache::add(const Request& request, Loaded loaded) {
    std::shared_ptr<CacheEntry>& entry = by_source_[{request.use, request.source}];
    if (!entry) entry = std::make_shared<CacheEntry>();
    *entry = {request.use, std::move(loaded.asset)};
    if (request.use == Use::bytes) released_files_.erase(request.source);
    if (loaded.files.empty()) return entry;
    entry->watch = watcher_->watch(loaded.files, [owner = entry.get(), load = request.load] {
        Loaded fresh = load();
        replace_asset(owner->asset, std::move(fresh.asset));
        return fresh.files;
    });
    return entry;
}

void Cache::add_name(std::string_view name, CacheEntry& entry) {
    by_name_[static_cast<std::size_t>(entry.use)].insert_or_assign(std::string{name}, &entry);
}

std::size_t Cache::release(bool also_awaited) {
    // Decided once, because another thread may let go of an asset at any moment.
    std::unordered_set<const CacheEntry*> unused;
    std::size_t count = 0;
    for (const auto& [source, entry] : by_source_) {
        if (!can_be_released(entry, also_awaited)) continue;
        unused.insert(entry.get());
        if (entry->use == Use::bytes) {
            released_files_[source.second] =
                watcher_->watch({source.second}, [path = source.second] { return std::vector{path}; });
        }
        count += entry->use == Use::path ? 0 : 1;
    }
    for (NameMap<CacheEntry*>& names : by_name_) {
        std::erase_if(names, [&](const auto& name) { return unused.contains(name.second); });
    }
    std::erase_if(by_source_, [&](const auto& source) { return unused.contains(source.second.get()); });
    return count;
}

bool Cache::release(const Request& request) {
    const auto found = by_source_.find({request.use, request.source});
    if (found == by_source_.end()) return true;
    if (!can_be_released(found->second, false)) return false;
    std::erase_if(by_name_[static_cast<std::size_t>(request.use)],
                  [&](const auto& name) { return name.second == found->second.get(); });
    by_source_.erase(found);
    return true;
}

}  // namespace puck::assets
