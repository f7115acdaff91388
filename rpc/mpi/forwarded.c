// The calls that are made as they stand. Those that wait for other ranks have no form that only
// starts. So the ranks first meet at a barrier that has one, and then the call is short.
#include "rpc/mpi/library.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// An MPI may write a whole name, or a word for each dimension, whatever room it is told of.
enum { SPARE_BYTES = 2048, NO_BYTE = 0xff };

struct argument {
    enum mpi_meaning meaning;
    int passing;
    size_t length;
    struct object *object; // that goes in
    union value passed, pointed_to;
    void *array;
};

struct call {
    struct mpi_work *work;
    struct argument arguments[MOST_PARAMETERS];
    size_t count, next;
    size_t words_taken, words_given;
    int error; // the wire's
    enum { READING, MEETING, READY, CALLING } stage;
    MPI_Request meeting;
    pthread_t thread;
    atomic_bool has_returned;
    int result; // this MPI's
};

static unsigned calls_under_way;

// ---- Reading the arguments ----

static const int32_t *take_words(struct call *call, size_t count) {
    const struct mpi_buffer *sent = &call->work->sent;
    if (count > sent->size / sizeof(int32_t) - call->words_taken) {
        call->error = WIRE_ERR_ARG;
        return NULL;
    }
    call->words_taken += count;
    return (const int32_t *)sent->bytes + call->words_taken - count;
}

static void read_object(struct call *call, struct argument *argument) {
    const int32_t *handle = take_words(call, 1);
    struct object *object = handle ? find_object(argument->meaning, (uint32_t)*handle) : NULL;
    bool is_null_comm = object && object->facts.handle == WIRE_COMM_NULL;
    if (!object || (is_null_comm && argument == call->arguments) ||
        (argument->passing & COMES_OUT && object->users)) {
        call->error = argument->meaning == A_COMM    ? WIRE_ERR_COMM
                      : argument->meaning == A_GROUP ? WIRE_ERR_GROUP
                                                     : WIRE_ERR_INFO;
        return;
    }
    object->users++;
    argument->object = object;
    argument->passed = argument->pointed_to = object->value;
}

static void read_numbers(struct call *call, const struct argument *argument, int *numbers) {
    const int32_t *words = take_words(call, argument->length);
    for (size_t i = 0; words && i < argument->length; i++)
        if (!number_from_wire(argument->meaning, words[i], &numbers[i]))
            call->error = WIRE_ERR_ARG;
}

static void read_text(struct call *call, struct argument *argument) {
    const int32_t *length = take_words(call, 1);
    const int32_t *words = length ? take_words(call, (uint32_t)*length) : NULL;
    char *text = argument->array = words ? calloc((size_t)*length + 1, 1) : NULL;
    if (words && !text)
        call->error = WIRE_ERR_NO_MEM;
    for (int32_t i = 0; text && i < *length; i++)
        text[i] = (char)words[i];
}

static int dimensions_of(MPI_Comm comm) {
    int topology = MPI_UNDEFINED, count = 0;
    if (MPI_Topo_test(comm, &topology) == MPI_SUCCESS && topology == MPI_CART)
        MPI_Cartdim_get(comm, &count);
    return count;
}

// What the call leaves as it is, the device leaves too.
static void make_array(struct call *call, struct argument *argument) {
    const struct object *first = call->arguments->object;
    size_t count = argument->length + SPARE_BYTES / sizeof(int) +
                   (first && first->facts.dimensions > 0 ? (size_t)first->facts.dimensions : 0);
    int *numbers = argument->array = malloc(count * sizeof *numbers);
    if (!numbers)
        call->error = WIRE_ERR_NO_MEM;
    else if (argument->meaning == A_TEXT)
        memset(numbers, NO_BYTE, count * sizeof *numbers);
    else
        for (size_t i = 0; i < count; i++)
            numbers[i] = UNWRITTEN;
}

static size_t words_out(const struct argument *argument) {
    if (!(argument->passing & COMES_OUT))
        return 0;
    return argument->meaning == A_COMM ? FACTS_WORDS : argument->length;
}

static void read_argument(struct call *call, struct argument *argument) {
    const struct mpi_work *work = call->work;
    bool goes_in = argument->passing == BY_VALUE || argument->passing & GOES_IN;
    call->words_given += words_out(argument);
    if (argument->length > (work->sent.size + work->received.size) / sizeof(int32_t) ||
        call->words_given > work->received.size / sizeof(int32_t)) {
        call->error = WIRE_ERR_ARG;
    } else if (argument->meaning >= A_COMM) {
        if (goes_in)
            read_object(call, argument);
        if (argument->passing != BY_VALUE)
            argument->passed.pointer = &argument->pointed_to;
    } else if (argument->passing == BY_VALUE) {
        read_numbers(call, argument, &argument->passed.number);
    } else {
        if (argument->meaning == A_TEXT && goes_in)
            read_text(call, argument);
        else
            make_array(call, argument);
        if (argument->meaning != A_TEXT && goes_in && !call->error)
            read_numbers(call, argument, argument->array);
        argument->passed.pointer = argument->array;
    }
}

// Returns where the parameter's value is. It is read the first time through.
static const void *next_argument(struct call *call, enum mpi_meaning meaning, int passing,
                                 int64_t length) {
    struct argument *argument = &call->arguments[call->next++];
    if (call->stage == READING) {
        *argument =
            (struct argument){.meaning = meaning, .passing = passing, .length = (size_t)length};
        call->count++;
        read_argument(call, argument);
    }
    return &argument->passed;
}

