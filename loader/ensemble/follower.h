// A rank that runs the jobs that the leader deals it, and reports on them through a journal. It
// writes their files under --results itself.
#ifndef LOADER_ENSEMBLE_FOLLOWER_H
#define LOADER_ENSEMBLE_FOLLOWER_H

#include "loader/options.h"

bool begin_following(const struct options *options);
// Its launch is ready, and runs that many at once.
void follower_is_ready(uint32_t at_once);

// Takes new jobs, and sends results. Sets `is_busy` if more may be waiting, and `stops` at the end.
bool tend_leader(bool *is_busy, bool *stops);

// With no launch running. The leader takes back the jobs that have not ended.
bool stop_following(void);

#endif
