// Sends, receives and collectives: from the program's arguments to an operation.
#include "libc/mpi/operation.h"
#include <stdlib.h>

static int64_t count_of_share(const struct buffer *buffer, int32_t index) {
    return buffer->counts ? buffer->counts[index] : buffer->count;
}

// `next` is where the share before it ended, in extents.
static int make_share(struct piece *piece, const struct buffer *buffer, int32_t index,
                      int64_t next) {
    MPI_Datatype handle = buffer->types ? buffer->types[index] : buffer->type;
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    int64_t offset = buffer->far_offsets ? buffer->far_offsets[index]
                     : buffer->offsets   ? buffer->offsets[index]
                                         : next;
    if (type && !buffer->types)
        offset *= type->extent;
    return __lanec_mpi_make_piece(piece, moved((uintptr_t)buffer->base, offset),
                                  count_of_share(buffer, index), handle);
}

static int fill_side(struct side *side, struct buffer buffer, struct mpi_role role,
                     const struct mpi_comm_facts *comm) {
    if (buffer.base == MPI_IN_PLACE)
        return MPI_ERR_BUFFER;
    int32_t count = share_count(role, comm);
    if (has_equal_shares(role))
        buffer.count *= count, count = 1;
    if (count > 1 && !(side->several = malloc((size_t)count * sizeof *side->several)))
        return MPI_ERR_NO_MEM;
    struct piece *pieces = (struct piece *)pieces_of(side);
    int64_t next = 0;
    for (int32_t i = 0; i < count; next += pieces[i++].count) {
        int error = make_share(&pieces[i], &buffer, i, next);
        if (error)
            return error;
        if (__lanec_mpi_hold_type)
            __lanec_mpi_hold_type(pieces[i].type);
        side->count++;
    }
    return MPI_SUCCESS;
}

// What is sent in place is read from the other buffer. The host has a copy of it before it writes.
static void send_in_place(struct transfer *transfer, struct mpi_rules rules, int32_t rank) {
    const struct buffer *received = &transfer->received;
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(received->type);
    if (rules.kind == REDUCTION) {
        transfer->sent.base = received->base;
    } else if (rules.sending.shape != ONE) {
        transfer->sent = *received;
    } else if (type) {
        int64_t offset = received->offsets ? received->offsets[rank] : rank * received->count;
        transfer->sent = (struct buffer){
            .base = as_pointer(moved((uintptr_t)received->base, offset * type->extent)),
            .count = count_of_share(received, rank),
            .type = received->type};
    }
}

static int settle_reduction(MPI_Request operation, struct transfer *transfer) {
    if (__lanec_mpi_plan_fold && !is_predefined(transfer->op))
        return __lanec_mpi_plan_fold(operation, transfer);
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(transfer->sent.type);
    operation->command.op = (uint32_t)(uintptr_t)transfer->op;
    operation->command.element = type ? type->element : 0;
    return MPI_SUCCESS;
}

__attribute__((noinline)) int __lanec_mpi_prepare(MPI_Request operation,
                                                  struct transfer *transfer) {
    *operation = (struct MPI_ABI_Request){.comm = transfer->comm};
    __lanec_mpi_require_running(transfer->function);
    if (!__lanec_mpi_comm_of(transfer->comm))
        return MPI_ERR_COMM;
    __lanec_mpi_hold_comm(transfer->comm);
    const struct mpi_comm_facts *comm = &__lanec_mpi_comm_of(transfer->comm)->facts;
    struct mpi_rules rules = rules_of(transfer->call);
    int32_t peer = transfer->peer;
    int error = check_envelope(rules, comm, peer, transfer->tag, __lanec_mpi.largest_tag);
    if (error)
        return error;
    bool sends = takes_part(rules.sending, comm, peer);
    bool receives = takes_part(rules.receiving, comm, peer);
    if (transfer->call == CALL_Reduce_scatter)
        transfer->received.count = transfer->sent.counts[comm->rank];
    if (sends && receives && transfer->sent.base == MPI_IN_PLACE)
        send_in_place(transfer, rules, comm->rank);
    if (sends && rules.sending.party == THE_ROOT && transfer->received.base == MPI_IN_PLACE)
        receives = false;
    if (transfer->call == CALL_Exscan && !comm->rank && !transfer->received.base)
        transfer->received.base = transfer->sent.base; // nothing is written there
    if (rules.kind == REDUCTION && (error = settle_reduction(operation, transfer)))
        return error;

    rules = rules_of(transfer->call);
    operation->has_no_peer = rules.kind < COLLECTIVE && peer == MPI_PROC_NULL;
    operation->command.call = transfer->call;
    operation->command.comm = rules.kind == MATCHED ? transfer->message : comm->handle;
    operation->command.peer = peer, operation->command.tag = transfer->tag;
    if (operation->has_no_peer)
        return MPI_SUCCESS;
    if (sends)
        error = fill_side(&operation->sent, transfer->sent, rules.sending, comm);
    if (receives && !error)
        error = fill_side(&operation->received, transfer->received, rules.receiving, comm);
    return error;
}

int __lanec_mpi_transfer(struct transfer *transfer, MPI_Status *status) {
    struct MPI_ABI_Request operation;
    int error = __lanec_mpi_prepare(&operation, transfer);
    if (!error)
        error = __lanec_mpi_check_buffered(&operation);
    if (!error) {
        error = __lanec_mpi_run(&operation);
        __lanec_mpi_fill_status(status, &operation.outcome);
    }
    raise_in(transfer->function, transfer->comm, error);
    __lanec_mpi_clear(&operation);
    return error;
}

