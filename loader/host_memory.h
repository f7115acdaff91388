// An integrated GPU lives on the host's RAM, and its driver counts none of what else does.
#ifndef LOADER_HOST_MEMORY_H
#define LOADER_HOST_MEMORY_H

#include "loader/backend.h"

// Lowers an integrated GPU's free memory to what the host can spare.
bool respect_host_memory(struct load_info *loaded);

#endif
