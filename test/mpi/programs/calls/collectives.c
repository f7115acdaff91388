#include "calls.h"
#include <complex.h>
#include <stdint.h>

enum { ROOM = 40 };

static int from[ROOM], to[ROOM];
static MPI_Request request;

static void begin(void) {
    static int seed;
    fill_ints(from, ROOM, seed = seed % 9 + 1);
    fill_ints(to, ROOM, -1);
}

static void end(const char *what) {
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    say_bytes(what, to, sizeof to);
}

#define ONCE(name, ...) (begin(), MPI_##name(__VA_ARGS__), end(#name))
#define BOTH(name, starter, ...) (ONCE(name, __VA_ARGS__), ONCE(starter, __VA_ARGS__, &request))
#define IN_PLACE_AT(root, buffer) (rank == (root) ? MPI_IN_PLACE : (buffer))

// On one rank, MPICH 4.0's MPI_Allgatherv takes the first offset for 0.
static const int counts[MOST_RANKS] = {2, 0, 3, 1}, offsets[MOST_RANKS] = {0, 9, 4, 3};

// What only the root needs is NULL on the other ranks.
static void try_rooted(MPI_Datatype strided) {
    int root = ranks / 2, own = counts[rank];
    void *root_to = rank == root ? to : NULL, *root_from = rank == root ? from : NULL;
    const int *root_counts = root_to ? counts : NULL, *root_offsets = root_to ? offsets : NULL;
    BOTH(Barrier, Ibarrier, WORLD);
    BOTH(Bcast, Ibcast, to, 3, strided, root, WORLD);
    BOTH(Gather, Igather, from, 4, MPI_INT, root_to, 2, strided, root, WORLD);
    BOTH(Gatherv, Igatherv, from, own, strided, root_to, root_counts, root_offsets, strided, root,
         WORLD);
    BOTH(Scatter, Iscatter, root_from, 1, strided, to, 2, MPI_INT, root, WORLD);
    BOTH(Scatterv, Iscatterv, root_from, root_counts, root_offsets, MPI_INT, to, own, MPI_INT, root,
         WORLD);
    ONCE(Gather, IN_PLACE_AT(root, from), 3, MPI_INT, root_to, 3, MPI_INT, root, WORLD);
    ONCE(Gatherv, IN_PLACE_AT(root, from), own, MPI_INT, root_to, counts, offsets, MPI_INT, root,
         WORLD);
    ONCE(Scatter, from, 3, MPI_INT, IN_PLACE_AT(root, to), 3, MPI_INT, root, WORLD);
    ONCE(Scatterv, from, counts, offsets, MPI_INT, IN_PLACE_AT(root, to), own, MPI_INT, root,
         WORLD);
}

static void try_unrooted(MPI_Datatype strided) {
    int shared[MOST_RANKS], wide[MOST_RANKS], byte_offsets[MOST_RANKS], doubled[MOST_RANKS];
    MPI_Datatype mixed[MOST_RANKS], ints[MOST_RANKS];
    for (int i = 0; i < ranks; i++) {
        shared[i] = (rank + i + 1) % 3, wide[i] = 9 * (ranks - 1 - i),
        byte_offsets[i] = 4 * wide[i];
        mixed[i] = (rank + i) % 2 ? MPI_2INT : strided, ints[i] = MPI_INT,
        doubled[i] = 2 * shared[i];
    }
    BOTH(Allgather, Iallgather, from, 2, MPI_INT, to, 1, strided, WORLD);
    BOTH(Allgatherv, Iallgatherv, from, counts[rank], MPI_INT, to, counts, offsets, MPI_INT, WORLD);
    BOTH(Alltoall, Ialltoall, from, 2, strided, to, 4, MPI_INT, WORLD);
    BOTH(Alltoallv, Ialltoallv, from, shared, offsets, MPI_INT, to, shared, wide, MPI_INT, WORLD);
    BOTH(Alltoallw, Ialltoallw, from, doubled, byte_offsets, ints, to, shared, byte_offsets, mixed,
         WORLD);
    ONCE(Allgather, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, to, 2, strided, WORLD);
    ONCE(Allgatherv, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, to, counts, offsets, MPI_INT, WORLD);
    ONCE(Alltoall, MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, to, 3, MPI_INT, WORLD);
    ONCE(Alltoallv, MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, to, shared, wide, MPI_INT, WORLD);
    ONCE(Allgather, from, 0, MPI_INT, to, 0, MPI_INT, WORLD);
}