int __lanec_mpi_start_transfer(struct transfer *transfer, bool is_persistent,
                               MPI_Request *request) {
    MPI_Request operation = __lanec_mpi_new_request();
    int error = operation ? __lanec_mpi_prepare(operation, transfer) : MPI_ERR_NO_MEM;
    if (!error && !is_persistent)
        error = __lanec_mpi_check_buffered(operation);
    if (error) {
        if (operation)
            __lanec_mpi_free_request(operation);
        return raise_in(transfer->function, transfer->comm, error);
    }
    operation->is_persistent = is_persistent;
    if (!is_persistent)
        __lanec_mpi_post(operation);
    *request = operation;
    return MPI_SUCCESS;
}

// ---- The functions of the table ----

#define PARAMETERS_FROM const void *from, int from_count, MPI_Datatype from_type
#define PARAMETERS_TO void *to, int to_count, MPI_Datatype to_type
#define FIELDS_FROM .sent = {.base = from, .count = from_count, .type = from_type}
#define FIELDS_TO .received = {.base = to, .count = to_count, .type = to_type}

#define PARAMETERS_FROM_OR_TO PARAMETERS_TO
#define FIELDS_FROM_OR_TO FIELDS_TO, .sent = {.base = to, .count = to_count, .type = to_type}

#define VARYING(side) const int *side##_counts, const int *side##_offsets, MPI_Datatype side##_type
#define VARYING_FIELDS(side)                                                                       \
    {.base = (side), .counts = side##_counts, .offsets = side##_offsets, .type = side##_type}
#define PARAMETERS_FROM_V const void *from, VARYING(from)
#define PARAMETERS_TO_V void *to, VARYING(to)
#define FIELDS_FROM_V .sent = VARYING_FIELDS(from)
#define FIELDS_TO_V .received = VARYING_FIELDS(to)

#define TYPED(side, offset_type)                                                                   \
    const int *side##_counts, const offset_type *side##_offsets, const MPI_Datatype *side##_types
#define TYPED_FIELDS(side, offsets)                                                                \
    {.base = (side), .counts = side##_counts, .offsets = side##_offsets, .types = side##_types}
#define PARAMETERS_FROM_W const void *from, TYPED(from, int)
#define PARAMETERS_TO_W void *to, TYPED(to, int)
#define FIELDS_FROM_W .sent = TYPED_FIELDS(from, offsets)
#define FIELDS_TO_W .received = TYPED_FIELDS(to, offsets)
#define PARAMETERS_FROM_FAR const void *from, TYPED(from, MPI_Aint)
#define PARAMETERS_TO_FAR void *to, TYPED(to, MPI_Aint)
#define FIELDS_FROM_FAR .sent = TYPED_FIELDS(from, far_offsets)
#define FIELDS_TO_FAR .received = TYPED_FIELDS(to, far_offsets)

#define PARAMETERS_OPERANDS const void *from, void *to, int count, MPI_Datatype type, MPI_Op op
#define FIELDS_OPERANDS                                                                            \
    .op = op, .sent = {.base = from, .count = count, .type = type},                                \
    .received = {.base = to, .count = count, .type = type}
#define PARAMETERS_OPERANDS_V                                                                      \
    const void *from, void *to, const int *counts, MPI_Datatype type, MPI_Op op
#define FIELDS_OPERANDS_V                                                                          \
    .op = op, .sent = {.base = from, .counts = counts, .type = type},                              \
    .received = {.base = to, .type = type}

#define PARAMETERS_PEER_AND_TAG int peer, int tag
#define FIELDS_PEER_AND_TAG .peer = peer, .tag = tag
#define PARAMETERS_ROOT int root
#define FIELDS_ROOT .peer = root
#define PARAMETERS_COMM MPI_Comm comm
#define FIELDS_COMM .comm = comm

#define PARAMETERS_OF(word) PARAMETERS_##word
#define FIELDS_OF(word) FIELDS_##word
#define PARAMETERS(words) LIST_OF(PARAMETERS_OF, WITHOUT_PARENTHESES words)
#define TRANSFER(name, words)                                                                      \
    (&(struct transfer){                                                                           \
        .function = __func__, .call = CALL_##name, LIST_OF(FIELDS_OF, WITHOUT_PARENTHESES words)})

#define BLOCKING(name, words)                                                                      \
    __attribute__((noinline)) int MPI_##name(PARAMETERS(words)) {                                  \
        return __lanec_mpi_transfer(TRANSFER(name, words), MPI_STATUS_IGNORE);                     \
    }
#define WITH_STATUS(name, words)                                                                   \
    __attribute__((noinline)) int MPI_##name(PARAMETERS(words), MPI_Status *status) {              \
        return __lanec_mpi_transfer(TRANSFER(name, words), status);                                \
    }
#define WITH_REQUEST(function, name, words, is_persistent)                                         \
    __attribute__((noinline)) int MPI_##function(PARAMETERS(words), MPI_Request *request) {        \
        return __lanec_mpi_start_transfer(TRANSFER(name, words), is_persistent, request);          \
    }

#define DEFINE_COLLECTIVE(name, starter, words)                                                    \
    BLOCKING(name, words) WITH_REQUEST(starter, name, words, false)
#define DEFINE_REDUCTION DEFINE_COLLECTIVE
#define DEFINE_SEND(name, starter, words)                                                          \
    DEFINE_COLLECTIVE(name, starter, words) WITH_REQUEST(name##_init, name, words, true)
#define DEFINE_RECEIVE(name, starter, words)                                                       \
    WITH_STATUS(name, words)                                                                       \
    WITH_REQUEST(starter, name, words, false) WITH_REQUEST(name##_init, name, words, true)
#define DEFINE_MATCHED(...) // beside the probes

#define DEFINE(name, starter, kind, senders, sent, receivers, received, words, ...)                \
    DEFINE_##kind(name, starter, words)
TRANSFERS(DEFINE)
