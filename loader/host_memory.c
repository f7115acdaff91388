#include "loader/host_memory.h"

#include "loader/failure.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEMORY_FILE "/proc/meminfo"

static bool read_figure(const char *name, uint64_t *bytes) {
    FILE *file = fopen(MEMORY_FILE, "re");
    if (!file)
        return fail(MEMORY_FILE ": %s", strerror(errno));
    char line[256];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = !strncmp(line, name, strlen(name));
    fclose(file);
    if (found)
        *bytes = strtoull(line + strlen(name), NULL, 10) << 10;
    return found || fail(MEMORY_FILE " has no %s", name);
}

bool respect_host_memory(struct load_info *loaded) {
    uint64_t total = 0, available = 0;
    if (!read_figure("MemTotal:", &total) || !read_figure("MemAvailable:", &available))
        return false;
    // More than the host has can only be memory that the firmware set aside for the GPU.
    loaded->uses_host_memory = loaded->free_memory <= total;
    if (loaded->uses_host_memory && available < loaded->free_memory)
        loaded->free_memory = available;
    return true;
}