// The first rank's result of an exclusive scan is undefined.
static void try_reductions(MPI_Datatype type, MPI_Op op) {
    static int undefined[ROOM];
    BOTH(Reduce, Ireduce, from, right ? NULL : to, 3, type, op, ranks - 1, WORLD);
    BOTH(Allreduce, Iallreduce, from, to, 3, type, op, WORLD);
    BOTH(Scan, Iscan, from, to, 3, type, op, WORLD);
    BOTH(Exscan, Iexscan, from, rank ? to : undefined, 3, type, op, WORLD);
    BOTH(Reduce_scatter_block, Ireduce_scatter_block, from, to, 2, type, op, WORLD);
    BOTH(Reduce_scatter, Ireduce_scatter, from, to, counts, type, op, WORLD);
    ONCE(Reduce, IN_PLACE_AT(0, from), to, 3, type, op, 0, WORLD);
    ONCE(Allreduce, MPI_IN_PLACE, to, 3, type, op, WORLD);
    ONCE(Scan, MPI_IN_PLACE, to, 3, type, op, WORLD);
    ONCE(Allreduce, from, to, 0, type, op, WORLD);
    ONCE(Reduce_local, from, to, 3, type, op);
    begin();
    MPI_Reduce_scatter(MPI_IN_PLACE, to, counts, type, op, WORLD);
    say_ints("Reduce_scatter in place", to, counts[rank] > 0);
    int commutes;
    MPI_Op_commutative(op, &commutes);
    SAY("commutes", commutes);
}

// Each element is x -> a x + b, with a hole between the two. The order of the ranks matters.
static void compose(void *operand, void *result, int *count, MPI_Datatype *type) {
    int size;
    MPI_Type_size(*type, &size);
    const unsigned *first = operand;
    unsigned *second = result;
    for (int i = 0; i < *count && size == 2 * sizeof(int); i++, first += 3, second += 3) {
        second[2] += second[0] * first[2];
        second[0] *= first[0];
    }
}

