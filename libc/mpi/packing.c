// Between data as a datatype lays it out, and its bytes in a row. A copy may start at any byte, so
// that it can be made in parts, and by many lanes.
#include "libc/internal/context.h"
#include "libc/internal/link_step/wide.h"
#include "libc/mpi/datatype.h"
#include "libc/string/blocks.h"
#include <string.h>

enum { LEAST_WIDE_COPY = 1024, BYTES_PER_LANE = 64, LONGEST_PLAIN_RUN = 64 };

// The block that holds that byte of one repeat.
static const struct block *block_at(const struct MPI_ABI_Datatype *type, int64_t position) {
    uint32_t first = 0, count = type->block_count;
    while (count > 1) {
        uint32_t half = count / 2;
        first += type->blocks[first + half].start <= position ? half : 0;
        count -= half;
    }
    return &type->blocks[first];
}

// A byte's place in a row of elements of one type.
struct place {
    struct piece row; // from its element on
    int64_t repeat, byte;
    const struct block *block;
};

// Goes down to the row in which that byte lies in a contiguous block. The piece has holes.
static struct place find_place(struct piece row, int64_t position) {
    for (;;) {
        const struct MPI_ABI_Datatype *type = row.type;
        int64_t repeat_size = type->size / type->repeats;
        int64_t element = position / type->size, repeat = position % type->size / repeat_size;
        position %= repeat_size;
        const struct block *block = block_at(type, position);
        position -= block->start;
        row.address = moved(row.address, element * type->extent);
        row.count -= element;
        if (is_contiguous(block->type, block->count))
            return (struct place){row, repeat, position, block};
        row = (struct piece){moved(row.address, repeat * type->stride + block->offset),
                             block->count, block->type};
    }
}

// Returns whether the next block is of the same row, and contiguous too.
static bool go_to_next_block(struct place *place) {
    const struct MPI_ABI_Datatype *type = place->row.type;
    place->byte = 0;
    if (++place->block == type->blocks + type->block_count) {
        place->block = type->blocks;
        if (++place->repeat == type->repeats) {
            place->repeat = 0;
            place->row.address = moved(place->row.address, type->extent);
            place->row.count--;
        }
    }
    return place->row.count && is_contiguous(place->block->type, place->block->count);
}

struct copy {
    struct piece piece;
    enum direction direction;
    uint64_t position, size;
    uintptr_t bytes;
};

// Most runs are a number or two. A job may not borrow workers, as memcpy would.
static void copy_run(uintptr_t to, uintptr_t from, uint64_t size) {
    typedef uint32_t __attribute__((may_alias)) unit;
    if (size > LONGEST_PLAIN_RUN || (to | from | size) % sizeof(unit)) {
        __lanec_copy_upward(as_pointer(to), as_pointer(from), size);
        return;
    }
    for (uint64_t at = 0; at < size; at += sizeof(unit))
        *(unit *)as_pointer(to + at) = *(const unit *)as_pointer(from + at);
}

// Each lane takes an equal stretch of the packed bytes.
static void copy_share(void *record, uint32_t rank, uint32_t width) {
    const struct copy copy = *(struct copy *)record;
    uint64_t share = in_whole_steps((copy.size + width - 1) / width), at = rank * share;
    uint64_t end = __builtin_elementwise_min(at + share, copy.size);
    while (at < end) {
        struct place place = find_place(copy.piece, (int64_t)(copy.position + at));
        do {
            const struct block *block = place.block;
            uint64_t size = __builtin_elementwise_min(
                (uint64_t)(block->count * block->type->size - place.byte), end - at);
            uintptr_t data =
                moved(place.row.address, place.repeat * place.row.type->stride + block->offset +
                                             block->type->true_lower + place.byte);
            bool packs = copy.direction == PACK;
            copy_run(packs ? copy.bytes + at : data, packs ? data : copy.bytes + at, size);
            at += size;
        } while (at < end && go_to_next_block(&place));
    }
}

// A type may join objects in several kinds of memory, but then its ends lie in different ones.
static bool may_be_shared_out(const struct copy *copy) {
    const struct piece *piece = &copy->piece;
    return copy->size >= LEAST_WIDE_COPY && is_within_all_reach(as_pointer(copy->bytes)) &&
           piece->type->true_upper - piece->type->true_lower <= INT32_MAX &&
           is_within_all_reach(as_pointer(moved(piece->address, piece->type->true_lower))) &&
           is_within_all_reach(as_pointer(moved(piece->address, piece->type->true_upper - 1)));
}

void __lanec_mpi_copy_packed(enum direction direction, const struct piece *piece, uint64_t position,
                             void *bytes, uint64_t size) {
    if (is_contiguous(piece->type, piece->count)) {
        void *data = as_pointer(moved(piece->address, piece->type->true_lower) + position);
        memcpy(direction == PACK ? bytes : data, direction == PACK ? data : bytes, size);
        return;
    }
    struct copy copy = {*piece, direction, position, size, (uintptr_t)bytes};
    struct copy *record = has_workers() && may_be_shared_out(&copy)
                              ? __lanec_open_wide(size / BYTES_PER_LANE, WIDE_UNDER_LOCK)
                              : NULL;
    if (!record) {
        copy_share(&copy, 0, 1);
        return;
    }
    *record = copy;
    __lanec_run_wide(record, copy_share);
    __lanec_close_wide(record);
}

int64_t __lanec_mpi_count_elements(const struct MPI_ABI_Datatype *type, int64_t size) {
    int64_t count = 0;
    while (size && type->size) {
        int64_t repeat_size = type->size / type->repeats;
        count += size / repeat_size * (type->elements / type->repeats);
        size %= repeat_size;
        if (!type->block_count)
            break;
        const struct block *last = block_at(type, size);
        for (const struct block *block = type->blocks; block < last; block++)
            count += block->count * block->type->elements;
        size -= last->start;
        type = last->type;
    }
    return size ? MPI_UNDEFINED : count;
}

static int copy_at(enum direction direction, const void *data, int count, MPI_Datatype type,
                   const void *bytes, int room, int *position) {
    struct piece piece;
    int error = __lanec_mpi_make_piece(&piece, (uintptr_t)data, count, type);
    if (error || *position < 0 || *position > room)
        return error ? error : MPI_ERR_ARG;
    uint64_t size = packed_size(&piece);
    if (size > (uint64_t)(room - *position))
        return MPI_ERR_TRUNCATE;
    __lanec_mpi_copy_packed(direction, &piece, 0, (char *)bytes + *position, size);
    *position += (int)size;
    return MPI_SUCCESS;
}

int MPI_Pack(const void *from, int count, MPI_Datatype type, void *to, int room, int *position,
             MPI_Comm comm) {
    return RAISE(comm, copy_at(PACK, from, count, type, to, room, position));
}

int MPI_Unpack(const void *from, int size, int *position, void *to, int count, MPI_Datatype type,
               MPI_Comm comm) {
    return RAISE(comm, copy_at(UNPACK, to, count, type, from, size, position));
}

int MPI_Pack_size(int count, MPI_Datatype handle, MPI_Comm comm, int *size) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type || count < 0)
        return RAISE(comm, type ? MPI_ERR_COUNT : MPI_ERR_TYPE);
    *size = as_int(count * type->size);
    return MPI_SUCCESS;
}
