#pragma once

#include "assets/watcher.hpp"
#include "formats/po/po.hpp"

#include <puck/assets/languages.hpp>

#include <functional>
#include <list>
#include <map>

namespace puck::detail {

struct LanguagesState {
    struct File {
        formats::StringTable table{};
        assets::Watch watch{};
    };

    /// By `language`'s own table, or by those that it falls back on. Null if none has the message.
    const std::string* translation(const std::string& language, std::string_view key,
                                   std::optional<std::uint64_t> count) const;
    /// Calls every follower, and then throws what the first to fail threw.
    void tell_followers() const;

    Assets* assets = nullptr;
    /// The player's languages, with commas between them.
    std::string preferred{};
    /// The source language comes first.
    std::vector<std::string> codes{};
    std::string current{};
    /// Shared only so that a game which loads none links no code for them.
    std::map<std::string, std::shared_ptr<File>, std::less<>> files{};
    /// They run none of a game's code.
    std::list<std::function<void()>> followers{};
};

struct LanguagesAccess {
    static LanguagesState& state(const Languages& languages) { return *languages.state_; }
};

}  // namespace puck::detail
