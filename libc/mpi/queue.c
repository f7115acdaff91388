// The device's end of the queue of commands.
#include "libc/internal/host_call.h"
#include "libc/internal/lock.h"
#include "libc/mpi/operation.h"

// The host takes one part of a long piece while the next is written.
enum { LONGEST_PART = QUEUE_BYTES / 4 };

static struct {
    uint32_t lock; // its holder waits only for the host
    uint32_t reach;
    struct mpi_queue *shared;
    uint64_t written, room_end;
    struct lanec_mirror taken;
} queue = {.room_end = QUEUE_BYTES};

int64_t __lanec_mpi_open_queue(void) {
    struct mpi_open_arguments arguments = {(uintptr_t)&queue};
    int64_t result = HOST_CALL(OPCODE_MPI_OPEN, arguments, NULL);
    if (result < 0)
        return result;
    queue.reach = result & REACH_BITS;
    queue.shared = as_pointer((uintptr_t)result - queue.reach);
    return 0;
}

static void publish(void) {
    // Pairs with the host's load of the count: it sees the commands, and its copy engine the
    // buffers that they name.
    lanec_store_release64(&queue.shared->written, queue.written, LANEC_SYSTEM);
}

// Returns where the next bytes go, and cuts the size to what fits there. A step always does.
static void *take_room(uint64_t *size) {
    if (queue.written == queue.room_end) {
        publish();
        queue.room_end = QUEUE_BYTES + lanec_await_count_(&queue.taken, &queue.shared->taken,
                                                          queue.written - QUEUE_BYTES + QUEUE_STEP);
    }
    uint64_t offset = queue.written % QUEUE_BYTES;
    uint64_t room = __builtin_elementwise_min(queue.room_end - queue.written, QUEUE_BYTES - offset);
    *size = __builtin_elementwise_min(*size, room);
    queue.written += in_whole_steps(*size);
    return queue.shared->bytes + offset;
}

static void write_step(uint64_t first, uint64_t second) {
    *(lanec_pair_ *)take_room(&(uint64_t){QUEUE_STEP}) = (lanec_pair_){first, second};
}

static void write_command(const struct mpi_command *command) {
    uint64_t words[4];
    _Static_assert(sizeof words == sizeof *command, "two steps");
    __builtin_memcpy(words, command, sizeof words);
    write_step(words[0], words[1]);
    write_step(words[2], words[3]);
}

static uintptr_t address_for_engine(const struct piece *piece) {
    uintptr_t address = moved(piece->address, piece->type->true_lower);
    if (packed_size(piece) < LEAST_FOR_ENGINE || !is_contiguous(piece->type, piece->count) ||
        !is_within_all_reach(as_pointer(address)))
        return 0;
    bool is_on_heap = address - (uintptr_t)lanec_client.heap_base < lanec_client.heap_size;
    return queue.reach & (is_on_heap ? REACHES_HEAP : REACHES_VARIABLES) ? address : 0;
}

// Returns the most that a reply would take to bring them.
static uint64_t write_pieces(const struct side *side) {
    uint64_t reply_size = 0;
    for (uint32_t i = 0; i < side->count; i++) {
        const struct piece *piece = &pieces_of(side)[i];
        uint64_t size = packed_size(piece), address = address_for_engine(piece);
        write_step(size, address);
        reply_size += sizeof(struct mpi_part) + in_whole_steps(address ? LEAST_FOR_ENGINE : size);
    }
    return reply_size;
}

static void write_bytes(const struct piece *piece) {
    for (uint64_t done = 0, whole = packed_size(piece), size; done < whole; done += size) {
        if (done)
            publish();
        size = __builtin_elementwise_min(whole - done, (uint64_t)LONGEST_PART);
        void *room = take_room(&size);
        __lanec_mpi_copy_packed(PACK, piece, done, room, size);
    }
}

// Ranks take turns to print by sending messages, so what this thread has printed is written first.
static void await_own_output(void) {
    struct lanec_mirror *drained = &lanec_client.state->ring_drained;
    uint64_t end = lanec_load64(lanec_output_end_(&lanec_client), LANEC_DEVICE);
    if (lanec_load64(&drained->count, LANEC_DEVICE) < end)
        lanec_await_count_(drained, &lanec_client.host->ring_drained, end);
}

void __lanec_mpi_post(MPI_Request operation) {
    if (operation->has_no_peer) {
        operation->outcome =
            (struct mpi_outcome){.source = MPI_PROC_NULL, .tag = MPI_ANY_TAG, .is_found = true};
        operation->state = ENDED;
        return;
    }
    const struct side *sent = &operation->sent;
    operation->command.sent_count = sent->count;
    operation->command.received_count = operation->received.count;
    operation->state = PENDING;
    await_own_output();
    WITH_LOCK(&queue.lock) {
        operation->number = queue.written;
        write_command(&operation->command);
        write_pieces(sent);
        operation->reply_size = write_pieces(&operation->received) + sizeof(struct mpi_part) +
                                sizeof(struct mpi_outcome);
        for (uint32_t i = 0; i < sent->count; i++)
            if (!address_for_engine(&pieces_of(sent)[i]))
                write_bytes(&pieces_of(sent)[i]);
        publish();
    }
}

void __lanec_mpi_post_about(enum mpi_call call, MPI_Request target) {
    __lanec_mpi_post(
        &(struct MPI_ABI_Request){.command = {.call = call, .target = target->number}});
}
