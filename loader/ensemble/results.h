// Writes the output of jobs that have ended, and then lists them in the joblog.
#ifndef LOADER_ENSEMBLE_RESULTS_H
#define LOADER_ENSEMBLE_RESULTS_H

#include "loader/ensemble/job.h"

// `folder` is that of --results, or NULL for the loader's own streams.
bool open_results(const char *folder);

// It may keep some of that until the next flush. The job fails if its "> FILE" cannot be made.
bool write_results(struct job *job);
bool flush_results(void);

// Whether a failure was that nobody reads the stream any more.
bool reader_has_gone(void);

#endif
