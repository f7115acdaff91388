#include "libc/workers/stack.h"
#include "libc/workers/team.h"

CALLS_THE_PROGRAM;

static struct loop {
    size_t count;
    void (*function)(size_t index, void *data);
    void *data;
} shared;

static void run_share(struct loop loop, uint32_t member, uint32_t size) {
    for (size_t index = member; index < loop.count; index += size)
        loop.function(index, loop.data);
}

static void run_as_worker(uint32_t member, uint32_t size) {
    __lanec_place_shared_locals();
    run_share(shared, member, size);
}

void lanec_parallel_for(size_t count, void (*function)(size_t index, void *data), void *data) {
    struct loop loop = {count, function, data};
    uint32_t size = __lanec_team_for((const void *)function, count);
    if (size > 1) {
        shared = loop;
        __lanec_fork(run_as_worker);
    }
    run_share(loop, 0, size);
    if (size > 1)
        join_team();
}
