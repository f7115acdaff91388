// The calls that the host makes as they stand: on communicators, groups, grids and infos.
#include "libc/mpi/operation.h"
#include <stdlib.h>
#include <string.h>

enum { STACK_WORDS = 32 };

struct argument {
    uint8_t meaning, passing;
    int64_t length;
    void *value; // the parameter's own address if it is passed by value
};

static bool goes_in(const struct argument *argument) {
    return argument->passing == BY_VALUE || argument->passing & GOES_IN;
}

static int64_t words_in(const struct argument *argument) {
    if (!goes_in(argument))
        return 0;
    return argument->meaning == A_TEXT ? 1 + (int64_t)strlen(argument->value) : argument->length;
}

static int64_t words_out(const struct argument *argument) {
    if (!(argument->passing & COMES_OUT))
        return 0;
    return argument->meaning == A_COMM ? FACTS_WORDS : argument->length;
}

static int32_t *put_argument(int32_t *words, const struct argument *argument) {
    int64_t count = words_in(argument);
    if (!count)
        return words;
    if (argument->meaning == A_COMM) {
        const struct MPI_ABI_Comm *comm = __lanec_mpi_comm_of(*(MPI_Comm *)argument->value);
        *words = comm ? (int32_t)comm->facts.handle : WIRE_COMM_NULL;
    } else if (argument->meaning > A_COMM) {
        *words = (int32_t)(uintptr_t)*(void **)argument->value;
    } else if (argument->meaning == A_TEXT) {
        *words = (int32_t)count - 1;
        for (int64_t i = 1; i < count; i++)
            words[i] = ((const unsigned char *)argument->value)[i - 1];
    } else {
        memcpy(words, argument->value, (size_t)count * sizeof *words);
    }
    return words + count;
}

static int take_comm(const int32_t *words, const struct argument *argument, MPI_Comm parent) {
    MPI_Comm *handle = argument->value;
    if (argument->passing & GOES_IN)
        __lanec_mpi_drop_comm(*handle);
    *handle = MPI_COMM_NULL;
    if (*words == WIRE_COMM_NULL)
        return MPI_SUCCESS;
    MPI_Comm made = calloc(1, sizeof *made);
    if (!made)
        return MPI_ERR_NO_MEM;
    memcpy(&made->facts, words, sizeof made->facts);
    made->references = 1;
    made->handler = __lanec_mpi_comm_of(parent)->handler;
    *handle = made;
    return argument->passing & INHERITS && __lanec_mpi_copy_attributes
               ? __lanec_mpi_copy_attributes(parent, made)
               : MPI_SUCCESS;
}

static int take_result(const int32_t *words, const struct argument *argument, MPI_Comm parent) {
    if (argument->meaning == A_COMM)
        return take_comm(words, argument, parent);
    for (int64_t i = 0; i < argument->length && words[i] != UNWRITTEN; i++) {
        if (argument->meaning > A_COMM)
            *(void **)argument->value = as_pointer((uintptr_t)words[i]);
        else if (argument->meaning == A_TEXT)
            ((char *)argument->value)[i] = (char)words[i];
        else
            ((int *)argument->value)[i] = words[i];
    }
    return MPI_SUCCESS;
}

static int ask_host(enum mpi_call call, const struct argument *arguments, int count,
                    MPI_Comm comm) {
    int64_t in = 0, out = 0;
    for (const struct argument *argument = arguments; argument < arguments + count; argument++) {
        bool is_needed = argument->length || argument->meaning == A_TEXT;
        if (argument->length < 0 || (is_needed && !argument->value))
            return MPI_ERR_ARG;
        in += words_in(argument), out += words_out(argument);
    }
    int32_t on_stack[STACK_WORDS];
    int32_t *words =
        in + out <= STACK_WORDS ? on_stack : malloc((size_t)(in + out) * sizeof *words);
    if (!words)
        return MPI_ERR_NO_MEM;
    int32_t *next = words;
    for (int i = 0; i < count; i++)
        next = put_argument(next, &arguments[i]);
    int error = __lanec_mpi_ask((struct mpi_command){.call = call}, words,
                                (size_t)in * sizeof *words, next, (size_t)out * sizeof *words);
    for (int i = 0; i < count && !error; next += words_out(&arguments[i++]))
        if (words_out(&arguments[i]))
            error = take_result(next, &arguments[i], comm);
    if (words != on_stack)
        free(words);
    return error;
}

// Errors are raised on the first argument, if that is a communicator.
__attribute__((noinline)) static int forward(const char *function, enum mpi_call call,
                                             const struct argument *arguments, int count) {
    __lanec_mpi_require_running(function);
    bool has_comm = arguments->meaning == A_COMM && arguments->value;
    MPI_Comm comm = has_comm ? *(MPI_Comm *)arguments->value : MPI_COMM_NULL;
    int error = has_comm && !__lanec_mpi_comm_of(comm) ? MPI_ERR_COMM : MPI_SUCCESS;
    if (call == CALL_Comm_free && is_predefined(comm))
        error = MPI_ERR_COMM;
    else if (call == CALL_Comm_free && __lanec_mpi_delete_attributes)
        error = __lanec_mpi_delete_attributes(comm);
    return raise_in(function, comm, error ? error : ask_host(call, arguments, count, comm));
}

static int dimensions_of(MPI_Comm handle) {
    const struct MPI_ABI_Comm *comm = __lanec_mpi_comm_of(handle);
    return comm && comm->facts.dimensions > 0 ? comm->facts.dimensions : 0;
}

#define POINTER_IN(name) ((void *)_Generic(name, int: NULL, default: (name)))
#define ARGUMENT(parameter) ARGUMENT_ parameter
#define ARGUMENT_(meaning, passing, type, name, length)                                            \
    {meaning, passing, length, (passing) == BY_VALUE ? (void *)&(name) : POINTER_IN(name)}

#define DEFINE(name, manner, ...)                                                                  \
    __attribute__((noinline)) int MPI_##name(LIST_OF(DECLARATION, __VA_ARGS__)) {                  \
        const struct argument arguments[] = {LIST_OF(ARGUMENT, __VA_ARGS__)};                      \
        return forward(__func__, CALL_##name, arguments, sizeof arguments / sizeof *arguments);    \
    }
FORWARDED_CALLS(DEFINE)

// MPI 4 added it, so the host's may have none.
int MPI_Info_get_string(MPI_Info info, const char *key, int *room, char *value, int *is_found) {
    int length, error = MPI_Info_get_valuelen(info, key, &length, is_found);
    if (error || !*is_found)
        return error;
    if (*room <= 0) {
        *room = length + 1;
        return MPI_SUCCESS;
    }
    char *whole = malloc((size_t)length + 1);
    error = whole ? MPI_Info_get(info, key, length, whole, is_found)
                  : RAISE(MPI_COMM_NULL, MPI_ERR_NO_MEM);
    if (!error) {
        __lanec_mpi_copy_text(value, whole, *room);
        *room = length + 1;
    }
    free(whole);
    return error;
}
