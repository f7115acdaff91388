// The teams construct. Its teams run one after another, each with the whole GPU, so there are as
// few as the program allows.
#include "libc/openmp/serial.h"

CALLS_THE_PROGRAM;

void __kmpc_push_num_teams_51(CALL_SITE, int32_t fewest, int32_t most UNUSED,
                              int32_t thread_limit) {
    __lanec_omp_clauses.teams = fewest > 0 ? (uint32_t)fewest : 0;
    __lanec_omp_clauses.thread_limit = thread_limit > 0 ? (uint32_t)thread_limit : 0;
}

void __kmpc_push_num_teams(const void *location, int32_t caller, int32_t most,
                           int32_t thread_limit) {
    __kmpc_push_num_teams_51(location, caller, 1, most, thread_limit);
}

void __kmpc_set_thread_limit(CALL_SITE, int32_t thread_limit) {
    if (thread_limit > 0)
        settings_now.thread_limit = (uint32_t)thread_limit;
}

void __lanec_omp_teams(void (*region)(void *), void *captures) {
    struct clauses clauses = __lanec_omp_clauses;
    __lanec_omp_clauses = (struct clauses){0};
    uint32_t last = clauses.teams ? clauses.teams - 1 : 0;
    for (uint32_t team = 0; team <= last; team++) {
        struct saved_state saved;
        __lanec_omp_enter_serial(&saved);
        settings_now.level = saved.settings.level;
        settings_now.team = team;
        settings_now.last_team = last;
        if (clauses.thread_limit)
            settings_now.thread_limit = clauses.thread_limit;
        region(captures);
        __lanec_omp_leave_serial(&saved);
    }
}
