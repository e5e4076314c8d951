// `puck run`: builds a game and runs it, and after each change of its sources has the new program go on from the old.

#include "commands.hpp"
#include "project.hpp"
#include "terminal.hpp"

#include "core/format.hpp"
#include "platform/child_process.hpp"
#include "platform/system.hpp"
#include "saves/replay.hpp"

#include <puck/formats/json_value.hpp>

#include <algorithm>
#include <csignal>
#include <filesystem>

namespace puck::tool {
namespace {

// A change is noticed after two of these, since the file must stay the same for one.
constexpr Seconds source_interval = 40ms;

volatile std::sig_atomic_t is_interrupted = 0;

void tell(const std::string& news) {
    print_line(stderr, "puck run: " + news);
}

std::string for_shell(const std::string& word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (word.find_first_not_of(plain) == std::string::npos) return word;
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    }
    return quoted + '\'';
}

/// None if the game never got as far as its first scene.
std::optional<saves::Replay> read_recording(const std::string& path) {
    return platform::file_info(path).size > 0 ? std::optional{saves::read_replay(path)} : std::nullopt;
}

/// One game, from program to program.
class Relay {
public:
    Relay(Project& project, std::vector<std::string> flags) : project_{&project}, flags_{std::move(flags)} {
        std::filesystem::create_directories(file(""));
        for (const char* name : {"resumed.replay", "run.replay", "place.json"}) {
            std::filesystem::remove(file(name));
        }
    }

    /// In place of the one that runs.
    void start() {
        if (game_) {
            game_->stop();
            keep_recording();
        }
        std::vector<std::string> command{project_->program(), "--watch", "--record",
                                         file("run.replay"),  "--place", file("place.json")};
        if (platform::is_file(file("resumed.replay")))
            command.insert(command.end(), {"--resume", file("resumed.replay")});
        command.insert(command.end(), flags_.begin(), flags_.end());
        place_at_start_ = platform::file_info(file("place.json"));
        game_.emplace(command);
    }

    /// The exit status, once the game has been closed or its flags refused. After a crash, it waits for start().
    std::optional<int> outcome() {
        constexpr int wrong_flag = 2;
        const std::optional<int> status = game_ ? game_->status() : std::nullopt;
        if (!status || status == 0 || status == wrong_flag) return status;
        game_.reset();
        tell(*status < 0 ? format_text("the game crashed, with signal {}", -*status)
                         : "the game stopped with an error");
        report_crash();
        tell("waiting for a change of a source or an asset");
        project_->watch_every_file();
        return std::nullopt;
    }

private:
    std::string file(const std::string& name) const {
        return format_text("{}/puck_run/{}/{}", project_->build_folder(), project_->game(), name);
    }

    bool was_live() const {
        const platform::FileInfo place = platform::file_info(file("place.json"));
        if (place == place_at_start_ || place.size == 0) return false;
        return JsonValue::from_text(platform::read_file(file("place.json")))["was_live"].flag();
    }

    /// A program that has ended or paused on its way through the old input has not recorded all of it.
    void keep_recording() const {
        const std::optional<saves::Replay> run = read_recording(file("run.replay"));
        if (run && (was_live() || !platform::is_file(file("resumed.replay")))) {
            std::filesystem::rename(file("run.replay"), file("resumed.replay"));
        }
        std::filesystem::remove(file("run.replay"));
    }

    void report_crash() const {
        if (const std::optional<saves::Replay> run = read_recording(file("run.replay"))) {
            const std::string kept = file("crash.replay");
            std::filesystem::copy_file(file("run.replay"), kept, std::filesystem::copy_options::overwrite_existing);
            const std::int64_t tick = std::max<std::int64_t>(std::ssize(run->ticks) - run->header.tick_rate, 0);
            tell(format_text("to open it one second earlier: {} --replay {} --seek {}", for_shell(project_->program()),
                             for_shell(kept), tick));
        }
        keep_recording();
    }

    Project* project_;
    std::vector<std::string> flags_;
    std::optional<platform::ChildProcess> game_;
    /// The file is the last program's until this one writes it.
    platform::FileInfo place_at_start_;
};

}  // namespace

int run_project(const RunOptions& options) {
    for (const std::string& flag : options.flags) {
        for (const char* own : {"--record", "--replay", "--resume", "--place", "--seek"}) {
            if (flag.starts_with(own))
                fail("{} cannot be given, as `puck run` records and resumes the game itself", own);
        }
    }
    // So that the game ends with this.
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { is_interrupted = 1; });
    }

    Project project{options.build_folder, options.game};
    std::optional<Relay> relay;
    for (bool is_due = true; is_interrupted == 0; is_due = project.has_changed()) {
        const bool is_built = is_due && project.build();
        if (const std::optional<int> status = relay ? relay->outcome() : std::nullopt) return *status;
        if (is_built && is_interrupted == 0) {
            tell(relay ? "going on with the new program" : "running " + project.game() + ", and watching its sources");
            if (!relay) relay.emplace(project, options.flags);
            relay->start();
        } else if (is_due && is_interrupted == 0) {
            tell("the build failed; waiting for a change of the sources");
        }
        platform::sleep_until(platform::monotonic_time() + source_interval);
    }
    return 0;
}

}  // namespace puck::tool
