#include "libc/openmp/state.h"

_Thread_local struct settings __lanec_omp_settings;
_Thread_local struct region __lanec_omp_region;
_Thread_local struct dispatch __lanec_omp_dispatch;
_Thread_local struct task_reductions __lanec_omp_task_reductions;
_Thread_local void (*__lanec_omp_waiting_region)(void *);

struct loop_counters __lanec_omp_counters;
