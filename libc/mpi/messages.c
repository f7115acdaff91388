// The calls between two ranks that are more than a row of the table.
#include "libc/mpi/operation.h"
#include <stdlib.h>

// Both wait together, in one request. The host has read what is sent before it receives.
static int exchange(const char *function, struct buffer sent, int destination, int sent_tag,
                    struct buffer received, int source, int tag, MPI_Comm comm,
                    MPI_Status *status) {
    struct MPI_ABI_Request send, receive;
    struct transfer transfer = {.function = function,
                                .call = CALL_Send,
                                .comm = comm,
                                .peer = destination,
                                .tag = sent_tag,
                                .sent = sent,
                                .received = received};
    int send_error = __lanec_mpi_prepare(&send, &transfer);
    transfer.call = CALL_Recv, transfer.peer = source, transfer.tag = tag;
    int error = __lanec_mpi_prepare(&receive, &transfer);
    if (!error && !send_error) {
        __lanec_mpi_post(&send);
        __lanec_mpi_post(&receive);
        __lanec_mpi_await((MPI_Request[]){&send, &receive}, 2,
                          (send.state == PENDING) + (receive.state == PENDING));
        __lanec_mpi_fill_status(status, &receive.outcome);
        send_error = send.outcome.error, error = receive.outcome.error;
    }
    error = raise_in(function, comm, send_error ? send_error : error);
    __lanec_mpi_clear(&send);
    __lanec_mpi_clear(&receive);
    return error;
}

static struct buffer buffer_of(const void *base, int count, MPI_Datatype type) {
    return (struct buffer){.base = base, .count = count, .type = type};
}

int MPI_Sendrecv(const void *from, int from_count, MPI_Datatype from_type, int destination,
                 int sent_tag, void *to, int to_count, MPI_Datatype to_type, int source, int tag,
                 MPI_Comm comm, MPI_Status *status) {
    return exchange(__func__, buffer_of(from, from_count, from_type), destination, sent_tag,
                    buffer_of(to, to_count, to_type), source, tag, comm, status);
}

int MPI_Sendrecv_replace(void *data, int count, MPI_Datatype type, int destination, int sent_tag,
                         int source, int tag, MPI_Comm comm, MPI_Status *status) {
    struct buffer both = buffer_of(data, count, type);
    return exchange(__func__, both, destination, sent_tag, both, source, tag, comm, status);
}

// ---- Buffered sends ----
// The host keeps their data, so the attached buffer only limits their size.

static struct {
    void *bytes;
    int size;
} attached;

int MPI_Buffer_attach(void *bytes, int size) {
    if (attached.bytes || size < 0)
        return RAISE(MPI_COMM_NULL, size < 0 ? MPI_ERR_ARG : MPI_ERR_BUFFER);
    attached.bytes = bytes, attached.size = size;
    return MPI_SUCCESS;
}

int MPI_Buffer_detach(void *bytes, int *size) {
    *(void **)bytes = attached.bytes, *size = attached.size;
    attached.bytes = NULL, attached.size = 0;
    return MPI_SUCCESS;
}

int __lanec_mpi_check_buffered(MPI_Request operation) {
    return operation->command.call == CALL_Bsend && !operation->has_no_peer &&
                   packed_size(&operation->sent.only) > (uint64_t)attached.size
               ? MPI_ERR_BUFFER
               : MPI_SUCCESS;
}

// ---- Probes ----

struct MPI_ABI_Message {
    MPI_Comm comm;
    uint32_t handle;
};

static int keep_message(const struct MPI_ABI_Request *probe, MPI_Comm comm, MPI_Message *message) {
    if (probe->has_no_peer) {
        *message = MPI_MESSAGE_NO_PROC;
        return MPI_SUCCESS;
    }
    if (!(*message = malloc(sizeof **message)))
        return MPI_ERR_NO_MEM;
    **message = (struct MPI_ABI_Message){comm, probe->outcome.message};
    __lanec_mpi_hold_comm(comm);
    return MPI_SUCCESS;
}

// It waits unless there is a flag, and matches if there is a message.
static int probe(const char *function, int source, int tag, MPI_Comm comm, int *is_found,
                 MPI_Message *message, MPI_Status *status) {
    struct MPI_ABI_Request operation;
    struct transfer receive = {.function = function,
                               .call = CALL_Recv,
                               .comm = comm,
                               .peer = source,
                               .tag = tag,
                               .received = {.type = MPI_BYTE}};
    int error = __lanec_mpi_prepare(&operation, &receive);
    operation.command.call = CALL_PROBE;
    operation.command.op = (is_found ? 0 : PROBE_WAITS) | (message ? PROBE_MATCHES : 0);
    if (!error)
        error = __lanec_mpi_run(&operation);
    if (is_found)
        *is_found = !error && operation.outcome.is_found;
    if (!error && operation.outcome.is_found) {
        __lanec_mpi_fill_status(status, &operation.outcome);
        if (message)
            error = keep_message(&operation, comm, message);
    }
    __lanec_mpi_clear(&operation);
    return raise_in(function, comm, error);
}

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) {
    return probe(__func__, source, tag, comm, NULL, NULL, status);
}

int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *is_found, MPI_Status *status) {
    return probe(__func__, source, tag, comm, is_found, NULL, status);
}

int MPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status) {
    return probe(__func__, source, tag, comm, NULL, message, status);
}

int MPI_Improbe(int source, int tag, MPI_Comm comm, int *is_found, MPI_Message *message,
                MPI_Status *status) {
    return probe(__func__, source, tag, comm, is_found, message, status);
}

static int receive_matched(const char *function, struct buffer received, MPI_Message *handle,
                           MPI_Status *status, MPI_Request *request) {
    MPI_Message message = *handle;
    bool is_real = !is_predefined(message);
    if (!is_real && message != MPI_MESSAGE_NO_PROC)
        return raise_in(function, MPI_COMM_NULL, MPI_ERR_REQUEST);
    struct transfer transfer = {.function = function,
                                .call = CALL_Mrecv,
                                .comm = is_real ? message->comm : MPI_COMM_WORLD,
                                .peer = is_real ? 0 : MPI_PROC_NULL,
                                .message = is_real ? message->handle : 0,
                                .received = received};
    int error = request ? __lanec_mpi_start_transfer(&transfer, false, request)
                        : __lanec_mpi_transfer(&transfer, status);
    __lanec_mpi_drop_comm(transfer.comm);
    if (is_real)
        free(message);
    *handle = MPI_MESSAGE_NULL;
    return error;
}

int MPI_Mrecv(void *to, int count, MPI_Datatype type, MPI_Message *message, MPI_Status *status) {
    return receive_matched(__func__, buffer_of(to, count, type), message, status, NULL);
}

int MPI_Imrecv(void *to, int count, MPI_Datatype type, MPI_Message *message, MPI_Request *request) {
    return receive_matched(__func__, buffer_of(to, count, type), message, NULL, request);
}
