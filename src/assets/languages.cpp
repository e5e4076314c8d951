#include <puck/assets/languages.hpp>

#include "assets/access.hpp"
#include "assets/bundles.hpp"
#include "assets/language_code.hpp"
#include "assets/languages_state.hpp"
#include "assets/wording.hpp"
#include "core/format.hpp"
#include "formats/document/resolver.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

#include <exception>

namespace puck {
namespace {

using detail::LanguagesState;

/// Those of the first place among the assets that has any.
std::vector<std::string> find_po_files(const Assets& game_assets, std::string_view name) {
    std::vector<std::string> paths;
    std::string searched;
    for (const std::string& root : game_assets.folders()) {
        const std::string folder = platform::join_path(root, platform::with_forward_slashes(name));
        for (const std::string& file : assets::names_in(folder)) {
            if (assets::has_extension(file, "po")) paths.push_back(platform::join_path(folder, file));
        }
        if (!paths.empty()) return paths;
        searched += (searched.empty() ? "" : ", ") + folder;
    }
    throw FileError{std::string{name}, "", "there is no .po file in " + searched};
}

formats::StringTable read_string_table(const std::string& path) {
    formats::StringTable table = formats::parse_po(platform::read_file(path), path);
    for (const FileError& warning : table.warnings) {
        warn("{}", warning.what());
    }
    return table;
}

std::string choose_language(const LanguagesState& state, std::string_view wanted) {
    if (state.codes.empty()) return {};
    const std::string* nearest = assets::nearest_language(state.codes, wanted);
    return nearest != nullptr ? *nearest : state.codes.front();
}

}  // namespace

const std::string* LanguagesState::translation(const std::string& language, std::string_view key,
                                               std::optional<std::uint64_t> count) const {
    if (codes.empty()) return nullptr;
    const std::string_view chain[] = {language, assets::base_language(language), codes.front()};
    for (const std::string_view code : chain) {
        const auto file = files.find(code);
        if (file == files.end()) continue;
        if (const std::string* found = file->second->table.find(key, count)) return found;
    }
    return nullptr;
}

void LanguagesState::tell_followers() const {
    std::exception_ptr failure;
    for (const std::function<void()>& follower : followers) {
        try {
            follower();
        } catch (const Error&) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

Languages::Languages(Assets& assets, std::string_view system)
    : state_{std::make_unique<LanguagesState>(LanguagesState{.assets = &assets, .preferred = std::string{system}})} {}

Languages::~Languages() = default;

void Languages::load(std::string_view folder, std::string_view source) {
    if (source.empty()) fail("Languages::load: the source language has no code");
    LanguagesState& state = *state_;
    decltype(state.files) files;
    std::vector<std::string> codes{std::string{source}};
    for (const std::string& path : find_po_files(*state.assets, folder)) {
        const auto file = std::make_shared<LanguagesState::File>();
        file->table = read_string_table(path);
        file->watch = detail::AssetsAccess::watcher(*state.assets).watch({path}, [&state, &table = file->table, path] {
            table = read_string_table(path);
            state.tell_followers();
            return std::vector{path};
        });
        const std::string code{formats::stem_of(path)};
        if (files.emplace(code, file).second && code != source) codes.push_back(code);
    }
    state.files = std::move(files);
    state.codes = std::move(codes);
    state.current = choose_language(state, state.preferred);
    state.tell_followers();
}

std::vector<std::string> Languages::available() const {
    return state_->codes;
}

std::string Languages::current() const {
    return state_->current;
}

void Languages::set_current(std::string_view code) {
    if (state_->codes.empty()) fail("Languages::set_current: there are no languages; call load() first");
    std::string chosen = choose_language(*state_, code);
    if (chosen == state_->current) return;
    state_->current = std::move(chosen);
    state_->tell_followers();
}

std::string Languages::system() const {
    return state_->preferred.substr(0, state_->preferred.find(','));
}

std::string Languages::text(const Phrase& phrase) const {
    return assets::word(phrase, *this, {}).text;
}

std::string Languages::text(const Phrase& phrase, std::string_view code) const {
    return assets::word_in(phrase, *state_, choose_language(*state_, code), {}).text;
}

}  // namespace puck