#define TRY_NUMBERS(type, datatype, op_count)                                                      \
    for (int i = 0; i < (op_count); i++) {                                                         \
        type values[] = {(type)(rank + 1), (type)(3 - 2 * rank), (type)(rank != 1)};               \
        MPI_Allreduce(MPI_IN_PLACE, values, 3, datatype, ops[i], WORLD);                           \
        SAY(#type, (long)values[0], (long)values[1], (long)values[2]);                             \
    }

#define TRY_PAIRS(type, datatype)                                                                  \
    for (int i = 0; i < 2; i++) {                                                                  \
        struct {                                                                                   \
            type value;                                                                            \
            int index;                                                                             \
        } pairs[2] = {{(type)(rank % 2), rank}, {(type)(5 - rank), 10 + rank}}, best[2];           \
        MPI_Allreduce(pairs, best, 2, datatype, i ? MPI_MINLOC : MPI_MAXLOC, WORLD);               \
        SAY(#datatype, (long)best[0].value, best[0].index, (long)best[1].value, best[1].index);    \
    }

static void try_predefined_operations(void) {
    const MPI_Op ops[] = {MPI_SUM, MPI_PROD, MPI_MIN,  MPI_MAX, MPI_BAND,
                          MPI_BOR, MPI_BXOR, MPI_LAND, MPI_LOR, MPI_LXOR};
    TRY_NUMBERS(int, MPI_INT, 10)
    TRY_NUMBERS(signed char, MPI_SIGNED_CHAR, 4)
    TRY_NUMBERS(unsigned short, MPI_UNSIGNED_SHORT, 4)
    TRY_NUMBERS(uint64_t, MPI_UINT64_T, 4)
    TRY_NUMBERS(float, MPI_FLOAT, 4)
    TRY_NUMBERS(long double, MPI_LONG_DOUBLE, 4)
    TRY_PAIRS(short, MPI_SHORT_INT)
    TRY_PAIRS(int, MPI_2INT)
    TRY_PAIRS(float, MPI_FLOAT_INT)
    TRY_PAIRS(long, MPI_LONG_INT)
    TRY_PAIRS(double, MPI_DOUBLE_INT)
    TRY_PAIRS(long double, MPI_LONG_DOUBLE_INT)
    long double complex product = rank + 1.0 + I;
    bool any = rank == 2;
    MPI_Allreduce(MPI_IN_PLACE, &product, 1, MPI_C_LONG_DOUBLE_COMPLEX, MPI_PROD, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_C_BOOL, MPI_LOR, WORLD);
    SAY("complex and bool", (long)creall(product), (long)cimagl(product), any);
}

// Some shares go by the copy engine, and some do not.
static void try_long_shares(void) {
    enum { SHARE = 600, ALL = MOST_RANKS * SHARE };
    int *sent = malloc(ALL * sizeof *sent), *got = calloc(ALL, sizeof *got);
    int sizes[MOST_RANKS], starts[MOST_RANKS];
    for (int i = 0; i < ranks; i++)
        sizes[i] = (rank + i) % 2 ? 5 : SHARE - 1, starts[i] = i * SHARE;
    fill_ints(sent, ALL, 4);
    MPI_Alltoallv(sent, sizes, starts, MPI_INT, got, sizes, starts, MPI_INT, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, got, ALL, MPI_INT, MPI_SUM, WORLD);
    say_bytes("long shares", got, ALL * sizeof *got);
    free(sent);
    free(got);
}

// The grid does not go round, so some neighbours are absent.
static void try_neighbours(MPI_Datatype strided) {
    int sizes[2] = {0, 0}, same[] = {2, 2, 2, 2}, ones[] = {1, 1, 1, 1}, starts[] = {12, 0, 4, 8};
    MPI_Aint bytes[] = {48, 0, 16, 32};
    MPI_Datatype ints[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
    MPI_Datatype mixed[] = {strided, MPI_2INT, strided, strided};
    MPI_Comm grid;
    MPI_Dims_create(ranks, 2, sizes);
    MPI_Cart_create(WORLD, 2, sizes, (int[]){0, 0}, 0, &grid);
    BOTH(Neighbor_allgather, Ineighbor_allgather, from, 2, MPI_INT, to, 1, strided, grid);
    BOTH(Neighbor_allgatherv, Ineighbor_allgatherv, from, 2, MPI_INT, to, same, starts, MPI_INT,
         grid);
    BOTH(Neighbor_alltoall, Ineighbor_alltoall, from, 1, strided, to, 2, MPI_INT, grid);
    BOTH(Neighbor_alltoallv, Ineighbor_alltoallv, from, same, starts, MPI_INT, to, same, starts,
         MPI_INT, grid);
    BOTH(Neighbor_alltoallw, Ineighbor_alltoallw, from, same, bytes, ints, to, ones, bytes, mixed,
         grid);
    MPI_Comm_free(&grid);
}

void try_collectives(void) {
    MPI_Datatype strided;
    MPI_Op op;
    request = MPI_REQUEST_NULL;
    MPI_Type_vector(2, 1, 2, MPI_INT, &strided);
    MPI_Type_commit(&strided);
    MPI_Op_create(compose, 0, &op);
    try_rooted(strided);
    try_unrooted(strided);
    try_reductions(MPI_INT, MPI_SUM);
    try_reductions(MPI_2INT, MPI_MAXLOC);
    try_reductions(strided, op);
    try_predefined_operations();
    try_long_shares();
    try_neighbours(strided);
    MPI_Op_free(&op);
    MPI_Type_free(&strided);
    SAY("freed", op == MPI_OP_NULL, strided == MPI_DATATYPE_NULL);
}
