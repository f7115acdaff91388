// Datatypes, and the packing of the data that they describe.
#ifndef LIBC_MPI_DATATYPE_H
#define LIBC_MPI_DATATYPE_H

#include "libc/mpi/communicator.h"

struct block {
    const struct MPI_ABI_Datatype *type;
    int64_t offset, count;
    int64_t start; // the packed bytes of the blocks before it
};

// A list of blocks, none of them empty, and repeated at a stride. A basic type has none.
struct MPI_ABI_Datatype {
    int64_t size, elements;
    int64_t lower, extent, true_lower, true_upper;
    int64_t repeats, stride;
    const struct block *blocks;
    uint32_t block_count;
    uint16_t element; // the predefined type that it is all made of, or 0
    uint8_t alignment;
    bool is_dense; // its bytes lie in order, with no hole between them
    bool is_derived, is_resized, is_committed;
};

// NULL for a handle that is no datatype's.
const struct MPI_ABI_Datatype *__lanec_mpi_type_of(MPI_Datatype handle);

const char *__lanec_mpi_predefined_name(MPI_Datatype handle);

static inline int as_int(int64_t count) {
    return count > INT32_MAX ? MPI_UNDEFINED : (int)count;
}

// For derived types alone.
OPTIONAL void __lanec_mpi_hold_type(const struct MPI_ABI_Datatype *type);
OPTIONAL void __lanec_mpi_drop_type(const struct MPI_ABI_Datatype *type);

static inline bool is_contiguous(const struct MPI_ABI_Datatype *type, int64_t count) {
    return type->is_dense && (count <= 1 || type->extent == type->size);
}

// An address is a number, since a type's offsets may lead from one object, or from none, to others.
struct piece {
    uintptr_t address;
    int64_t count;
    const struct MPI_ABI_Datatype *type;
};

static inline uint64_t packed_size(const struct piece *piece) {
    return (uint64_t)(piece->count * piece->type->size);
}

static inline void *as_pointer(uintptr_t address) {
    return (void *)address; // NOLINT(performance-no-int-to-ptr)
}

static inline uintptr_t moved(uintptr_t address, int64_t distance) {
    return address + (uintptr_t)distance;
}

// Checks what the program has given, and returns an error class.
int __lanec_mpi_make_piece(struct piece *piece, uintptr_t address, int64_t count,
                           MPI_Datatype handle);

enum direction { PACK, UNPACK };

// Copies some of a piece's packed bytes, from `position` on. Holes are neither read nor written.
void __lanec_mpi_copy_packed(enum direction direction, const struct piece *piece, uint64_t position,
                             void *bytes, uint64_t size);

// How many basic elements that many packed bytes hold, or MPI_UNDEFINED if they end inside one.
int64_t __lanec_mpi_count_elements(const struct MPI_ABI_Datatype *type, int64_t size);

#endif
