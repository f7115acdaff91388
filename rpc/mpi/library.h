// The host's side of <mpi.h>. Here <mpi.h> is the site's own, and any C11 compiler will do.
#ifndef RPC_MPI_LIBRARY_H
#define RPC_MPI_LIBRARY_H

#include "rpc/services/mpi_library.h"
#include <mpi.h>
#include <stddef.h>

// One of MPI's objects, for which the device has a handle.
struct object {
    enum mpi_meaning meaning;
    union value {
        int number;
        void *pointer;
        MPI_Comm comm;
        MPI_Group group;
        MPI_Info info;
        MPI_Message message;
    } value;
    struct mpi_comm_facts facts; // its handle, and the rest if it is a communicator
    unsigned users;              // calls that are under way; it may not be freed meanwhile
    struct object *next_free;
};

// objects.c. The first two return NULL for a handle of no such object, or for lack of memory.
struct object *find_object(enum mpi_meaning meaning, uint32_t handle);
struct object *add_object(enum mpi_meaning meaning, union value value);
void remove_object(struct object *object);
void set_up_objects(void);
// Between the wire's constants and this MPI's. The first returns false if there is none.
bool number_from_wire(enum mpi_meaning meaning, int32_t word, int *number);
int32_t number_to_wire(enum mpi_meaning meaning, int number);
int32_t error_to_wire(int error);

// life.c
extern struct mpi_world world;

// Each of these is the library's `advance` for some calls. Their errors are already the wire's.
bool advance_transfer(struct mpi_work *work);
bool advance_probe(struct mpi_work *work);
bool reduce_locally(struct mpi_work *work);
bool advance_forwarded(struct mpi_work *work, bool may_block);
bool has_forwarded_calls(void);

static inline bool end_work(struct mpi_work *work, int32_t error) {
    work->outcome.error = error;
    return true;
}

// ---- operands.c: buffers, as MPI's arguments ----

struct operand {
    void *bytes;
    MPI_Datatype type;
    int count;
    int *counts, *offsets; // for each piece
    bool owns_type, owns_bytes;
};

// How a reduction's elements lie, packed and in MPI's own layout. A pair has an int after its
// value.
struct element {
    MPI_Datatype type;
    MPI_Op op;
    size_t size, extent, index_offset;
};

// Each returns an error class. The buffer has that many equal shares, or with 0 one in each piece.
// There is an element only for a reduction.
int find_element(struct element *element, const struct mpi_command *command);
int describe_operand(struct operand *operand, const struct mpi_buffer *buffer, uint32_t shares,
                     const struct element *element);
// Brings what MPI has written in its own layout back into the buffer.
void pack_operand(const struct operand *operand, const struct mpi_buffer *buffer,
                  const struct element *element);
void free_operand(struct operand *operand);

#endif
