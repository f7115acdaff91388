#ifndef _SCHED_H
#define _SCHED_H

#include <features.h>
#include <sys/types.h>
#include <time.h>

__BEGIN_DECLS

/* The GPU schedules its warps itself, so every thread has SCHED_OTHER and priority 0. */
#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

struct sched_param {
    int sched_priority;
};

int sched_yield(void);
int sched_get_priority_min(int);
int sched_get_priority_max(int);

__END_DECLS

#endif
