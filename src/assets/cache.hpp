#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace puck::assets {

struct NameHash {
    using is_transparent = void;

    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// A map that is searched by a string_view without allocating.
template <class Value>
using NameMap = std::unordered_map<std::string, Value, NameHash, std::equal_to<>>;

/// The loaded assets of one kind. Each is kept once, under its source (the path of its file), however many spellings of
/// its name are in use.
template <class Asset>
class Cache {
public:
    /// Null unless load() has been given this very name.
    const Asset* find(std::string_view name) const {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? nullptr : found->second;
    }

    /// Calls `make` unless the source is loaded already. If that throws, nothing is remembered.
    template <class Make>
    const Asset& load(std::string_view name, const std::string& source, const Make& make) {
        auto found = by_source_.find(source);
        if (found == by_source_.end()) found = by_source_.emplace(source, make()).first;
        by_name_.insert_or_assign(std::string{name}, &found->second);
        return found->second;
    }

    /// Makes `asset` what the name and the source stand for, whatever they did before.
    void replace(std::string_view name, const std::string& source, Asset asset) {
        const auto place = by_source_.insert_or_assign(source, std::move(asset)).first;
        by_name_.insert_or_assign(std::string{name}, &place->second);
    }

    /// Returns how many assets went.
    template <class IsUnused>
    std::size_t release(const IsUnused& is_unused) {
        std::erase_if(by_name_, [&](const auto& entry) { return is_unused(*entry.second); });
        const std::size_t before = by_source_.size();
        // Another thread may let go of an asset between the two passes, so the names decide what stays.
        std::unordered_set<const Asset*> named;
        for (const auto& entry : by_name_) {
            named.insert(entry.second);
        }
        std::erase_if(by_source_, [&](const auto& entry) { return !named.contains(&entry.second); });
        return before - by_source_.size();
    }

private:
    std::map<std::string, Asset> by_source_;
    NameMap<const Asset*> by_name_;
};

}  // namespace puck::assets
