// Sends, receives and collectives. Even those that block on the device only start here, and are
// tested later, so that none takes a thread.
#include "rpc/mpi/library.h"

#include <stdlib.h>
#include <string.h>

struct transfer {
    MPI_Request request;
    struct operand sent, received;
    struct element element;
    bool was_cancelled;
};

static int describe_side(struct operand *operand, const struct mpi_buffer *buffer,
                         struct mpi_role role, const struct mpi_comm_facts *comm, int32_t root,
                         const struct element *element) {
    bool is_listed = role.shape != ONE && !has_equal_shares(role);
    uint32_t shares = (uint32_t)share_count(role, comm);
    if (buffer->count != (!takes_part(role, comm, root) ? 0 : is_listed ? shares : 1))
        return WIRE_ERR_ARG;
    return describe_operand(operand, buffer, is_listed ? 0 : shares, element);
}

static uint64_t own_size(const struct mpi_buffer *buffer, struct mpi_role role,
                         const struct mpi_comm_facts *comm) {
    return has_equal_shares(role) ? buffer->size / (uint64_t)share_count(role, comm)
                                  : buffer->pieces[role.shape == ONE ? 0 : comm->rank].size;
}

// MPI takes one count for both operands of a reduction, and may copy a rank's own share unchecked.
static int compare_sides(const struct mpi_work *work, struct mpi_rules rules,
                         const struct mpi_comm_facts *comm) {
    if (!work->sent.count || !work->received.count || rules.receiving.shape == EACH_NEIGHBOUR ||
        (comm->remote_size && rules.kind != REDUCTION))
        return 0;
    uint64_t sent = own_size(&work->sent, rules.sending, comm);
    uint64_t room = own_size(&work->received, rules.receiving, comm);
    return sent > room                              ? WIRE_ERR_TRUNCATE
           : sent < room && rules.kind == REDUCTION ? WIRE_ERR_COUNT
                                                    : 0;
}

static int describe_sides(struct mpi_work *work, struct transfer *transfer, struct mpi_rules rules,
                          const struct mpi_comm_facts *comm) {
    const struct mpi_command *command = &work->command;
    const struct element *element = rules.kind == REDUCTION ? &transfer->element : NULL;
    bool keeps_own_share = rules.sending.party == THE_ROOT && rules.receiving.party == MEMBERS &&
                           !comm->remote_size && work->sent.count && !work->received.count;
    if (keeps_own_share)
        rules.receiving.party = NOBODY;
    int error = check_envelope(rules, comm, command->peer, command->tag, world.largest_tag);
    if (!error && element)
        error = find_element(&transfer->element, command);
    if (!error)
        error = describe_side(&transfer->sent, &work->sent, rules.sending, comm, command->peer,
                              element);
    if (!error)
        error = describe_side(&transfer->received, &work->received, rules.receiving, comm,
                              command->peer, element);
    if (keeps_own_share)
        transfer->received.bytes = MPI_IN_PLACE;
    return error ? error : compare_sides(work, rules, comm);
}

// What would have come from beyond the edge of a grid stays as it is on the device.
static void settle_absent_neighbours(const struct mpi_buffer *received, MPI_Comm comm) {
    for (uint32_t i = 0; i < received->count; i++) {
        int neighbours[2] = {MPI_PROC_NULL, MPI_PROC_NULL};
        MPI_Cart_shift(comm, (int)i / 2, 1, &neighbours[0], &neighbours[1]);
        if (neighbours[i % 2] == MPI_PROC_NULL)
            received->pieces[i].address = PIECE_IS_SETTLED;
    }
}

static int tag_from_wire(int32_t tag) {
    return tag == WIRE_ANY_TAG ? MPI_ANY_TAG : tag;
}

#define ONE_OF(side) (side)->bytes, (side)->count, (side)->type
#define ONE_SENT ONE_OF(sent)
#define ONE_RECEIVED ONE_OF(received)
#define ONE_OF_EITHER ONE_OF(either)
#define EACH_SENT sent->bytes, sent->counts, sent->offsets, sent->type
#define EACH_RECEIVED received->bytes, received->counts, received->offsets, received->type
#define OPERANDS sent->bytes, received->bytes, either->count, either->type, transfer->element.op
#define OPERANDS_V sent->bytes, received->bytes, sent->counts, sent->type, transfer->element.op

static int call_mpi(const struct mpi_work *work, struct transfer *transfer, union value object) {
    const struct operand *sent = &transfer->sent, *received = &transfer->received;
    const struct operand *either = work->sent.count ? sent : received;
    MPI_Request *request = &transfer->request;
    MPI_Comm comm = object.comm;
    MPI_Message message = object.message;
    int peer, tag = tag_from_wire(work->command.tag);
    number_from_wire(A_RANK, work->command.peer, &peer);
    switch (work->command.call) {
#define CASE(name, starter, kind, senders, sent, receivers, received, words, call)                 \
    case CALL_##name:                                                                              \
        return MPI_##call;
        TRANSFERS(CASE) // NOLINT(bugprone-branch-clone)
    }
    return MPI_ERR_INTERN;
}

// NULL for MPI_COMM_NULL too.
static struct object *find_comm(uint32_t handle) {
    return handle == WIRE_COMM_NULL ? NULL : find_object(A_COMM, handle);
}

