#include "libc/openmp/meeting.h"

struct meeting __lanec_omp_meetings[LANEC_MOST_WORKER_WARPS];

__attribute__((noinline)) void __lanec_omp_barrier(void) {
    struct meeting *meetings = __lanec_omp_meetings;
    uint64_t step = ++region_now.step;
    if (region_now.number == 0) {
        post_await(&meetings[1].arrived, step);
        clear_loop_counters();
        post_signal(&meetings[1].passed, step);
    } else {
        struct crew crew = meet_crew();
        for (uint32_t child = crew.first_child + crew.rank; child < crew.end_of_children;
             child += crew.count)
            post_await(&meetings[child].arrived, step);
        lanec_sync_lanes(crew.lanes);
        if (crew.rank == 0) {
            post_signal(&meetings[crew.warp].arrived, step);
            post_await(&meetings[crew.warp].passed, step);
        }
        lanec_sync_lanes(crew.lanes);
        for (uint32_t child = crew.first_child + crew.rank; child < crew.end_of_children;
             child += crew.count)
            post_signal(&meetings[child].passed, step);
        lanec_sync_lanes(crew.lanes);
    }
    region_now.dynamic_loops = 0;
}

void __kmpc_barrier(CALL_SITE) {
    if (__lanec_forks_teams && region_now.others)
        __lanec_omp_barrier();
}

// Nothing is ever cancelled.
int32_t __kmpc_cancel_barrier(const void *location, int32_t caller) {
    __kmpc_barrier(location, caller);
    return false;
}

int32_t __kmpc_cancellationpoint(CALL_SITE, int32_t construct UNUSED) {
    return false;
}

int32_t __kmpc_cancel(CALL_SITE, int32_t construct UNUSED) {
    if (__lanec_omp_environment.wants_cancellation)
        __lanec_fatal("OpenMP's cancel construct is not supported; without OMP_CANCELLATION=true "
                      "it has no effect");
    return false;
}

void __kmpc_flush(const void *location UNUSED) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
