// What a launcher, such as mpirun or srun, tells each process that it starts.
#ifndef LOADER_RANKS_H
#define LOADER_RANKS_H

#include <stdint.h>

enum { UNKNOWN_SIZE = 0 };

// Without a launcher, a process is rank 0 of 1.
struct rank {
    const char *launcher;              // such as "Open MPI", or NULL
    uint32_t number, size;             // the size may be UNKNOWN_SIZE
    uint32_t local_number, local_size; // among the ranks on this host; likewise
};

struct rank find_rank(void);

#endif
