// Runs all the jobs of an ensemble, in as many launches as its faults make necessary.
#ifndef LOADER_ENSEMBLE_SUPERVISOR_H
#define LOADER_ENSEMBLE_SUPERVISOR_H

#include "loader/options.h"

// Ends the process. Returns only if the ranks could not meet.
void run_ensemble(const struct options *options);

#endif