// ---- The functions of the table ----
// Each runs twice: to read the arguments, whose lengths may depend on those before, and to call.

#define TAKE(parameter) TAKE_ parameter
#define TAKE_(meaning, passing, type, name, length)                                                \
    type name;                                                                                     \
    memcpy((void *)&(name), next_argument(call, meaning, passing, length), sizeof(type));          \
    if (call->error)                                                                               \
        return 0;
#define NAME(parameter) NAME_ parameter
#define NAME_(meaning, passing, type, name, length) name

#define DEFINE(name, manner, ...)                                                                  \
    static int forward_##name(struct call *call) {                                                 \
        EACH_OF(TAKE, __VA_ARGS__)                                                                 \
        return call->stage == READING ? 0 : MPI_##name(LIST_OF(NAME, __VA_ARGS__));                \
    }
FORWARDED_CALLS(DEFINE) // NOLINT(bugprone-sizeof-expression)

#define ROW(name, manner, ...) {forward_##name, manner},
static const struct row {
    int (*function)(struct call *call);
    int manner;
} rows[] = {FORWARDED_CALLS(ROW)};

static const struct row *row_of(const struct call *call) {
    return &rows[call->work->command.call - TRANSFER_COUNT];
}

static void *make_call(void *argument) {
    struct call *call = argument;
    call->next = 0;
    call->result = row_of(call)->function(call);
    call->has_returned = true;
    return NULL;
}

// ---- Giving the results ----

static void give_object(struct call *call, const struct argument *argument, int32_t *words) {
    if (argument->object)
        remove_object(argument->object);
    const struct object *object = add_object(argument->meaning, argument->pointed_to);
    if (object)
        memcpy(words, &object->facts, words_out(argument) * sizeof *words);
    else
        call->error = WIRE_ERR_NO_MEM;
}

static void give_result(struct call *call, const struct argument *argument, int32_t *words) {
    if (argument->meaning >= A_COMM) {
        give_object(call, argument, words);
    } else if (argument->meaning == A_TEXT) {
        const unsigned char *text = argument->array;
        const unsigned char *end = memchr(text, '\0', argument->length + SPARE_BYTES);
        for (size_t i = 0; i < argument->length; i++)
            words[i] = !end || text + i > end ? UNWRITTEN : i + 1 < argument->length ? text[i] : 0;
    } else {
        for (size_t i = 0; i < argument->length; i++)
            words[i] = number_to_wire(argument->meaning, ((const int *)argument->array)[i]);
    }
}

static bool finish(struct call *call) {
    struct mpi_work *work = call->work;
    int32_t *words = (int32_t *)work->received.bytes;
    if (!call->error)
        call->error = error_to_wire(call->result);
    for (struct argument *argument = call->arguments; argument < call->arguments + call->count;
         argument++) {
        if (argument->object)
            argument->object->users--;
        if (!call->error && words_out(argument)) {
            give_result(call, argument, words);
            words += words_out(argument);
        }
        free(argument->array);
    }
    int error = call->error;
    work->outcome.size = error ? 0 : call->words_given * sizeof *words;
    free(call);
    calls_under_way--;
    return end_work(work, error);
}

// ---- A call's life ----

// MPICH 4.0 crashes on some of these.
static int check_kind(int manner, const struct object *comm) {
    return manner & ON_GRID && comm->facts.dimensions == NO_GRID ? WIRE_ERR_TOPOLOGY
           : manner & BETWEEN && !comm->facts.remote_size        ? WIRE_ERR_COMM
                                                                 : 0;
}

static void begin(struct call *call) {
    row_of(call)->function(call);
    if (!call->error)
        call->error = check_kind(row_of(call)->manner, call->arguments->object);
    call->stage = row_of(call)->manner & MEETS ? MEETING : READY;
    if (call->stage == MEETING && !call->error)
        call->result = MPI_Ibarrier(call->arguments->passed.comm, &call->meeting);
}

// Where the program's threads call MPI at once, another rank may be waiting for a different call.
bool advance_forwarded(struct mpi_work *work, bool may_block) {
    struct call *call = work->kept;
    if (!call) {
        if (!(call = work->kept = calloc(1, sizeof *call)))
            return end_work(work, WIRE_ERR_NO_MEM);
        call->work = work;
        calls_under_way++;
        begin(call);
    }
    if (call->stage == CALLING)
        return call->has_returned && pthread_join(call->thread, NULL) == 0 && finish(call);
    int has_met = 0;
    if (call->stage == MEETING && !call->error && !call->result)
        call->result = MPI_Test(&call->meeting, &has_met, MPI_STATUS_IGNORE);
    if (call->error || call->result)
        return finish(call);
    if (has_met)
        call->stage = READY;
    bool blocks = row_of(call)->manner & (MEETS | BLOCKS);
    if (call->stage == MEETING || (blocks && !may_block))
        return false;
    call->stage = CALLING;
    if (!blocks || world.thread_level != WIRE_THREAD_MULTIPLE)
        make_call(call);
    else if (pthread_create(&call->thread, NULL, make_call, call) == 0)
        return false;
    else
        call->error = WIRE_ERR_NO_MEM;
    return finish(call);
}

bool has_forwarded_calls(void) {
    return calls_under_way;
}
