#include "calls.h"

enum { ROOM = 2400, MIDDLE = 100 };

struct particle {
    char kind;
    double place[2];
    short hole;
    int number;
};

static void say_layout(const char *what, MPI_Datatype type) {
    MPI_Aint lower, extent, true_lower, true_extent;
    MPI_Count large;
    int size, packed;
    MPI_Type_size(type, &size);
    MPI_Type_size_x(type, &large);
    MPI_Type_get_extent(type, &lower, &extent);
    MPI_Type_get_true_extent(type, &true_lower, &true_extent);
    MPI_Pack_size(2, type, WORLD, &packed);
    SAY(what, size, large, lower, extent, true_lower, true_extent, packed >= 2 * size);
}

// Out through the type into a row of bytes, and back through it among holes. The type is freed
// while the last receive is pending.
static void try_type(const char *what, MPI_Datatype type, int count) {
    static int from[ROOM], row[ROOM], to[ROOM];
    MPI_Type_commit(&type);
    say_layout(what, type);
    int size, position = 0;
    MPI_Type_size(type, &size);
    size_t span = size * count > 1000 ? sizeof to : 4 * MIDDLE * sizeof *to;
    fill_ints(from, (int)(span / sizeof *from), 1);
    memset(to, 0x77, span);
    MPI_Status status;
    MPI_Sendrecv(from + MIDDLE, count, type, right, 0, row, sizeof row, MPI_PACKED, left, 0, WORLD,
                 &status);
    say_bytes(what, row, (size_t)size * (size_t)count);
    MPI_Unpack(row, sizeof row, &position, from + MIDDLE, count, type, WORLD);
    position = 0;
    MPI_Pack(from + MIDDLE, count, type, row, sizeof row, &position, WORLD);
    MPI_Request request;
    MPI_Irecv(to + MIDDLE, count, type, left, 0, WORLD, &request);
    MPI_Type_free(&type);
    MPI_Send(row, position, MPI_PACKED, right, 0, WORLD);
    MPI_Wait(&request, &status);
    say_bytes(what, to, span);
}

static MPI_Datatype particle_type(void) {
    MPI_Datatype type;
    MPI_Type_create_struct(3, (int[]){1, 2, 1},
                           (MPI_Aint[]){offsetof(struct particle, kind),
                                        offsetof(struct particle, place),
                                        offsetof(struct particle, number)},
                           (MPI_Datatype[]){MPI_CHAR, MPI_DOUBLE, MPI_INT}, &type);
    return type;
}

static void try_constructors(void) {
    MPI_Datatype type, inner;
    MPI_Type_contiguous(3, MPI_SHORT, &type);
    try_type("contiguous", type, 5);
    MPI_Type_vector(4, 2, 5, MPI_INT, &type);
    try_type("vector", type, 2);
    MPI_Type_vector(3, 1, -4, MPI_DOUBLE, &type);
    try_type("backward vector", type, 2);
    MPI_Type_vector(700, 1, 3, MPI_INT, &type);
    try_type("long vector", type, 1);
    MPI_Type_create_hvector(5, 3, 7, MPI_CHAR, &type);
    try_type("hvector", type, 3);
    MPI_Type_indexed(4, (int[]){2, 0, 1, 3}, (int[]){9, 30, -2, 4}, MPI_INT, &type);
    try_type("indexed", type, 2);
    MPI_Type_create_hindexed(2, (int[]){1, 2}, (MPI_Aint[]){8, 12}, MPI_INT, &type);
    try_type("dense, but off its start", type, 3);
    MPI_Type_create_indexed_block(2, 2, (int[]){2, 0}, MPI_INT, &type);
    try_type("no holes, but out of order", type, 3);
    MPI_Type_create_hindexed_block(3, 1, (MPI_Aint[]){0, 32, 16}, MPI_SHORT_INT, &type);
    try_type("pairs", type, 2);
    try_type("struct", particle_type(), 60);

    MPI_Type_vector(3, 1, 6, MPI_INT, &inner);
    MPI_Type_create_resized(inner, -4, sizeof(int), &type);
    MPI_Type_free(&inner);
    MPI_Type_dup(type, &inner);
    try_type("columns", type, 4);
    MPI_Type_vector(2, 2, 3, inner, &type);
    MPI_Type_free(&inner);
    try_type("some columns", type, 1);
    inner = particle_type();
    MPI_Type_create_struct(3, (int[]){2, 3, 2}, (MPI_Aint[]){0, 72, 88},
                           (MPI_Datatype[]){inner, MPI_INT, MPI_DOUBLE_INT}, &type);
    MPI_Type_free(&inner);
    try_type("nested struct", type, 2);
    MPI_Type_create_subarray(3, (int[]){4, 5, 6}, (int[]){2, 3, 2}, (int[]){1, 2, 3}, MPI_ORDER_C,
                             MPI_INT, &type);
    try_type("subarray", type, 2);
    MPI_Type_create_subarray(3, (int[]){12, 13, 14}, (int[]){10, 11, 7}, (int[]){1, 2, 3},
                             MPI_ORDER_FORTRAN, MPI_INT, &type);
    try_type("Fortran's subarray", type, 1);
}

