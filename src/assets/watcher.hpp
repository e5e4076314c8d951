#pragma once

#include "platform/files.hpp"

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace puck::assets {

/// Keeps something watched for as long as it lives. It may outlive the Watcher.
using Watch = std::shared_ptr<void>;

/// Notices changed files by asking for their size and time, which works on every system and through any editor's way
/// of saving.
class Watcher {
public:
    /// Loads the thing again, and returns the files that it now comes from. If it throws Error, it has changed nothing.
    using Reload = std::function<std::vector<std::string>()>;

    [[nodiscard]] Watch watch(const std::vector<std::string>& files, Reload reload);

    /// Reloads what has changed, in the order of watching, and returns how many. A failure is a warning. With
    /// `only_settled`, a file must look as it did at the poll before, since one that is being written may still parse.
    int poll(bool only_settled);
    /// The paths of the files whose changes the last poll has reloaded, each once.
    const std::set<std::string>& reloaded_files() const { return reloaded_files_; }

private:
    struct Stamp {
        std::string path{};
        platform::FileInfo info{};

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    struct Subject {
        Reload reload{};
        std::vector<Stamp> loaded{};
        std::vector<Stamp> last_seen{};
        /// The files that have changed since it last loaded.
        std::set<std::string> changed{};
    };

    static Stamp stamp_of(const std::string& path);
    static bool try_reload(Subject& subject, bool is_retry);

    std::vector<std::weak_ptr<Subject>> subjects_;
    std::set<std::string> reloaded_files_;
};

}  // namespace puck::assets
