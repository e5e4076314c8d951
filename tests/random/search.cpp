#include "random/search.hpp"

#include "app/run_loop.hpp"
#include "core/compiler.hpp"
#include "core/format.hpp"
#include "random/run.hpp"
#include "support/paths.hpp"
#include "support/program.hpp"

#include <puck/puck.hpp>

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <span>
#include <sstream>
#include <utility>

// An abort gets a stack too, and a huge allocation is reported before it takes the machine's memory.
extern "C" const char* __asan_default_options() {  // NOLINT(readability-identifier-naming)
    return "handle_abort=1:max_allocation_size_mb=1100:malloc_context_size=12:quarantine_size_mb=16";
}

extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();  // NOLINT(readability-identifier-naming)

namespace puck::random {
namespace {

constexpr Vec2 window_size{64, 48};
constexpr int batch_size = 250;
/// A program is cut short once it has taken this long. Some work is slow by right, such as 10,000 calls of a timer.
constexpr double most_seconds_for_steps = 0.15;

double processor_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

AppOptions app_options() {
    return {.size = window_size, .assets = testing::in_source("tests/data"), .headless = true};
}

/// Made before any copy of the process, which would not delete it.
const testing::ScratchFolder& run_folder() {
    static const testing::ScratchFolder folder;
    return folder;
}

void remove_slots() {
    for (int slot = 0; slot < slot_count; ++slot) {
        std::filesystem::remove(slot_path(slot));
    }
}

void reset_slots() {
    remove_slots();
    run_folder().write("slot0.json", R"({"puck_save": 1, "values": {"level": 7}})");
}

void add_textures(App& app) {
    static const Texture plain{Image{8, 8, {255, 255, 255, 255}}};
    app.assets().add_texture("a", plain);
    app.assets().add_texture("b", plain.region({1, 1, 4, 6}));
}

/// One App serves all the watched runs, as making a GL context takes longer than a program. Its driver draws nothing,
/// and has no threads, which a copy of the process would lack.
App& watched_app() {
    static App& app = []() -> App& {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
        setenv("LP_NUM_THREADS", "0", 1);
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
        run_folder();
        ignore_leaks(true);  // that driver leaks
        App& made = *new App{app_options()};
        add_textures(made);
        const Ref<Scene> scene = made.start();
        scene->add<Light>();
        scene->add<EffectNode>(effect::glow(2))->add<Label>("ab");
        scene->add<Sprite>("a")->set_lighting();
        made.render();
        detail::RunLoop::restart(made);
        ignore_leaks(false);
        return made;
    }();
    return app;
}

void start_time_limit(Seconds limit) {
    const auto report_hang = [](int) {
        constexpr std::string_view message = "\nFailure: a hang\n";
        [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
        std::abort();
    };
    std::signal(SIGPROF, report_hang);
    std::signal(SIGALRM, report_hang);
    alarm(240);  // a deadlock takes no processor time
    const auto microseconds = static_cast<long>(limit.count() * 1e6);
    const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

std::vector<Result> run_bare(const Api& api, std::span<const Step> steps, const AppOptions& options) {
    std::optional<App> app{options};
    add_textures(*app);
    Run run{api, *app, false, false};
    for (const Step& step : steps) {
        run.perform(step);
    }
    std::vector<Result> results = run.finish();
    if (!std::ranges::all_of(app->take_sound(), [](float sample) { return std::isfinite(sample); })) {
        report_failure("the sound is not finite");
    }
    app.reset();
    run.close();
    return results;
}

/// Both end with the state's hash.
void require_same(const std::vector<Result>& one, const std::vector<Result>& other, const char* failure) {
    const auto differing = std::ranges::mismatch(one, other, {}, &Result::hash, &Result::hash).in1;
    if (differing != one.end()) report_failure(format_text("{}, first in {}", failure, differing->call));
}

/// Returns if the program passes.
void run_program(const Api& api, const Steps& steps, Seconds time_limit, bool is_printed) {
    start_time_limit(time_limit);
    const double start = processor_seconds();
    std::size_t steps_done = 0;

    // First, so that the printed program has all the calls.
    App& app = watched_app();
    reset_slots();
    ignore_leaks(true);  // its driver leaks, so only the other runs are checked
    Run watched{api, app, true, is_printed};
    while (steps_done < steps.size() && processor_seconds() - start < most_seconds_for_steps) {
        watched.perform(steps[steps_done++]);
    }
    const std::vector<Result> seen = watched.finish();
    watched.print("\n    the App ends");
    detail::RunLoop::restart(app);
    watched.close();
    app.resize(window_size);
    app.set_shows_colliders(false);
    ignore_leaks(false);

    const std::span done{steps.data(), steps_done};
    AppOptions options = app_options();
    options.record = run_folder().path("run.puckplay");
    reset_slots();
    const std::vector<Result> recorded = run_bare(api, done, options);
    require_same(seen, recorded, "the two runs differ");

    options.replay = std::exchange(options.record, {});
    remove_slots();
    require_same(recorded, run_bare(api, done, options), "the replay differs");
    if (std::filesystem::exists(slot_path(0))) report_failure("the replay wrote a slot");
}

/// What failures of one cause have in common: what went wrong, and the engine's innermost line.
std::string cause_in(const std::string& report, int status) {
    std::istringstream lines{report};
    std::string what;
    for (std::string line; std::getline(lines, line);) {
        const auto after = [&](std::string_view mark) { return line.substr(line.find(mark) + mark.size()); };
        const auto has = [&](std::string_view mark) { return line.find(mark) != std::string::npos; };
        if (what.empty() && line.starts_with("Failure: ")) what = after("Failure: ");
        if (what == "a hang") break;  // it is stopped at any line
        if (has(": runtime error: ")) return "undefined behaviour at " + line.substr(0, line.find(": runtime"));
        if (what.empty() && has("ERROR: AddressSanitizer: ")) {
            what = after("Sanitizer: ");
            what.resize(std::min(what.size(), what.find(' ')));
        }
        if (!what.empty() && line.starts_with("    #") && has("src/")) return what + " at src/" + after("src/");
    }
    return what.empty() ? format_text("a crash, with status {}", status) : what;
}

struct Ending {
    /// Empty if all went well.
    std::string cause;
    std::string output;
    std::string report;
};

Ending in_own_process(const std::function<void()>& body) {
    testing::Program process{[&] {
        std::setvbuf(stdout, nullptr, _IONBF, 0);
        set_log_handler([](LogLevel, std::string_view) {});
        body();
        // It takes as long as many programs, so it is done once for all of a process's.
        if (is_leak_checked() && __lsan_do_recoverable_leak_check() != 0) report_failure("a leak");
    }};
    const int status = process.wait(Seconds{86'400});
    return {status != 0 ? cause_in(process.errors(), status) : "", process.output(), process.errors()};
}

void shrink_first(const Api& api, Finding& finding, Seconds time_limit) {
    // Each trial that still hangs takes all of its time.
    const Seconds limit = finding.cause == "a hang" ? std::min(time_limit, Seconds{1}) : time_limit;
    const auto trial = [&](const Steps& steps, bool is_printed) {
        return in_own_process([&] { run_program(api, steps, limit, is_printed); });
    };
    const auto fails = [&](const Steps& steps) { return trial(steps, false).cause == finding.cause; };
    finding.steps = generate(api, finding.seeds.front());
    if (!fails(finding.steps)) {
        finding.calls = "\n    It fails only after the programs before it.";
        return;
    }
    finding.steps = shrink(finding.steps, fails);
    const Ending ending = trial(finding.steps, true);
    finding.calls = ending.output;
    finding.report = ending.report;
}

}  // namespace

std::string slot_path(int slot) {
    return run_folder().path(format_text("slot{}.json", slot));
}

std::string calls_of(const Api& api, std::uint64_t seed) {
    watched_app();
    return in_own_process([&] { run_program(api, generate(api, seed), SearchOptions{}.time_limit, true); }).output;
}

std::vector<Finding> search(const Api& api, const SearchOptions& options,
                            const std::function<void(const Finding&)>& found) {
    watched_app();
    std::vector<Finding> findings;
    const std::uint64_t end = options.first_seed + options.count;
    for (std::uint64_t first = options.first_seed; first < end;) {
        const Ending ending = in_own_process([&] {
            for (std::uint64_t seed = first; seed < std::min(first + batch_size, end); ++seed) {
                std::fputc('.', stdout);
                run_program(api, generate(api, seed), options.time_limit, false);
            }
        });
        first += std::max<std::size_t>(ending.output.size(), 1);
        if (ending.cause.empty()) continue;

        const auto known = std::ranges::find(findings, ending.cause, &Finding::cause);
        if (known != findings.end()) {
            known->seeds.push_back(first - 1);
            continue;
        }
        findings.push_back({.cause = ending.cause, .seeds = {first - 1}, .report = ending.report});
        shrink_first(api, findings.back(), options.time_limit);
        if (found) found(findings.back());
    }
    return findings;
}

}  // namespace puck::random
