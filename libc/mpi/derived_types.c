// The datatypes that a program makes.
#include "libc/mpi/datatype.h"
#include <stdlib.h>

struct derived {
    struct MPI_ABI_Datatype type;
    uint32_t references; // the program's handle, other types and requests
    char *name;
    struct derived *next_dead;
    struct block blocks[];
};

static struct derived *derived_of(const struct MPI_ABI_Datatype *type) {
    return (struct derived *)type;
}

void __lanec_mpi_hold_type(const struct MPI_ABI_Datatype *type) {
    if (type->is_derived)
        __lanec_mpi_add_references(&derived_of(type)->references, 1);
}

static void drop_onto(struct derived **dead, const struct MPI_ABI_Datatype *type) {
    if (type->is_derived && !__lanec_mpi_add_references(&derived_of(type)->references, -1)) {
        derived_of(type)->next_dead = *dead;
        *dead = derived_of(type);
    }
}

// By a list, since recursion would cost the whole program a larger stack.
void __lanec_mpi_drop_type(const struct MPI_ABI_Datatype *type) {
    struct derived *dead = NULL;
    for (drop_onto(&dead, type); dead;) {
        struct derived *first = dead;
        dead = first->next_dead;
        for (uint32_t i = 0; i < first->type.block_count; i++)
            drop_onto(&dead, first->blocks[i].type);
        free(first->name);
        free(first);
    }
}

// What a constructor was given. Where an array is NULL, the field after it stands for all.
struct recipe {
    int block_count, repeats;
    int64_t stride;
    const int *counts;
    int count;
    const MPI_Datatype *types;
    MPI_Datatype type;
    const int *indexes;
    const MPI_Aint *offsets;
    int64_t offset;
    bool strides_by_extent;
};

struct range {
    int64_t lower, upper;
    bool is_set;
};

static void include(struct range *range, int64_t lower, int64_t upper) {
    range->lower = range->is_set && range->lower < lower ? range->lower : lower;
    range->upper = range->is_set && range->upper > upper ? range->upper : upper;
    range->is_set = true;
}

// Bounds that a resized type has set count, where there are any, in place of the others.
struct bounds {
    struct range natural, resized, data;
};

static void add_block(struct derived *derived, struct bounds *bounds, struct block block) {
    struct MPI_ABI_Datatype *whole = &derived->type;
    const struct MPI_ABI_Datatype *part = block.type;
    int64_t along = (block.count - 1) * part->extent, across = (whole->repeats - 1) * whole->stride;
    int64_t least = block.offset + (along < 0 ? along : 0) + (across < 0 ? across : 0);
    int64_t most = block.offset + (along > 0 ? along : 0) + (across > 0 ? across : 0);
    if (part->size || part->is_resized)
        include(part->is_resized ? &bounds->resized : &bounds->natural, least + part->lower,
                most + part->lower + part->extent);
    if (!part->size)
        return;
    bool is_first = !whole->block_count;
    whole->is_dense &=
        is_contiguous(part, block.count) &&
        (is_first || block.offset + part->true_lower == bounds->data.lower + whole->size);
    include(&bounds->data, least + part->true_lower, most + part->true_upper);
    whole->element = is_first || whole->element == part->element ? part->element : 0;
    whole->alignment = part->alignment > whole->alignment ? part->alignment : whole->alignment;
    block.start = whole->size;
    whole->size += block.count * part->size;
    whole->elements += block.count * part->elements;
    derived->blocks[whole->block_count++] = block;
    __lanec_mpi_hold_type(part);
}

static void settle(struct MPI_ABI_Datatype *type, const struct bounds *bounds, bool is_struct) {
    type->is_dense &= type->repeats <= 1 || type->stride == type->size;
    type->size *= type->repeats, type->elements *= type->repeats;
    type->is_resized = bounds->resized.is_set;
    struct range range = type->is_resized ? bounds->resized : bounds->natural;
    type->lower = range.lower, type->extent = range.upper - range.lower;
    if (is_struct && !type->is_resized)
        type->extent += -type->extent & (type->alignment - 1);
    type->true_lower = bounds->data.lower, type->true_upper = bounds->data.upper;
}

static int make_type(const struct recipe *recipe, MPI_Datatype *made) {
    BRING_IN(__lanec_mpi_hold_type);
    BRING_IN(__lanec_mpi_drop_type);
    if (recipe->block_count < 0 || recipe->repeats < 0)
        return MPI_ERR_COUNT;
    struct derived *derived =
        calloc(1, sizeof *derived + (size_t)recipe->block_count * sizeof *derived->blocks);
    if (!derived)
        return MPI_ERR_NO_MEM;
    derived->references = 1;
    struct MPI_ABI_Datatype *type = &derived->type;
    type->repeats = recipe->repeats, type->blocks = derived->blocks, type->alignment = 1;
    type->is_dense = type->is_derived = true;
    struct bounds bounds = {0};
    for (int i = 0; i < recipe->block_count; i++) {
        struct block block = {
            .type = __lanec_mpi_type_of(recipe->types ? recipe->types[i] : recipe->type),
            .count = recipe->counts ? recipe->counts[i] : recipe->count};
        if (!block.type || block.count < 0) {
            __lanec_mpi_drop_type(type);
            return block.type ? MPI_ERR_ARG : MPI_ERR_TYPE;
        }
        block.offset = recipe->indexes   ? recipe->indexes[i] * block.type->extent
                       : recipe->offsets ? recipe->offsets[i]
                                         : recipe->offset;
        type->stride = recipe->stride * (recipe->strides_by_extent ? block.type->extent : 1);
        if (block.count && type->repeats)
            add_block(derived, &bounds, block);
    }
    settle(type, &bounds, recipe->types);
    *made = type;
    return MPI_SUCCESS;
}

