// The arguments and environment of main, in device memory.
#ifndef LOADER_ARGUMENTS_H
#define LOADER_ARGUMENTS_H

#include "loader/backend.h"

// Both lists are NULL-terminated.
bool copy_main_arguments(const struct lanec_device *device, char *const *argv, char *const *envp,
                         struct main_arguments *arguments);

// A copy of the list as it is now, unaffected by setenv.
char **snapshot_environment(void);

#endif
