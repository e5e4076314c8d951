#include "runner.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>

namespace bench {
namespace {

// A request above zero is a number of steps. One of zero or less asks for the figure of work with that index, negated.

double milliseconds_now(Clock clock) {
    timespec now{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double time_steps(Contender& contender, int steps, Clock clock) {
    contender.step();
    const double start = milliseconds_now(clock);
    for (int step = 0; step < steps; ++step) {
        contender.step();
    }
    return (milliseconds_now(clock) - start) / steps;
}

[[noreturn]] void serve(const Entry& entry, Clock clock, int socket) {
    try {
        std::unique_ptr<Contender> contender;
        std::vector<double> work;
        int request = 0;
        while (recv(socket, &request, sizeof request, MSG_WAITALL) == sizeof request) {
            if (!contender) contender = entry.make();
            if (request == 0) work = contender->work();
            const double answer = request > 0 ? time_steps(*contender, request, clock) : work.at(-request);
            send(socket, &answer, sizeof answer, MSG_NOSIGNAL);
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", entry.name.c_str(), error.what());
    }
    std::_Exit(0);
}

}  // namespace

Runner::Runner(const Entry& entry, Driver driver, Clock clock) : name_{entry.name} {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw std::runtime_error{"no socket pair"};
    std::fflush(nullptr);
    child_ = fork();
    if (child_ < 0) throw std::runtime_error{"no child process"};
    if (child_ == 0) {
        close(ends[0]);
        setenv("GALLIUM_NOOP", driver == Driver::no_op ? "1" : "0", 1);
        serve(entry, clock, ends[1]);
    }
    close(ends[1]);
    socket_ = ends[0];
}

Runner::~Runner() {
    shutdown(socket_, SHUT_RDWR);  // later children hold copies of it, so closing is not enough
    close(socket_);
    waitpid(child_, nullptr, 0);
}

double Runner::take_turn(int steps) {
    return ask(steps);
}

std::vector<double> Runner::work(std::size_t count) {
    std::vector<double> figures(count);
    for (std::size_t index = 0; index < count; ++index) {
        figures[index] = ask(-static_cast<int>(index));
    }
    return figures;
}

double Runner::ask(int request) {
    double answer = 0;
    send(socket_, &request, sizeof request, MSG_NOSIGNAL);
    if (recv(socket_, &answer, sizeof answer, MSG_WAITALL) != sizeof answer) {
        throw std::runtime_error{name_ + " has stopped"};
    }
    return answer;
}

}  // namespace bench
