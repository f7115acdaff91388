// Where operations come from, and their end.
#include "libc/mpi/operation.h"

#include "libc/internal/lock.h"
#include <stdlib.h>

// Enough for an exchange with all 26 neighbours of a cube, which so needs nothing of the heap.
enum { KEPT_COUNT = 64 };

static struct MPI_ABI_Request kept[KEPT_COUNT];
static uint64_t in_use; // a bit for each

MPI_Request __lanec_mpi_new_request(void) {
    MPI_Request request = NULL;
    WITH_LOCK(&__lanec_mpi.lock) {
        if (~in_use)
            request = &kept[__builtin_ctzll(~in_use)];
        in_use |= in_use + 1;
    }
    return request ? request : malloc(sizeof *request);
}

void __lanec_mpi_free_request(MPI_Request request) {
    __lanec_mpi_clear(request);
    uintptr_t index = ((uintptr_t)request - (uintptr_t)kept) / sizeof *kept;
    if (index >= KEPT_COUNT) {
        free(request);
        return;
    }
    WITH_LOCK(&__lanec_mpi.lock)
        in_use &= ~(UINT64_C(1) << index);
}

static void clear_side(const struct side *side) {
    for (uint32_t i = 0; __lanec_mpi_drop_type && i < side->count; i++)
        __lanec_mpi_drop_type(pieces_of(side)[i].type);
    free(side->several);
}

void __lanec_mpi_clear(MPI_Request operation) {
    clear_side(&operation->sent);
    clear_side(&operation->received);
    if (__lanec_mpi_free_fold && operation->fold)
        __lanec_mpi_free_fold(operation->fold);
    __lanec_mpi_drop_comm(operation->comm);
}
