#pragma once

#include <puck/platform/storable.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace puck {

namespace detail {
struct StoreAccess;
}

/// A game's saved values, by key. A key is any UTF-8 text but the empty one; a string value is any bytes.
///
/// `get` gives the fallback when the key is missing or its value does not fit the type: 2 fits a double and 2.0 an
/// int, but 2.5 does not, nor does 300 fit a std::uint8_t. A list fits if all its items do, and a shorter one
/// fills the head of a std::array. A field of a record that is missing or does not fit stays as the fallback has it or,
/// in a list, as a new record does. `set` throws Error for a number that is not finite, and for a value that would take
/// the file over 16 MiB.
class Store {
public:
    /// A throwaway store, which has no file.
    Store();
    /// Loads the file if there is one. One that is damaged, unreadable or from a newer version is never written to:
    /// the store logs a warning, sets problem(), and uses a recovery file beside it instead. A recording carries
    /// what the game finds in it, and a replay or a bot saves to a copy in memory.
    explicit Store(std::string path);
    /// Does not save.
    ~Store();
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    template <Storable T>
    T get(std::string_view key, T fallback) const {
        find(key).read(fallback);
        return fallback;
    }
    std::string get(std::string_view key, const StorableText auto& fallback) const {
        return get(key, std::string{std::string_view{fallback}});
    }
    Vec2 get(std::string_view key, Vec2 fallback) const { return get<Vec2>(key, fallback); }

    template <Storable T>
    void set(std::string_view key, const T& value) {
        put(key, &value,
            [](const detail::SaveWriter& writer, const void* given) { writer.write(*static_cast<const T*>(given)); });
    }
    void set(std::string_view key, const StorableText auto& text) { set(key, std::string{std::string_view{text}}); }
    void set(std::string_view key, Vec2 value) { set<Vec2>(key, value); }

    bool has(std::string_view key) const;
    /// Harmless for a key that is not there.
    void remove(std::string_view key);
    /// The next save empties the file too, whoever has written to it.
    void clear();
    /// Sorted by their bytes.
    std::vector<std::string> keys() const;

    /// Writes the file and waits for the disk, which takes milliseconds; the App also saves changes by itself. The
    /// file is either the old one or the new one, whatever happens. Keys that were not set or removed here stay as
    /// the file has them. Throws FileError, as for a full disk.
    void save();

    /// The file that save() writes; empty for a throwaway store.
    std::string path() const;
    /// Why the file could not be used, or the last save failed, in words for the player; empty when all is well.
    /// Replays do not record it or path(), so the game's state must not depend on them.
    std::string problem() const;

private:
    friend struct detail::StoreAccess;
    struct State;

    detail::SaveReader find(std::string_view key) const;
    void put(std::string_view key, const void* value, void (*write)(const detail::SaveWriter&, const void*));

    std::unique_ptr<State> state_;
};

}  // namespace puck
