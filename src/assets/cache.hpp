#pragma once

#include "assets/loaders.hpp"
#include "assets/watcher.hpp"

#include <puck/gfx/shader.hpp>
#include <puck/text/font.hpp>

#include <array>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

namespace puck::assets {

struct NameHash {
    using is_transparent = void;

    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// A map that is searched by a string_view without allocating.
template <class Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

/// The ways of asking for a name.
enum class Use { texture, sound, music, font, shader, sheet, emitter, path, bytes };
inline constexpr std::size_t use_count = static_cast<std::size_t>(Use::bytes) + 1;

using Asset = std::variant<Texture, Sound, Font, Shader, SpriteSheet, std::shared_ptr<EmitterFile>, std::string>;

struct Loaded {
    Asset asset{};
    /// Those that make it load again when they change.
    std::vector<std::string> files{};
};

/// A name that has been looked up.
struct Request {
    Use use = Use::texture;
    /// The same for every spelling of the name: as a rule, the path of the file.
    std::string source{};
    /// Safe on any thread. Throws FileError.
    std::function<Loaded()> load{};
};

struct CacheEntry {
    Use use = Use::texture;
    Asset asset{};
    Watch watch{};
    /// Preloaded, and not yet asked for.
    bool is_awaited = false;
    /// Made by the game, and so not to be loaded again.
    bool is_permanent = false;
};

/// The loaded assets. Each is kept once, however many spellings of its name are in use.
class Cache {
public:
    explicit Cache(Watcher& watcher) : watcher_{&watcher} {}

    /// Null unless add_name() has been given this very name.
    CacheEntry* find(Use use, std::string_view name) const;
    /// Null unless it is loaded. Whoever holds the result keeps it from being released.
    std::shared_ptr<CacheEntry> find(const Request& request) const;

    /// Takes the place of what the source stood for before.
    std::shared_ptr<CacheEntry> add(const Request& request, Loaded loaded);
    void add_name(std::string_view name, CacheEntry& entry);

    /// Forgets what nothing else holds, and returns how many files that was.
    std::size_t release(bool also_awaited);
    /// The same for one source, unless it is awaited. False if it stays.
    bool release(const Request& request);

    /// By their use and source.
    const auto& entries() const { return by_source_; }

private:
    Watcher* watcher_;
    /// A game keeps what it has made of a data file and not its bytes, and should still hear when the file changes.
    std::map<std::string, Watch> released_files_;
    std::map<std::pair<Use, std::string>, std::shared_ptr<CacheEntry>> by_source_;
    std::array<NameMap<CacheEntry*>, use_count> by_name_;
};

}  // namespace puck::assets