// A message that ends inside an element fills only so much.
static void try_partial_elements(void) {
    MPI_Datatype type;
    MPI_Status status;
    int sent[7], got[20] = {0};
    fill_ints(sent, 7, 2);
    MPI_Type_indexed(2, (int[]){1, 3}, (int[]){0, 2}, MPI_INT, &type);
    MPI_Type_commit(&type);
    MPI_Sendrecv(sent, 7, MPI_INT, right, 0, got, 3, type, left, 0, WORLD, &status);
    say_status("partial", &status, type);
    say_ints("partial", got, 20);
    MPI_Type_free(&type);
}

static void try_addresses(void) {
    static long global;
    int local = rank + 1;
    double *heap = malloc(sizeof *heap);
    global = 10L * rank, *heap = 100.0 * rank;
    MPI_Aint addresses[3];
    MPI_Datatype type;
    MPI_Get_address(&local, &addresses[0]);
    MPI_Get_address(&global, &addresses[1]);
    MPI_Get_address(heap, &addresses[2]);
    MPI_Datatype types[] = {MPI_INT, MPI_LONG, MPI_DOUBLE};
    MPI_Type_create_struct(3, (int[]){1, 1, 1}, addresses, types, &type);
    MPI_Type_commit(&type);
    MPI_Sendrecv_replace(MPI_BOTTOM, 1, type, right, 0, left, 0, WORLD, MPI_STATUS_IGNORE);
    SAY("absolute", local, global, (long)*heap);
    MPI_Type_free(&type);
    for (int i = 2; i >= 0; i--)
        addresses[i] = MPI_Aint_diff(addresses[i], addresses[0]);
    MPI_Type_create_struct(3, (int[]){1, 1, 1}, addresses, types, &type);
    MPI_Type_commit(&type);
    MPI_Bcast(&local, 1, type, 0, WORLD);
    SAY("relative", local, global, (long)*heap, MPI_Aint_add(40, 2));

    char name[MPI_MAX_OBJECT_NAME];
    int length;
    MPI_Type_set_name(type, "scattered");
    MPI_Type_get_name(type, name, &length);
    say_bytes("type's name", name, (size_t)length + 1);
    MPI_Type_get_name(MPI_UNSIGNED_LONG, name, &length);
    say_bytes("type's name", name, (size_t)length + 1);
    MPI_Type_free(&type);
    free(heap);
}

void try_datatypes(void) {
    const MPI_Datatype types[] = {MPI_CHAR,     MPI_WCHAR,     MPI_SHORT,
                                  MPI_UNSIGNED, MPI_LONG,      MPI_LONG_LONG,
                                  MPI_FLOAT,    MPI_DOUBLE,    MPI_C_BOOL,
                                  MPI_AINT,     MPI_COUNT,     MPI_C_DOUBLE_COMPLEX,
                                  MPI_2INT,     MPI_FLOAT_INT, MPI_DOUBLE_INT,
                                  MPI_LONG_INT, MPI_SHORT_INT, MPI_DOUBLE_PRECISION};
    for (size_t i = 0; i < sizeof types / sizeof(MPI_Datatype); i++)
        say_layout("predefined", types[i]);
    int size;
    MPI_Type_size(MPI_LONG_DOUBLE, &size);
    SAY("long double", size == sizeof(long double));
    MPI_Aint extent = 16;
#ifndef WITHOUT_MPI_1
    MPI_Type_extent(MPI_DOUBLE_INT, &extent);
#endif
    MPI_Count bounds[4];
    MPI_Type_get_extent_x(MPI_LONG_INT, bounds, bounds + 1);
    MPI_Type_get_true_extent_x(MPI_LONG_INT, bounds + 2, bounds + 3);
    SAY("extent", extent, bounds[0], bounds[1], bounds[2], bounds[3]);
    try_constructors();
    try_partial_elements();
    try_addresses();
}
