// Waiting for commands, and putting in place what they have received.
#include "libc/internal/host_call.h"
#include "libc/internal/lock.h"
#include "libc/mpi/operation.h"
#include <stdlib.h>

enum { STACK_ROOM = 384, LEAST_REPLY = 256, LARGEST_REPLY = 16 << 20 };

// For the commands' numbers, and then the reply.
struct room {
    unsigned char *bytes;
    size_t size;
};

// An exchange is usually repeated, and a new block of the heap may cost round trips.
static _Alignas(QUEUE_STEP) unsigned char first_spare[LANEC_SMALL_REQUEST];
static struct room spare = {first_spare, sizeof first_spare};

static void free_room(struct room room) {
    if (room.bytes != first_spare)
        free(room.bytes);
}

static struct room swap_spare(struct room room) {
    struct room former = {0};
    WITH_LOCK(&__lanec_mpi.lock)
        former = spare, spare = room;
    return former;
}

// A reply that has too little room only comes in more parts.
static struct room take_room(size_t for_numbers, size_t for_reply) {
    struct room room = swap_spare((struct room){0});
    if (room.size >= for_numbers + for_reply)
        return room;
    free_room(room);
    for (; for_reply >= LEAST_REPLY; for_reply /= 2)
        if ((room.bytes = malloc(room.size = for_numbers + for_reply)))
            return room;
    __lanec_mpi_fatal("MPI", "the heap has no room for a message");
}

// Returns how many of the operations have ended.
static int take_reply(const MPI_Request *requests, uint64_t *numbers, unsigned char *reply,
                      size_t size) {
    int ended = 0;
    for (unsigned char *end = reply + size; reply < end;) {
        const struct mpi_part *part = (const struct mpi_part *)reply;
        MPI_Request operation = requests[part->index];
        reply += sizeof *part;
        if (part->piece == OUTCOME_PART) {
            operation->outcome = *(const struct mpi_outcome *)reply;
            if (__lanec_mpi_fold && operation->fold && !operation->outcome.error)
                __lanec_mpi_fold(operation->fold);
            operation->state = ENDED;
            numbers[part->index] = NO_COMMAND;
            ended++;
        } else {
            __lanec_mpi_copy_packed(UNPACK, &pieces_of(&operation->received)[part->piece],
                                    part->offset, reply, part->size);
        }
        reply += in_whole_steps(part->size);
    }
    return ended;
}

static void exchange(const MPI_Request *requests, int count, int needed, struct room room) {
    uint64_t *numbers = (uint64_t *)room.bytes;
    size_t numbers_size = (size_t)count * sizeof *numbers, used = in_whole_steps(numbers_size);
    for (int i = 0; i < count; i++)
        numbers[i] = is_pending(requests[i]) ? requests[i]->number : NO_COMMAND;
    struct host_buffers buffers = {numbers, numbers_size, room.bytes + used, room.size - used};
    for (bool has_more = true; has_more || needed > 0;) {
        struct mpi_await_arguments arguments = {needed > 0 ? (uint32_t)needed : 0};
        int64_t result = INTERRUPTIBLE_CALL(OPCODE_MPI_AWAIT, arguments, &buffers);
        if (result == -EINTR)
            continue;
        if (result < 0)
            __lanec_mpi_fatal("MPI", "the host could not deliver a message");
        needed -= take_reply(requests, numbers, buffers.output, (uint32_t)result);
        has_more = result >> 32;
    }
}

__attribute__((noinline)) void __lanec_mpi_await_only(const MPI_Request *requests, int count,
                                                      int needed) {
    size_t for_numbers = in_whole_steps((size_t)count * sizeof(uint64_t)), for_reply = 0;
    for (int i = 0; i < count; i++)
        for_reply += is_pending(requests[i]) ? requests[i]->reply_size : 0;
    if (!for_reply)
        return;
    for_reply = __builtin_elementwise_max(
        __builtin_elementwise_min(for_reply, (size_t)LARGEST_REPLY), (size_t)LEAST_REPLY);
    _Alignas(QUEUE_STEP) unsigned char on_stack[STACK_ROOM];
    size_t size = for_numbers + for_reply;
    struct room room =
        size <= STACK_ROOM ? (struct room){on_stack, size} : take_room(for_numbers, for_reply);
    exchange(requests, count, needed,
             (struct room){room.bytes, __builtin_elementwise_min(room.size, size)});
    if (size > STACK_ROOM)
        free_room(swap_spare(room));
}

void __lanec_mpi_await(const MPI_Request *requests, int count, int needed) {
    __lanec_mpi_await_only(requests, count, needed);
    if (__lanec_mpi_tend_orphans)
        __lanec_mpi_tend_orphans();
}

int __lanec_mpi_run(MPI_Request operation) {
    __lanec_mpi_post(operation);
    __lanec_mpi_await(&operation, 1, 1);
    return operation->outcome.error;
}

int __lanec_mpi_ask(struct mpi_command command, const void *input, size_t input_size, void *output,
                    size_t output_size) {
    const struct MPI_ABI_Datatype *bytes = __lanec_mpi_type_of(MPI_BYTE);
    return __lanec_mpi_run(&(struct MPI_ABI_Request){
        .command = command,
        .sent = {.count = 1, .only = {(uintptr_t)input, (int64_t)input_size, bytes}},
        .received = {.count = 1, .only = {(uintptr_t)output, (int64_t)output_size, bytes}}});
}
