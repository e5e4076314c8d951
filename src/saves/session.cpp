#include "saves/session.hpp"

#include "platform/paths.hpp"

#include <mutex>
#include <utility>
#include <vector>

namespace puck::saves {
namespace {

struct LiveSessions {
    std::mutex mutex;
    /// Oldest first.
    std::vector<Session*> all;
    std::uint64_t last_id = 0;
};

// Never destroyed, as a game's static Store may be saved after it would be.
LiveSessions& live_sessions() {
    static auto* const sessions = new LiveSessions;
    return *sessions;
}

thread_local Session* running_session = nullptr;

}  // namespace

Session::Scope::Scope(Session& session, std::uint64_t step) : outer_{std::exchange(running_session, &session)} {
    const std::scoped_lock lock{live_sessions().mutex};
    session.step_ = step;
    session.setting_up_on_ = nullptr;
}

Session::Scope::~Scope() {
    running_session = outer_;
}

Session::Session(bool is_sandboxed)
    : setting_up_on_{static_cast<const void*>(&running_session)},
      sandbox_{is_sandboxed ? std::make_shared<Sandbox>() : nullptr} {
    LiveSessions& live = live_sessions();
    const std::scoped_lock lock{live.mutex};
    id_ = ++live.last_id;
    live.all.push_back(this);
}

Session::~Session() {
    LiveSessions& live = live_sessions();
    const std::scoped_lock lock{live.mutex};
    std::erase(live.all, this);
}

void Session::play(std::span<const ReplaySlot> slots, std::uint64_t first_step, const std::string& file) {
    std::map<std::string, std::shared_ptr<const SaveValues>> latest;
    for (const ReplaySlot& slot : slots) {
        std::shared_ptr<const SaveValues>& values = latest[slot.name];
        if (!values || !slot.save.empty()) values = std::make_shared<SaveValues>(parse_save(slot.save, file));
        if (slot.step >= first_step) played_.emplace(slot.step, PlayedSlot{slot.name, values});
    }
}

void Session::restart() {
    played_.clear();
    recorded_.clear();
    LiveSessions& live = live_sessions();
    const std::scoped_lock lock{live.mutex};
    id_ = ++live.last_id;
    step_ = 0;
    setting_up_on_ = static_cast<const void*>(&running_session);
    sandbox_ = std::make_shared<Sandbox>(first_found_);
}

Session* Session::of_game() {
    if (running_session != nullptr) return running_session;
    LiveSessions& live = live_sessions();
    const std::scoped_lock lock{live.mutex};
    return !live.all.empty() && live.all.back()->setting_up_on_ == static_cast<const void*>(&running_session)
               ? live.all.back()
               : nullptr;
}

std::shared_ptr<Sandbox> Session::sandbox() {
    if (running_session != nullptr) return running_session->sandbox_;
    LiveSessions& live = live_sessions();
    const std::scoped_lock lock{live.mutex};
    return live.all.empty() ? nullptr : live.all.back()->sandbox_;
}

// The folder differs from one machine to the next, so a slot is known by its file's name and its turn.
std::optional<SaveValues> Session::take_played(const std::string& location) {
    for (auto [slot, end] = played_.equal_range(step_); slot != end; ++slot) {
        if (slot->second.name == platform::file_name_of(location)) return *played_.extract(slot).mapped().values;
    }
    return std::nullopt;
}

void Session::record(const std::string& location, const SaveValues& values) {
    if (!recorder_) return;
    first_found_.try_emplace(location, values);
    ReplaySlot slot{step_, std::string{platform::file_name_of(location)}, encode_save(values)};
    if (std::exchange(recorded_[slot.name], slot.save) == slot.save) slot.save.clear();
    recorder_(slot);
}

}  // namespace puck::saves
