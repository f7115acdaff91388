// The folder that lanec is installed in, which may have been moved.
#ifndef LOADER_PREFIX_H
#define LOADER_PREFIX_H

#include <limits.h>
#include <stdbool.h>

// The absolute path of PREFIX/folder/name, for a running program that lies in PREFIX/bin.
bool find_in_prefix(const char *folder, const char *name, char path[PATH_MAX]);

#endif
