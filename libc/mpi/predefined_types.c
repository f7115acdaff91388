// The datatypes that every program has, and what can be asked of any.
#include "libc/mpi/datatype.h"

enum {
#define INDEX(name, ...) INDEX_##name,
    BASIC_TYPES(INDEX) PAIR_TYPES(INDEX) TYPE_COUNT
};

enum { FIRST_HANDLE = 0x200, HANDLE_COUNT = 0xe0 };

#define COMMON_FIELDS(handle, whole)                                                               \
    .extent = sizeof(whole), .repeats = 1, .element = (handle), .alignment = _Alignof(whole),      \
    .is_committed = true

#define BASIC_TYPE(name, handle, type, ...)                                                        \
    {COMMON_FIELDS(handle, type), .size = sizeof(type), .elements = 1, .true_upper = sizeof(type), \
     .is_dense = true},

#define PAIR_TYPE(name, handle, type, host, first)                                                 \
    {COMMON_FIELDS(handle, PAIR_OF(type)),                                                         \
     .size = sizeof(type) + sizeof(int),                                                           \
     .elements = 2,                                                                                \
     .true_upper = INDEX_OFFSET(type) + sizeof(int),                                               \
     .is_dense = INDEX_OFFSET(type) == sizeof(type),                                               \
     .blocks =                                                                                     \
         (const struct block[]){{&basic_types[INDEX_##first], 0, 1, 0},                            \
                                {&basic_types[INDEX_INT], INDEX_OFFSET(type), 1, sizeof(type)}},   \
     .block_count = 2},

static const struct MPI_ABI_Datatype basic_types[] = {BASIC_TYPES(BASIC_TYPE)};
static const struct MPI_ABI_Datatype pair_types[] = {PAIR_TYPES(PAIR_TYPE)};

enum { BASIC_COUNT = sizeof basic_types / sizeof *basic_types };

// TYPE_COUNT or more if there is no such type.
static uint32_t index_of(MPI_Datatype handle) {
#define PLACE(name, handle, ...) [(handle) - FIRST_HANDLE] = INDEX_##name + 1,
    static const uint8_t places[HANDLE_COUNT] = {BASIC_TYPES(PLACE) PAIR_TYPES(PLACE)};
    uintptr_t number = (uintptr_t)handle - FIRST_HANDLE;
    return number < HANDLE_COUNT ? places[number] - 1u : TYPE_COUNT;
}

const struct MPI_ABI_Datatype *__lanec_mpi_type_of(MPI_Datatype handle) {
    if (!is_predefined(handle))
        return handle;
    uint32_t index = index_of(handle);
    return index < BASIC_COUNT  ? &basic_types[index]
           : index < TYPE_COUNT ? &pair_types[index - BASIC_COUNT]
                                : NULL;
}

const char *__lanec_mpi_predefined_name(MPI_Datatype handle) {
#define NAME(name, ...) "MPI_" #name,
    static const char *const names[] = {BASIC_TYPES(NAME) PAIR_TYPES(NAME)};
    return handle == MPI_LONG_LONG ? "MPI_LONG_LONG_INT" : names[index_of(handle)];
}

__attribute__((noinline)) int __lanec_mpi_make_piece(struct piece *piece, uintptr_t address,
                                                     int64_t count, MPI_Datatype handle) {
    const struct MPI_ABI_Datatype *type =
        __lanec_mpi_type_of(handle == MPI_DATATYPE_NULL && !count ? MPI_BYTE : handle);
    if (count < 0)
        return MPI_ERR_COUNT;
    if (!type || !type->is_committed)
        return MPI_ERR_TYPE;
    *piece = (struct piece){address, count, type};
    return packed_size(piece) && moved(address, type->true_lower) <= (uintptr_t)MPI_IN_PLACE
               ? MPI_ERR_BUFFER
               : MPI_SUCCESS;
}

int MPI_Type_size_x(MPI_Datatype handle, MPI_Count *size) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type)
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    *size = type->size;
    return MPI_SUCCESS;
}

int MPI_Type_size(MPI_Datatype handle, int *size) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type)
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    *size = as_int(type->size);
    return MPI_SUCCESS;
}

int MPI_Type_get_extent(MPI_Datatype handle, MPI_Aint *lower, MPI_Aint *extent) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type)
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    *lower = type->lower, *extent = type->extent;
    return MPI_SUCCESS;
}

int MPI_Type_extent(MPI_Datatype handle, MPI_Aint *extent) {
    return MPI_Type_get_extent(handle, &(MPI_Aint){0}, extent);
}

int MPI_Type_get_true_extent(MPI_Datatype handle, MPI_Aint *lower, MPI_Aint *extent) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type)
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    *lower = type->true_lower, *extent = type->true_upper - type->true_lower;
    return MPI_SUCCESS;
}

int MPI_Type_get_extent_x(MPI_Datatype handle, MPI_Count *lower, MPI_Count *extent) {
    MPI_Aint bounds[2] = {0};
    int error = MPI_Type_get_extent(handle, &bounds[0], &bounds[1]);
    *lower = bounds[0], *extent = bounds[1];
    return error;
}

int MPI_Type_get_true_extent_x(MPI_Datatype handle, MPI_Count *lower, MPI_Count *extent) {
    MPI_Aint bounds[2] = {0};
    int error = MPI_Type_get_true_extent(handle, &bounds[0], &bounds[1]);
    *lower = bounds[0], *extent = bounds[1];
    return error;
}

int MPI_Get_address(const void *location, MPI_Aint *address) {
    *address = (MPI_Aint)location;
    return MPI_SUCCESS;
}

MPI_Aint MPI_Aint_add(MPI_Aint base, MPI_Aint distance) {
    return (MPI_Aint)moved((uintptr_t)base, distance);
}

MPI_Aint MPI_Aint_diff(MPI_Aint address, MPI_Aint base) {
    return (MPI_Aint)((uintptr_t)address - (uintptr_t)base);
}
