// The rank that reads an ensemble's jobs, deals them out, and writes the joblog and the output that
// must stay in order. It runs its own share too.
#ifndef LOADER_ENSEMBLE_LEADER_H
#define LOADER_ENSEMBLE_LEADER_H

#include "loader/options.h"

// Once the job source is open.
bool begin_leading(const struct options *options);
// Its own launch is ready, and runs that many at once.
void leader_is_ready(uint32_t at_once);

// Takes the followers' results, and deals more jobs if `deals`. Sets `is_busy` if more may be
// waiting. A failure that leaves the run able to go on, such as a bad line, does not set `stops`.
bool tend_followers(bool deals, bool *is_busy, bool *stops);
bool followers_have_jobs(void);

// Tells them to stop. They are then to be tended until none is left.
bool dismiss_followers(void);
bool has_followers(void);

#endif