static int start(struct mpi_work *work, struct transfer *transfer) {
    const struct mpi_command *command = &work->command;
    struct mpi_rules rules = rules_of(command->call);
    bool is_matched = rules.kind == MATCHED;
    struct object *object =
        is_matched ? find_object(A_MESSAGE, command->comm) : find_comm(command->comm);
    if (!object)
        return is_matched ? WIRE_ERR_REQUEST : WIRE_ERR_COMM;
    const struct mpi_comm_facts *comm = is_matched ? &world.facts : &object->facts;
    int error = describe_sides(work, transfer, rules, comm);
    if (error)
        return error;
    // Open MPI 5 skips a call whose count is 0, even on a rank that only looks on, which then falls
    // out of step with the others.
    if (has_root(rules) && command->peer == WIRE_PROC_NULL)
        transfer->sent.count = transfer->received.count = 1;
    if (rules.receiving.shape == EACH_NEIGHBOUR)
        settle_absent_neighbours(&work->received, object->value.comm);
    if (command->call == CALL_Exscan && !comm->rank)
        work->received.pieces->address = PIECE_IS_SETTLED;
    error = error_to_wire(call_mpi(work, transfer, object->value));
    if (is_matched)
        remove_object(object);
    return error;
}

static void note_envelope(struct mpi_outcome *outcome, MPI_Status *status) {
    MPI_Count size = 0;
    MPI_Get_elements_x(status, MPI_BYTE, &size);
    outcome->size = size > 0 ? (uint64_t)size : 0;
    outcome->source = number_to_wire(A_RANK, status->MPI_SOURCE);
    outcome->tag = status->MPI_TAG == MPI_ANY_TAG ? WIRE_ANY_TAG : status->MPI_TAG;
}

static void note_outcome(struct mpi_work *work, struct transfer *transfer, MPI_Status *status,
                         int error) {
    struct mpi_outcome *outcome = &work->outcome;
    enum mpi_transfer_kind kind = rules_of(work->command.call).kind;
    int is_cancelled = 0;
    if (transfer->was_cancelled)
        MPI_Test_cancelled(status, &is_cancelled);
    outcome->is_cancelled = is_cancelled != 0;
    outcome->source = WIRE_ANY_SOURCE, outcome->tag = WIRE_ANY_TAG;
    if (kind >= COLLECTIVE && !error) {
        pack_operand(&transfer->received, &work->received, &transfer->element);
        outcome->size = work->received.size;
    } else if (work->received.count && !is_cancelled && kind < COLLECTIVE &&
               (!error || error == WIRE_ERR_TRUNCATE)) {
        note_envelope(outcome, status);
        if (outcome->size > work->received.size)
            outcome->size = work->received.size;
    }
}

static void cancel_if_asked(const struct mpi_work *work, struct transfer *transfer) {
    if (work->is_to_be_cancelled && !transfer->was_cancelled &&
        rules_of(work->command.call).kind < COLLECTIVE)
        transfer->was_cancelled = MPI_Cancel(&transfer->request) == MPI_SUCCESS;
}

bool advance_transfer(struct mpi_work *work) {
    struct transfer *transfer = work->kept;
    int error = 0, is_done = 0;
    if (transfer) {
        MPI_Status status;
        memset(&status, 0, sizeof status);
        error = error_to_wire(MPI_Test(&transfer->request, &is_done, &status));
        if (!error && !is_done) {
            cancel_if_asked(work, transfer);
            return false;
        }
        note_outcome(work, transfer, &status, error);
    } else if (!(transfer = work->kept = calloc(1, sizeof *transfer))) {
        return end_work(work, WIRE_ERR_NO_MEM);
    } else if (!(error = start(work, transfer))) {
        return false;
    }
    free_operand(&transfer->sent);
    free_operand(&transfer->received);
    free(transfer);
    return end_work(work, error);
}

bool advance_probe(struct mpi_work *work) {
    const struct mpi_command *command = &work->command;
    const struct object *comm = find_comm(command->comm);
    int error = comm ? check_envelope(rules_of(CALL_Recv), &comm->facts, command->peer,
                                      command->tag, world.largest_tag)
                     : WIRE_ERR_COMM;
    if (error)
        return end_work(work, error);
    int source, tag = tag_from_wire(command->tag), is_found = 0;
    number_from_wire(A_RANK, command->peer, &source);
    MPI_Status status;
    union value found;
    bool matches = command->op & PROBE_MATCHES;
    error = matches ? MPI_Improbe(source, tag, comm->value.comm, &is_found, &found.message, &status)
                    : MPI_Iprobe(source, tag, comm->value.comm, &is_found, &status);
    if (error || !is_found)
        return (error || !(command->op & PROBE_WAITS)) && end_work(work, error_to_wire(error));
    note_envelope(&work->outcome, &status);
    work->outcome.is_found = true;
    const struct object *message = matches ? add_object(A_MESSAGE, found) : NULL;
    work->outcome.message = message ? message->facts.handle : 0;
    return end_work(work, matches && !message ? WIRE_ERR_NO_MEM : 0);
}

bool reduce_locally(struct mpi_work *work) {
    struct element element = {0};
    struct operand both = {0};
    uint64_t size = work->received.size;
    int error = find_element(&element, &work->command);
    if (!error)
        error = work->sent.size == 2 * size ? describe_operand(&both, &work->sent, 2, &element)
                                            : WIRE_ERR_COUNT;
    if (!error) {
        char *second = (char *)both.bytes + (size_t)both.count * element.extent;
        error = error_to_wire(
            MPI_Reduce_local(both.bytes, second, both.count, element.type, element.op));
    }
    if (!error) {
        pack_operand(&both, &work->sent, &element);
        memcpy(work->received.bytes, work->sent.bytes + size, size);
        work->outcome.size = size;
    }
    free_operand(&both);
    return end_work(work, error);
}
