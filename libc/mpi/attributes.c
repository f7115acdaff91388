// What a program caches on its communicators.
#include "libc/internal/lock.h"
#include "libc/mpi/communicator.h"
#include <stdlib.h>

CALLS_THE_PROGRAM;

// A key outlives MPI_Comm_free_keyval for as long as an attribute has it.
struct key {
    int number;
    uint32_t references;
    MPI_Comm_copy_attr_function *copy;
    MPI_Comm_delete_attr_function *delete;
    void *extra;
    struct key *next;
};

struct attribute {
    struct key *key;
    void *value;
    struct attribute *next; // the newest comes first
};

static struct key *keys;
static int latest_number = FIRST_MADE_HANDLE;

static struct key *find_key(int number) {
    struct key *key = NULL;
    WITH_LOCK(&__lanec_mpi.lock)
        for (key = keys; key && key->number != number;)
            key = key->next;
    return key;
}

static void drop_key(struct key *key) {
    if (__lanec_mpi_add_references(&key->references, -1))
        return;
    WITH_LOCK(&__lanec_mpi.lock) {
        struct key **link = &keys;
        while (*link != key)
            link = &(*link)->next;
        *link = key->next;
    }
    free(key);
}

int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *copy, MPI_Comm_delete_attr_function *delete,
                           int *number, void *extra) {
    BRING_IN(__lanec_mpi_copy_attributes);
    BRING_IN(__lanec_mpi_delete_attributes);
    struct key *key = malloc(sizeof *key);
    if (!key)
        return RAISE(MPI_COMM_NULL, MPI_ERR_NO_MEM);
    WITH_LOCK(&__lanec_mpi.lock) {
        *key = (struct key){++latest_number, 1, copy, delete, extra, keys};
        keys = key;
    }
    *number = key->number;
    return MPI_SUCCESS;
}

int MPI_Comm_free_keyval(int *number) {
    struct key *key = find_key(*number);
    if (!key)
        return RAISE(MPI_COMM_NULL, MPI_ERR_KEYVAL);
    drop_key(key);
    *number = MPI_KEYVAL_INVALID;
    return MPI_SUCCESS;
}

static struct attribute *find_attribute(MPI_Comm comm, const struct key *key) {
    struct attribute *attribute = NULL;
    WITH_LOCK(&__lanec_mpi.lock)
        for (attribute = __lanec_mpi_comm_of(comm)->attributes; attribute && attribute->key != key;)
            attribute = attribute->next;
    return attribute;
}

static int add_attribute(MPI_Comm comm, struct key *key, void *value) {
    struct attribute *attribute = malloc(sizeof *attribute);
    if (!attribute)
        return MPI_ERR_NO_MEM;
    WITH_LOCK(&__lanec_mpi.lock) {
        key->references++;
        *attribute = (struct attribute){key, value, __lanec_mpi_comm_of(comm)->attributes};
        __lanec_mpi_comm_of(comm)->attributes = attribute;
    }
    return MPI_SUCCESS;
}

static int say_deleted(MPI_Comm comm, const struct attribute *attribute) {
    const struct key *key = attribute->key;
    return key->delete ? key->delete(comm, key->number, attribute->value, key->extra) : MPI_SUCCESS;
}

static int delete_attribute(MPI_Comm comm, struct attribute *attribute) {
    int error = say_deleted(comm, attribute);
    if (error)
        return error;
    WITH_LOCK(&__lanec_mpi.lock) {
        struct attribute **link = &__lanec_mpi_comm_of(comm)->attributes;
        while (*link != attribute)
            link = &(*link)->next;
        *link = attribute->next;
    }
    drop_key(attribute->key);
    free(attribute);
    return MPI_SUCCESS;
}

int __lanec_mpi_delete_attributes(MPI_Comm comm) {
    int error = MPI_SUCCESS;
    while (!error && __lanec_mpi_comm_of(comm)->attributes)
        error = delete_attribute(comm, __lanec_mpi_comm_of(comm)->attributes);
    return error;
}

int __lanec_mpi_copy_attributes(MPI_Comm from, MPI_Comm to) {
    int error = MPI_SUCCESS;
    for (struct attribute *old = __lanec_mpi_comm_of(from)->attributes; old && !error;
         old = old->next) {
        struct key *key = old->key;
        void *value = old->value;
        int is_copied = key->copy == MPI_COMM_DUP_FN;
        if (key->copy && !is_copied)
            error = key->copy(from, key->number, key->extra, old->value, &value, &is_copied);
        if (is_copied && !error)
            error = add_attribute(to, key, value);
    }
    return error;
}

static int check(MPI_Comm comm, const struct key *key) {
    return !__lanec_mpi_comm_of(comm) ? MPI_ERR_COMM : !key ? MPI_ERR_KEYVAL : MPI_SUCCESS;
}

int MPI_Comm_set_attr(MPI_Comm comm, int number, void *value) {
    struct key *key = find_key(number);
    int error = check(comm, key);
    if (error)
        return RAISE(comm, error);
    struct attribute *old = find_attribute(comm, key);
    error = old ? say_deleted(comm, old) : add_attribute(comm, key, value);
    if (old && !error)
        old->value = value;
    return RAISE(comm, error);
}

int MPI_Comm_delete_attr(MPI_Comm comm, int number) {
    struct key *key = find_key(number);
    int error = check(comm, key);
    struct attribute *attribute = error ? NULL : find_attribute(comm, key);
    return RAISE(comm, attribute ? delete_attribute(comm, attribute) : error);
}

// NULL for those that the standard lets an implementation leave unset.
static const int *predefined_value(int number) {
    static const int everyone = MPI_ANY_SOURCE, nobody = MPI_PROC_NULL, no = 0;
    return number == MPI_TAG_UB            ? &__lanec_mpi.largest_tag
           : number == MPI_IO              ? &everyone
           : number == MPI_HOST            ? &nobody
           : number == MPI_WTIME_IS_GLOBAL ? &no
           : number == MPI_LASTUSEDCODE    ? &__lanec_mpi.last_error
                                           : NULL;
}

int MPI_Comm_get_attr(MPI_Comm comm, int number, void *value, int *is_found) {
    if (number >= MPI_TAG_UB && number <= MPI_UNIVERSE_SIZE && __lanec_mpi_comm_of(comm)) {
        if ((*is_found = predefined_value(number) != NULL))
            *(const int **)value = predefined_value(number);
        return MPI_SUCCESS;
    }
    struct key *key = find_key(number);
    int error = check(comm, key);
    if (error)
        return RAISE(comm, error);
    const struct attribute *attribute = find_attribute(comm, key);
    if ((*is_found = attribute != NULL))
        *(void **)value = attribute->value;
    return MPI_SUCCESS;
}
