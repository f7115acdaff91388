// Turning a suite into jobs, and doing them in parallel while reporting them in order.
#ifndef LOADER_CONFORMANCE_SCHEDULE_H
#define LOADER_CONFORMANCE_SCHEDULE_H

#include "loader/conformance/known_failures.h"
#include "loader/conformance/report.h"

struct schedule {
    struct job *jobs;
    size_t count;
    struct tally tally;
};

// Fails if there is nothing to do.
bool plan_jobs(const struct suite *suite, const struct settings *settings,
               const struct known_failures *known, struct schedule *schedule);

void do_jobs(const struct workshop *workshop, struct schedule *schedule);

#endif
