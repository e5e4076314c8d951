// Threads in a browser need headers that many hosts of games do not send.

#include "core/jobs.hpp"

namespace puck::detail {

int thread_count() {
    return 1;
}

void set_thread_count(int) {}

void run_chunks(std::size_t count, void (*run)(const void*, std::size_t), const void* context) {
    for (std::size_t index = 0; index < count; ++index) {
        run(context, index);
    }
}

}  // namespace puck::detail
