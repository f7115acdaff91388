// Only the leader's --each is run. A follower that has been given other jobs must say so.
#ifndef LOADER_ENSEMBLE_OWN_JOBS_H
#define LOADER_ENSEMBLE_OWN_JOBS_H

#include "loader/options.h"

// Reads what has come on stdin. srun sends that to every rank, and waits for the slowest.
void drain_own_jobs(const struct options *options);

// Succeeds if it has none, or the same.
bool check_own_jobs(const struct options *options, uint64_t leaders_digest);

#endif
