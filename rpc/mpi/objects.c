// Between what the device calls things, and what this MPI does.
#include "rpc/mpi/library.h"

#include <stdlib.h>

enum { PREDEFINED_COUNT = 7 };

static struct object predefined[PREDEFINED_COUNT];
static struct object **made, *first_free;
static uint32_t made_count;

static void find_facts(struct object *object) {
    struct mpi_comm_facts *facts = &object->facts;
    MPI_Comm comm = object->value.comm;
    int is_inter = 0, topology = MPI_UNDEFINED;
    facts->remote_size = 0, facts->dimensions = NO_GRID;
    MPI_Comm_rank(comm, &facts->rank);
    MPI_Comm_size(comm, &facts->size);
    MPI_Comm_test_inter(comm, &is_inter);
    if (is_inter)
        MPI_Comm_remote_size(comm, &facts->remote_size);
    else
        MPI_Topo_test(comm, &topology);
    if (topology == MPI_CART)
        MPI_Cartdim_get(comm, &facts->dimensions);
    MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
}

void set_up_objects(void) {
#define PREDEFINED(kind, field, name)                                                              \
    {                                                                                              \
        .meaning = (kind), .value.field = MPI_##name, .facts.handle = WIRE_##name                  \
    }
    const struct object objects[PREDEFINED_COUNT] = {
        PREDEFINED(A_COMM, comm, COMM_WORLD),    PREDEFINED(A_COMM, comm, COMM_SELF),
        PREDEFINED(A_COMM, comm, COMM_NULL),     PREDEFINED(A_GROUP, group, GROUP_NULL),
        PREDEFINED(A_GROUP, group, GROUP_EMPTY), PREDEFINED(AN_INFO, info, INFO_NULL),
        PREDEFINED(AN_INFO, info, INFO_ENV)};
    for (size_t i = 0; i < PREDEFINED_COUNT; i++)
        predefined[i] = objects[i];
    find_facts(&predefined[0]);
    find_facts(&predefined[1]);
}

struct object *find_object(enum mpi_meaning meaning, uint32_t handle) {
    struct object *object =
        handle - FIRST_MADE_HANDLE < made_count ? made[handle - FIRST_MADE_HANDLE] : NULL;
    for (size_t i = 0; !object && i < PREDEFINED_COUNT; i++)
        if (predefined[i].facts.handle == handle)
            object = &predefined[i];
    return object && object->meaning == meaning ? object : NULL;
}

static bool is_same(const struct object *object, enum mpi_meaning meaning, union value value) {
    return object->meaning == meaning && (meaning == A_COMM    ? object->value.comm == value.comm
                                          : meaning == A_GROUP ? object->value.group == value.group
                                                               : object->value.info == value.info);
}

static bool add_free_object(void) {
    struct object **more = (struct object **)realloc((void *)made, (made_count + 1) * sizeof *made);
    if (!more)
        return false;
    made = more;
    if (!(first_free = calloc(1, sizeof *first_free)))
        return false;
    first_free->facts.handle = FIRST_MADE_HANDLE + made_count;
    made[made_count++] = first_free;
    return true;
}

struct object *add_object(enum mpi_meaning meaning, union value value) {
    for (size_t i = 0; i < PREDEFINED_COUNT; i++)
        if (is_same(&predefined[i], meaning, value))
            return &predefined[i];
    if (!first_free && !add_free_object())
        return NULL;
    struct object *object = first_free;
    first_free = object->next_free;
    object->meaning = meaning, object->value = value;
    if (meaning == A_COMM)
        find_facts(object);
    return object;
}

void remove_object(struct object *object) {
    if (object->facts.handle < FIRST_MADE_HANDLE)
        return;
    object->meaning = A_NUMBER;
    object->next_free = first_free;
    first_free = object;
}

// ---- Constants ----

#define SPECIAL(name, value, meaning) {meaning, value, MPI_##name},
static const struct special {
    enum mpi_meaning meaning;
    int32_t word;
    int number;
} specials[] = {SPECIAL_NUMBERS(SPECIAL)};

enum { SPECIAL_COUNT = sizeof specials / sizeof *specials };

// Whatever is not a plain number may be MPI_UNDEFINED.
static bool applies(const struct special *special, enum mpi_meaning meaning) {
    return special->meaning == meaning || (meaning != A_NUMBER && special->word == WIRE_UNDEFINED);
}

bool number_from_wire(enum mpi_meaning meaning, int32_t word, int *number) {
    *number = word;
    for (const struct special *special = specials; special < specials + SPECIAL_COUNT; special++)
        if (applies(special, meaning) && special->word == word) {
            *number = special->number;
            return true;
        }
    return meaning == A_NUMBER || (meaning == A_RANK && word >= 0);
}

int32_t number_to_wire(enum mpi_meaning meaning, int number) {
    for (const struct special *special = specials; special < specials + SPECIAL_COUNT; special++)
        if (applies(special, meaning) && special->number == number)
            return special->word;
    return number;
}

int32_t error_to_wire(int error) {
    int class = MPI_ERR_OTHER;
    if (error == MPI_SUCCESS)
        return 0;
    MPI_Error_class(error, &class);
#define MATCH_CLASS(name, value, text)                                                             \
    if (class == MPI_##name)                                                                       \
        return value;
    ERROR_CLASSES(MATCH_CLASS)
    return WIRE_ERR_OTHER;
}
