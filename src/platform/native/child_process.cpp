#include "platform/child_process.hpp"

#include "core/format.hpp"
#include "platform/system.hpp"

#include <SDL3/SDL_error.h>
#include <SDL3/SDL_process.h>

namespace puck::platform {

struct ChildProcess::State {
    std::unique_ptr<SDL_Process, void (*)(SDL_Process*)> process{nullptr, SDL_DestroyProcess};
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments) : state_{std::make_unique<State>()} {
    std::vector<const char*> words;
    words.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) {
        words.push_back(argument.c_str());
    }
    words.push_back(nullptr);
    state_->process.reset(SDL_CreateProcess(words.data(), /*pipe_stdio=*/false));
    if (!state_->process) fail("{} cannot be started: {}", arguments.front(), SDL_GetError());
}

ChildProcess::~ChildProcess() {
    stop();
}

std::optional<int> ChildProcess::status() {
    int code = 0;
    return SDL_WaitProcess(state_->process.get(), /*block=*/false, &code) ? std::optional{code} : std::nullopt;
}

int ChildProcess::wait() {
    int code = -1;
    SDL_WaitProcess(state_->process.get(), /*block=*/true, &code);
    return code;
}

void ChildProcess::stop() {
    if (status()) return;
    SDL_KillProcess(state_->process.get(), /*force=*/false);
    for (const Seconds deadline = monotonic_time() + 2s; !status() && monotonic_time() < deadline;) {
        sleep_until(monotonic_time() + 5ms);
    }
    if (!status()) SDL_KillProcess(state_->process.get(), /*force=*/true);
    wait();
}

}  // namespace puck::platform
