// What a launcher, such as mpirun or srun, tells each process that it starts.
#ifndef LOADER_RANKS_H
#define LOADER_RANKS_H

#include <stdint.h>

enum { UNKNOWN_SIZE = 0 };

// How long ranks wait for one that has not started its loader, and may never; and for one that has.
#define SECONDS_TO_COME 5.0
#define SECONDS_TO_PREPARE 60.0

// Without a launcher, a process is rank 0 of 1.
struct rank {
    const char *launcher;              // such as "Open MPI", or NULL
    uint32_t number, size;             // the size may be UNKNOWN_SIZE
    uint32_t local_number, local_size; // among the ranks on this host; likewise
    uint64_t launch; // the same in all its ranks, and different in the next launch
};

struct rank find_rank(void);

#endif
