// All that the server and the library that calls the host's MPI know of each other. That library is
// built by the site's own compiler, perhaps long after the server.
#ifndef RPC_SERVICES_MPI_LIBRARY_H
#define RPC_SERVICES_MPI_LIBRARY_H

#include "rpc/wire/mpi.h"

// The pieces' bytes lie one after another, aligned as by malloc. The sizes add up.
struct mpi_buffer {
    uint32_t count;
    struct mpi_piece *pieces;
    uint64_t size;
    unsigned char *bytes;
};

// In place of a received piece's address: nothing of it is left for the device.
#define PIECE_IS_SETTLED UINT64_MAX

// The command is as the device sent it, but the call exists.
struct mpi_work {
    struct mpi_command command;
    struct mpi_buffer sent, received;
    struct mpi_outcome outcome; // as many of the received bytes as its size says are delivered
    bool is_to_be_cancelled;
    const char *complaint; // for the server to print
    void *kept;            // the library's; it starts as NULL
};

// The server makes one call at a time, though not always from one thread.
struct mpi_library {
    uint32_t protocol_version;
    // How many ranks the launcher has started, at least.
    void (*expect)(uint32_t ranks);
    // Starts the work or carries it on, and returns whether it has ended. Only with `may_block`,
    // which is always on one thread, may that take long.
    bool (*advance)(struct mpi_work *work, bool may_block);
    // For a program that has ended. It ends the job if the other ranks may be waiting for this one.
    void (*leave)(int status);
};

#define MPI_LIBRARY_SYMBOL "lanec_mpi_library"

#endif
