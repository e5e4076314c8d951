#include <puck/platform/store.hpp>

#include "core/format.hpp"
#include "formats/document/unicode.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "platform/save_storage.hpp"
#include "platform/work_queue.hpp"
#include "saves/kept_file.hpp"
#include "saves/session.hpp"
#include "saves/store_access.hpp"

#include <set>

namespace puck {

struct Store::State {
    ~State() { background.wait_for(last_save); }

    /// For every use of the values. A slot that a game meets for the first time is recorded, or replayed.
    State& in_game();
    void open();
    void enter_sandbox(std::shared_ptr<saves::Sandbox> given);
    void replace_values(saves::SaveValues given);
    void put(std::string_view key, saves::SaveValue value);
    void touch(std::string_view key);

    saves::SaveChanges take_changes();
    void start_saving();
    /// Takes note of how a save that has ended went. With `waits`, no save is under way afterwards.
    void finish_saving(bool waits);
    void read_file_status();
    void log_failure();

    saves::SaveValues values;
    /// Of the file that they would make.
    std::size_t size = saves::save_frame_size;
    /// The keys that were set or removed since the last save. A save leaves the file's other keys as they are.
    std::set<std::string, std::less<>> touched;
    bool changed = false;

    /// Empty unless this is a slot: a store with a path, and not the App's own.
    std::string slot_location;
    std::uint64_t session_id = 0;
    /// Where a slot is saved, for good, once a replay or a bot has used it.
    std::shared_ptr<saves::Sandbox> sandbox;

    // Copies of what `file` says, which can be read while it is being saved.
    std::string path;
    std::string problem;
    std::optional<FileError> failure;
    bool failure_logged = false;

    // The background has these two while `is_saving`.
    std::optional<saves::KeptFile> file;
    saves::SaveChanges being_saved;
    bool is_saving = false;
    platform::WorkQueue::Ticket last_save = 0;
    platform::WorkQueue background;
};

Store::State& Store::State::in_game() {
    saves::Session* const session = slot_location.empty() ? nullptr : saves::Session::of_game();
    if (session == nullptr || session->id() == session_id) return *this;
    session_id = session->id();
    if (auto given = saves::Session::sandbox()) enter_sandbox(std::move(given));
    if (auto played = session->take_played(slot_location)) replace_values(std::move(*played));
    session->record(slot_location, values);
    return *this;
}

void Store::State::open() {
    file.emplace(path);
    replace_values(file->values());
    read_file_status();
}

void Store::State::enter_sandbox(std::shared_ptr<saves::Sandbox> given) {
    sandbox = std::move(given);
    file.reset();
    path.clear();
    problem.clear();
    failure.reset();
}

void Store::State::replace_values(saves::SaveValues given) {
    values = std::move(given);
    size = saves::save_frame_size;
    for (const auto& [key, value] : values) {
        size += saves::encoded_size(key, value);
    }
}

void Store::State::put(std::string_view key, saves::SaveValue value) {
    const auto found = values.find(key);
    const bool is_new = found == values.end();
    if (is_new && key.empty()) fail("Store::set: the key is empty");
    if (is_new && !formats::is_utf8(key)) fail("Store::set: the key is not valid UTF-8");
    const std::size_t new_size =
        size - (is_new ? 0 : saves::encoded_size(key, found->second)) + saves::encoded_size(key, value);
    if (new_size > saves::max_save_size && new_size > size) {
        fail("Store::set: \"{}\" would make the save {} bytes, which is over the limit of {}", key, new_size,
             saves::max_save_size);
    }
    size = new_size;
    changed |= is_new || found->second != value;
    touch(key);
    if (is_new) {
        values.emplace(key, std::move(value));
    } else {
        found->second = std::move(value);
    }
}

void Store::State::touch(std::string_view key) {
    if ((file || sandbox) && !touched.contains(key)) touched.emplace(key);
}

saves::SaveChanges Store::State::take_changes() {
    saves::SaveChanges changes;
    for (const std::string& key : touched) {
        const auto found = values.find(key);
        changes.emplace_hint(changes.end(), key, found == values.end() ? std::nullopt : std::optional{found->second});
    }
    touched.clear();
    changed = false;
    return changes;
}

void Store::State::start_saving() {
    being_saved = take_changes();
    is_saving = true;
}

void Store::State::finish_saving(bool waits) {
    if (!is_saving || (!waits && !background.is_done(last_save))) return;
    background.wait_for(last_save);
    is_saving = false;
    for (const auto& [key, value] : std::exchange(being_saved, {})) {
        touch(key);
        changed = true;
    }
    read_file_status();
    if (!failure) failure_logged = false;
}

void Store::State::read_file_status() {
    path = file->path();
    problem = file->problem();
    failure = file->failure();
    for (const std::string& warning : file->take_warnings()) {
        log_message(LogLevel::warning, warning);
    }
}

void Store::State::log_failure() {
    if (failure && !std::exchange(failure_logged, true)) warn("The game was not saved. {}", failure->what());
}

Store::Store() : state_{std::make_unique<State>()} {}

Store::Store(std::string path) : Store{} {
    if (path.empty()) fail("Store: the path is empty");
    State& state = *state_;
    state.path = platform::save_location(std::move(path));
    state.slot_location = platform::normal_path(platform::absolute_path(state.path));
    const auto sandbox = saves::Session::of_game() != nullptr ? saves::Session::sandbox() : nullptr;
    if (sandbox && sandbox->contains(state.slot_location)) {
        state.replace_values(sandbox->at(state.slot_location));
    } else {
        state.open();
    }
    state.in_game();
}

Store::~Store() = default;

bool Store::has(std::string_view key) const {
    return state_->in_game().values.contains(key);
}

void Store::remove(std::string_view key) {
    State& state = state_->in_game();
    const auto found = state.values.find(key);
    if (formats::is_utf8(key)) state.touch(key);  // another store may have saved it
    if (found == state.values.end()) return;
    state.size -= saves::encoded_size(key, found->second);
    state.values.erase(found);
    state.changed = true;
}

void Store::clear() {
    State& state = state_->in_game();
    state.replace_values({});
    state.touch(saves::every_key);
    state.changed = true;
}

std::vector<std::string> Store::keys() const {
    const saves::SaveValues& values = state_->in_game().values;
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const auto& [key, value] : values) {
        names.push_back(key);
    }
    return names;
}

