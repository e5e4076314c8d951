#include "assets/watcher.hpp"

#include "core/format.hpp"

#include <algorithm>
#include <utility>

namespace puck::assets {

Watcher::Stamp Watcher::stamp_of(const std::string& path) {
    return {path, platform::file_info(path)};
}

Watch Watcher::watch(const std::vector<std::string>& files, Reload reload) {
    if (subjects_.size() == subjects_.capacity()) {
        std::erase_if(subjects_, [](const auto& subject) { return subject.expired(); });
        subjects_.reserve(2 * subjects_.size());
    }
    const auto subject = std::make_shared<Subject>(Subject{std::move(reload)});
    for (const std::string& path : files) {
        subject->loaded.push_back(stamp_of(path));
    }
    subjects_.push_back(subject);
    return subject;
}

int Watcher::poll(bool only_settled) {
    int count = 0;
    reloaded_files_.clear();
    // A copy, because reloading may watch and end other things.
    for (const std::weak_ptr<Subject>& weak : std::vector{subjects_}) {
        const std::shared_ptr<Subject> subject = weak.lock();
        if (!subject) continue;
        std::vector<Stamp> now = subject->loaded;
        for (Stamp& stamp : now) {
            stamp = stamp_of(stamp.path);
        }
        const bool is_settled = std::exchange(subject->last_seen, now) == now || !only_settled;
        const bool has_changed = now != subject->loaded;
        if (!is_settled || (!has_changed && subject->changed.empty())) continue;
        for (std::size_t index = 0; index < now.size(); ++index) {
            if (now[index] != subject->loaded[index]) subject->changed.insert(now[index].path);
        }
        subject->loaded = std::move(now);
        if (!try_reload(*subject, !has_changed)) continue;
        ++count;
        reloaded_files_.merge(std::exchange(subject->changed, {}));
    }
    return count;
}

// A failure is tried again without a change, because the fault may lie in a file that the thing did not use before.
bool Watcher::try_reload(Subject& subject, bool is_retry) {
    std::vector<Stamp> stamps;
    try {
        for (const std::string& path : subject.reload()) {
            // The stamp from before the reading, so that a change during it is not missed.
            const auto known = std::ranges::find(subject.loaded, path, &Stamp::path);
            stamps.push_back(known != subject.loaded.end() ? *known : stamp_of(path));
        }
    } catch (const Error& error) {
        if (!is_retry) warn("{} (the old version stays in use)", error.what());
        return false;
    }
    subject.loaded = std::move(stamps);
    return true;
}

}  // namespace puck::assets
