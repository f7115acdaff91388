// Buffers of packed bytes, as the counts and datatypes that MPI wants.
#include "rpc/mpi/library.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 30 };

int find_element(struct element *element, const struct mpi_command *command) {
    int kind = FOR_NONE, kinds = FOR_NONE;
    switch (command->element) {
#define BASIC(name, value, type, host, own_kind)                                                   \
    case value:                                                                                    \
        *element = (struct element){MPI_##host, MPI_OP_NULL, sizeof(type), sizeof(type), 0};       \
        kind = own_kind;                                                                           \
        break;
#define PAIR(name, value, type, host, first)                                                       \
    case value:                                                                                    \
        *element = (struct element){MPI_##host, MPI_OP_NULL, sizeof(type) + sizeof(int),           \
                                    sizeof(PAIR_OF(type)), INDEX_OFFSET(type)};                    \
        kind = FOR_PAIRS;                                                                          \
        break;
        BASIC_TYPES(BASIC) // NOLINT(bugprone-branch-clone)
        PAIR_TYPES(PAIR)
    }
    switch (command->op) {
#define OPERATION(name, value, own_kinds)                                                          \
    case value:                                                                                    \
        element->op = MPI_##name, kinds = (own_kinds);                                             \
        break;
        OPERATIONS(OPERATION)
    }
    return kind & kinds ? 0 : WIRE_ERR_OP;
}

static void convert_pairs(unsigned char *packed, unsigned char *spread, uint64_t count,
                          const struct element *element, bool packs) {
    size_t first = element->size - sizeof(int);
    for (; count--; packed += element->size, spread += element->extent) {
        unsigned char *index = spread + element->index_offset;
        memcpy(packs ? packed : spread, packs ? spread : packed, first);
        memcpy(packs ? packed + first : index, packs ? index : packed + first, sizeof(int));
    }
}

void pack_operand(const struct operand *operand, const struct mpi_buffer *buffer,
                  const struct element *element) {
    if (operand->owns_bytes)
        convert_pairs(buffer->bytes, operand->bytes, buffer->size / element->size, element, true);
}

static int spread_pairs(struct operand *operand, const struct mpi_buffer *buffer,
                        const struct element *element) {
    uint64_t count = buffer->size / element->size;
    if (!(operand->bytes = calloc(count + 1, element->extent)))
        return WIRE_ERR_NO_MEM;
    operand->owns_bytes = true;
    convert_pairs(buffer->bytes, operand->bytes, count, element, false);
    return 0;
}

static uint64_t common_divisor(uint64_t one, uint64_t other) {
    while (other) {
        uint64_t rest = one % other;
        one = other, other = rest;
    }
    return one;
}

static int make_type_of_size(struct operand *operand, uint64_t size) {
    MPI_Datatype types[] = {MPI_DATATYPE_NULL, MPI_BYTE};
    int counts[] = {(int)(size / CHUNK), (int)(size % CHUNK)};
    MPI_Aint offsets[] = {0, (MPI_Aint)(size - size % CHUNK)};
    int error = MPI_Type_contiguous(CHUNK, MPI_BYTE, &types[0]);
    if (error)
        return error_to_wire(error);
    error = MPI_Type_create_struct(2, counts, offsets, types, &operand->type);
    MPI_Type_free(&types[0]);
    operand->owns_type = !error;
    return error_to_wire(error ? error : MPI_Type_commit(&operand->type));
}

static int list_counts(struct operand *operand, const struct mpi_buffer *buffer, uint64_t unit) {
    if (!(operand->counts = calloc(2 * (size_t)buffer->count + 1, sizeof(int))))
        return WIRE_ERR_NO_MEM;
    operand->offsets = operand->counts + buffer->count;
    uint64_t offset = 0;
    for (uint32_t i = 0; i < buffer->count; i++) {
        uint64_t size = buffer->pieces[i].size;
        if (size % unit || size / unit > INT_MAX || offset > INT_MAX)
            return WIRE_ERR_COUNT;
        operand->counts[i] = (int)(size / unit), operand->offsets[i] = (int)offset;
        offset += size / unit;
    }
    return 0;
}

// MPI counts in ints, so a larger buffer is counted in the largest unit that all its shares allow.
int describe_operand(struct operand *operand, const struct mpi_buffer *buffer, uint32_t shares,
                     const struct element *element) {
    *operand = (struct operand){.bytes = buffer->bytes, .type = element ? element->type : MPI_BYTE};
    uint64_t unit = element ? element->size : 1, share = shares ? buffer->size / shares : 0;
    int error = 0;
    if (element && element->size != element->extent) {
        error = spread_pairs(operand, buffer, element);
    } else if (!element && buffer->size > INT_MAX) {
        unit = share;
        for (uint32_t i = 0; i < buffer->count; i++)
            unit = common_divisor(unit, buffer->pieces[i].size);
        error = make_type_of_size(operand, unit);
    }
    if (error || !shares)
        return error ? error : list_counts(operand, buffer, unit);
    operand->count = (int)(share / unit);
    return share / unit <= INT_MAX && share / unit * unit * shares == buffer->size ? 0
                                                                                   : WIRE_ERR_COUNT;
}

void free_operand(struct operand *operand) {
    if (operand->owns_type)
        MPI_Type_free(&operand->type);
    if (operand->owns_bytes)
        free(operand->bytes);
    free(operand->counts);
}