#define LISTED(blocks, ...) (&(struct recipe){.block_count = (blocks), .repeats = 1, __VA_ARGS__})
#define REPEATED(times, ...) (&(struct recipe){.block_count = 1, .repeats = (times), __VA_ARGS__})
#define MAKE(recipe) RAISE(MPI_COMM_NULL, make_type(recipe, made))

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made) {
    return count < 0 ? RAISE(MPI_COMM_NULL, MPI_ERR_COUNT)
                     : MAKE(LISTED(1, .count = count, .type = type));
}

int MPI_Type_vector(int blocks, int count, int stride, MPI_Datatype type, MPI_Datatype *made) {
    return MAKE(REPEATED(blocks, .count = count, .stride = stride, .strides_by_extent = true,
                         .type = type));
}

int MPI_Type_create_hvector(int blocks, int count, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made) {
    return MAKE(REPEATED(blocks, .count = count, .stride = stride, .type = type));
}

int MPI_Type_indexed(int blocks, const int *counts, const int *indexes, MPI_Datatype type,
                     MPI_Datatype *made) {
    return MAKE(LISTED(blocks, .counts = counts, .indexes = indexes, .type = type));
}

int MPI_Type_create_hindexed(int blocks, const int *counts, const MPI_Aint *offsets,
                             MPI_Datatype type, MPI_Datatype *made) {
    return MAKE(LISTED(blocks, .counts = counts, .offsets = offsets, .type = type));
}

int MPI_Type_create_indexed_block(int blocks, int count, const int *indexes, MPI_Datatype type,
                                  MPI_Datatype *made) {
    return MAKE(LISTED(blocks, .count = count, .indexes = indexes, .type = type));
}

int MPI_Type_create_hindexed_block(int blocks, int count, const MPI_Aint *offsets,
                                   MPI_Datatype type, MPI_Datatype *made) {
    return MAKE(LISTED(blocks, .count = count, .offsets = offsets, .type = type));
}

int MPI_Type_create_struct(int blocks, const int *counts, const MPI_Aint *offsets,
                           const MPI_Datatype *types, MPI_Datatype *made) {
    return MAKE(LISTED(blocks, .counts = counts, .offsets = offsets, .types = types));
}

static void resize(MPI_Datatype type, int64_t lower, int64_t extent) {
    type->lower = lower, type->extent = extent, type->is_resized = true;
}

int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower, MPI_Aint extent,
                            MPI_Datatype *made) {
    int error = make_type(LISTED(1, .count = 1, .type = type), made);
    if (!error)
        resize(*made, lower, extent);
    return RAISE(MPI_COMM_NULL, error);
}

int MPI_Type_dup(MPI_Datatype type, MPI_Datatype *made) {
    int error = make_type(LISTED(1, .count = 1, .type = type), made);
    if (!error)
        (*made)->is_committed = __lanec_mpi_type_of(type)->is_committed;
    return RAISE(MPI_COMM_NULL, error);
}

// From the inside out, each dimension is some of the last one's, resized to its whole length.
static int make_subarray(int dimensions, const int *sizes, const int *counts, const int *starts,
                         int order, MPI_Datatype type, MPI_Datatype *made) {
    if (dimensions <= 0 || (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN))
        return MPI_ERR_ARG;
    for (int step = 0; step < dimensions; step++) {
        int i = order == MPI_ORDER_C ? dimensions - 1 - step : step;
        bool fits = counts[i] >= 0 && starts[i] >= 0 && counts[i] + (int64_t)starts[i] <= sizes[i];
        MPI_Datatype outer;
        int error =
            fits ? make_type(LISTED(1, .count = counts[i], .indexes = &starts[i], .type = type),
                             &outer)
                 : MPI_ERR_ARG;
        if (!error)
            resize(outer, 0, sizes[i] * __lanec_mpi_type_of(type)->extent);
        if (step)
            __lanec_mpi_drop_type(type);
        if (error)
            return error;
        type = outer;
    }
    *made = type;
    return MPI_SUCCESS;
}

int MPI_Type_create_subarray(int dimensions, const int *sizes, const int *counts, const int *starts,
                             int order, MPI_Datatype type, MPI_Datatype *made) {
    return RAISE(MPI_COMM_NULL,
                 make_subarray(dimensions, sizes, counts, starts, order, type, made));
}

int MPI_Type_commit(MPI_Datatype *type) {
    if (!is_predefined(*type))
        (*type)->is_committed = true;
    return RAISE(MPI_COMM_NULL, __lanec_mpi_type_of(*type) ? MPI_SUCCESS : MPI_ERR_TYPE);
}

int MPI_Type_free(MPI_Datatype *type) {
    if (is_predefined(*type))
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    __lanec_mpi_drop_type(*type);
    *type = MPI_DATATYPE_NULL;
    return MPI_SUCCESS;
}

int MPI_Type_set_name(MPI_Datatype type, const char *name) {
    if (is_predefined(type))
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    char **own = &derived_of(type)->name;
    if (!*own && !(*own = malloc(MPI_MAX_OBJECT_NAME)))
        return RAISE(MPI_COMM_NULL, MPI_ERR_NO_MEM);
    __lanec_mpi_copy_text(*own, name, MPI_MAX_OBJECT_NAME);
    return MPI_SUCCESS;
}

int MPI_Type_get_name(MPI_Datatype type, char *name, int *length) {
    if (!__lanec_mpi_type_of(type))
        return RAISE(MPI_COMM_NULL, MPI_ERR_TYPE);
    const char *own =
        is_predefined(type) ? __lanec_mpi_predefined_name(type) : derived_of(type)->name;
    *length = __lanec_mpi_copy_text(name, own ? own : "", MPI_MAX_OBJECT_NAME);
    return MPI_SUCCESS;
}
