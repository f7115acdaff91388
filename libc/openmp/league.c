// The teams construct. num_teams only limits their number, and one team has the whole GPU.
#include "libc/openmp/serial.h"

CALLS_THE_PROGRAM;

void __kmpc_push_num_teams(CALL_SITE, int32_t most UNUSED, int32_t thread_limit) {
    __lanec_omp_clauses.thread_limit = thread_limit > 0 ? (uint32_t)thread_limit : 0;
}

void __kmpc_set_thread_limit(CALL_SITE, int32_t thread_limit) {
    if (thread_limit > 0)
        settings_now.thread_limit = (uint32_t)thread_limit;
}

void __lanec_omp_teams(void (*region)(void *), void *captures) {
    struct saved_state saved;
    __lanec_omp_enter_serial(&saved);
    settings_now.level = saved.settings.level;
    __kmpc_set_thread_limit(NULL, 0, (int32_t)__lanec_omp_clauses.thread_limit);
    __lanec_omp_clauses.thread_limit = 0;
    region(captures);
    __lanec_omp_leave_serial(&saved);
}
