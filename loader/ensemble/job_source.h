// Where the jobs come from: a count, or the lines of a file. It reads only as far as it is asked
// to.
#ifndef LOADER_ENSEMBLE_JOB_SOURCE_H
#define LOADER_ENSEMBLE_JOB_SOURCE_H

#include "loader/ensemble/job.h"
#include "loader/options.h"

// A file that can be read twice is checked whole, and counted.
bool open_job_source(const struct options *options);

// How many jobs are still to come. UNCOUNTED for a pipe that has not ended.
#define UNCOUNTED UINT32_MAX
uint32_t jobs_to_come(void);

// Gives the next job that the joblog does not list, or NULL if there is none, or none yet. After a
// failure there are no more.
bool next_job(struct job **job);
// The hash of the whole file, or 0 if it has not been read to its end.
uint64_t job_source_digest(void);
// To poll for the next job. -1 unless the last call found none yet.
int job_source_descriptor(void);

#endif