void Store::save() {
    State& state = state_->in_game();
    if (auto sandbox = state.slot_location.empty() ? nullptr : saves::Session::sandbox()) {
        state.enter_sandbox(std::move(sandbox));
    }
    if (state.sandbox) {
        saves::SaveValues& kept = state.sandbox->try_emplace(state.slot_location, state.values).first->second;
        saves::apply_changes(state.take_changes(), kept);
    }
    if (!state.file) return;
    state.finish_saving(/*waits=*/true);
    state.start_saving();
    state.file->save(state.being_saved);
    state.finish_saving(/*waits=*/true);
    if (state.failure) throw FileError{*state.failure};
}

std::string Store::path() const {
    state_->finish_saving(/*waits=*/false);
    return state_->path;
}

std::string Store::problem() const {
    state_->finish_saving(/*waits=*/false);
    std::string failure = state_->failure ? state_->failure->what() : "";
    if (state_->problem.empty() || state_->problem == failure) return failure;
    return failure.empty() ? state_->problem : state_->problem + ". " + failure;
}

detail::SaveReader Store::find(std::string_view key) const {
    const auto found = state_->in_game().values.find(key);
    return detail::SaveReader{found != state_->values.end() ? &found->second : nullptr};
}

void Store::put(std::string_view key, const void* value, void (*write)(const detail::SaveWriter&, const void*)) {
    saves::SaveValue saved;
    write({saved, key}, value);
    state_->in_game().put(key, std::move(saved));
}

namespace detail {

std::unique_ptr<Store> StoreAccess::open(std::string path) {
    auto store = std::make_unique<Store>();
    store->state_->path = platform::save_location(std::move(path));
    store->state_->open();
    return store;
}

void StoreAccess::autosave(Store& store) {
    Store::State& state = *store.state_;
    state.finish_saving(/*waits=*/false);
    if (state.is_saving || !state.changed || !state.file) return;
    state.log_failure();
    state.start_saving();
    state.last_save = state.background.add([&state] { state.file->save(state.being_saved); });
    state.background.run_slice();
}

bool StoreAccess::flush(Store& store) {
    Store::State& state = *store.state_;
    state.finish_saving(/*waits=*/true);
    if (!state.changed || !state.file) return true;
    try {
        store.save();
        return true;
    } catch (const FileError&) {
        state.log_failure();
        return false;
    }
}

void StoreAccess::forget_file(Store& store) {
    auto throwaway = std::make_unique<Store::State>();
    throwaway->replace_values(std::move(store.state_->values));
    store.state_ = std::move(throwaway);
}

std::string StoreAccess::snapshot(const Store& store) {
    return saves::encode_save(store.state_->values);
}

void StoreAccess::restore(Store& store, std::string_view snapshot, const std::string& file) {
    auto throwaway = std::make_unique<Store::State>();
    throwaway->replace_values(saves::parse_save(snapshot, file));
    store.state_ = std::move(throwaway);
}

}  // namespace detail
}  // namespace puck
