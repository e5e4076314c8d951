// Runs Puck and its peers in turns, checks that they did the same work, and prints the times and their ratios.

#include "growth.hpp"
#include "report.hpp"
#include "runner.hpp"
#include "workloads.hpp"

#include "core/jobs.hpp"
#include "platform/files.hpp"

#include <algorithm>
#include <cstdio>
#include <span>
#include <stdexcept>

namespace bench {
namespace {

constexpr const char* usage = R"(usage: puck_bench [WORKLOAD...] [options]
  --json FILE    also write the results as JSON
  --turns N      how many turns each entry takes (21)
  --entry TEXT   only the entries whose names contain TEXT, for a profiler; work is then not compared
  --cpu-time     measure the process's time rather than the wall's, for a busy machine
PUCK_THREADS=1 keeps Puck to one thread.
workloads: growth)";

struct Arguments {
    std::vector<std::string> workloads;
    std::string json_path;
    std::string entry;
    int turns = 21;
    Clock clock = Clock::wall;
};

Arguments read_arguments(std::span<char*> words, const std::vector<Workload>& known) {
    Arguments arguments;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string word = words[index];
        const bool has_value = index + 1 < words.size();
        if (word == "--json" && has_value) {
            arguments.json_path = words[++index];
        } else if (word == "--turns" && has_value) {
            arguments.turns = std::max(1, std::stoi(words[++index]));
        } else if (word == "--entry" && has_value) {
            arguments.entry = words[++index];
        } else if (word == "--cpu-time") {
            arguments.clock = Clock::process;
        } else if (word == "growth" || std::ranges::count(known, word, &Workload::name) > 0) {
            arguments.workloads.push_back(word);
        } else {
            std::string message = usage;
            for (const Workload& workload : known) {
                message += " " + workload.name;
            }
            throw std::runtime_error{message};
        }
    }
    return arguments;
}

void keep_entries(Workload& workload, const std::string& part) {
    std::erase_if(workload.entries, [&](const Entry& entry) { return entry.name.find(part) == std::string::npos; });
    for (Entry& entry : workload.entries) {
        entry.same_work_as.clear();
    }
}

Results measure(const Workload& workload, const Arguments& arguments) {
    std::map<std::string, Runner> runners;
    for (const Entry& entry : workload.entries) {
        runners.try_emplace(entry.name, entry, workload.driver, arguments.clock);
    }
    Results results;
    for (int turn = 0; turn <= arguments.turns; ++turn) {
        for (auto& [name, runner] : runners) {
            const double milliseconds = runner.take_turn(workload.steps_per_turn);
            if (turn > 0) results[name].turns.push_back(milliseconds);  // the first turn is a warm-up
        }
    }
    for (auto& [name, runner] : runners) {
        results[name].work = runner.work(workload.work_names.size());
    }
    return results;
}

int run_all(std::span<char*> words) {
    std::vector<Workload> workloads = all_workloads();
    const Arguments arguments = read_arguments(words, workloads);
    const auto is_wanted = [&](const std::string& name) {
        return arguments.workloads.empty() || std::ranges::count(arguments.workloads, name) > 0;
    };
    bool same_work = true;
    puck::formats::Json reports = puck::formats::Json::array();
    for (Workload& workload : workloads) {
        if (!is_wanted(workload.name)) continue;
        if (!arguments.entry.empty()) keep_entries(workload, arguments.entry);
        same_work = report(workload, measure(workload, arguments), reports) && same_work;
    }
    puck::formats::Json json = puck::formats::Json::object();
    json.field("clock", arguments.clock == Clock::wall ? "wall" : "process");
    json.field("threads", puck::detail::thread_count());
    json.field("turns", arguments.turns).field("workloads", std::move(reports));
    if (!arguments.json_path.empty()) puck::platform::write_file(arguments.json_path, json.text());
    // Last, as it makes an App in this process, from which the entries' are forked.
    const bool is_linear = !is_wanted("growth") || report_growth(arguments.entry);
    return same_work && is_linear ? 0 : 1;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    try {
        return bench::run_all({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
