// Lets the server move large transfers by the device's copy engines, if a trial shows that it can.
#ifndef LOADER_COPY_ENGINE_H
#define LOADER_COPY_ENGINE_H

#include "loader/backend.h"

// Allocates the trial's memory, so it comes before the heap takes what is left. If `explains`, a
// trial that fails says why on stderr.
bool prepare_copy_engine(const struct backend *backend, bool explains,
                         struct lanec_copy_engine *engine);

#endif
