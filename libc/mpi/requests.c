// The waits and tests, and the statuses that they give.
#include "libc/internal/lock.h"
#include "libc/mpi/operation.h"

enum { LOW_SIZE, HIGH_SIZE, IS_CANCELLED };

void __lanec_mpi_fill_status(MPI_Status *status, const struct mpi_outcome *outcome) {
    if (!status)
        return;
    status->MPI_SOURCE = outcome->source, status->MPI_TAG = outcome->tag;
    status->MPI_internal[LOW_SIZE] = (int)outcome->size;
    status->MPI_internal[HIGH_SIZE] = (int)(outcome->size >> 32);
    status->MPI_internal[IS_CANCELLED] = (int)outcome->is_cancelled;
}

static void make_empty(MPI_Status *status) {
    if (status)
        *status = (MPI_Status){.MPI_SOURCE = MPI_ANY_SOURCE, .MPI_TAG = MPI_ANY_TAG};
}

static int64_t size_in(const MPI_Status *status) {
    return (int64_t)status->MPI_internal[HIGH_SIZE] << 32 |
           (uint32_t)status->MPI_internal[LOW_SIZE];
}

int MPI_Get_count(const MPI_Status *status, MPI_Datatype handle, int *count) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type || !status)
        return RAISE(MPI_COMM_NULL, type ? MPI_ERR_ARG : MPI_ERR_TYPE);
    int64_t size = size_in(status);
    *count = !size                              ? 0
             : !type->size || size % type->size ? MPI_UNDEFINED
                                                : as_int(size / type->size);
    return MPI_SUCCESS;
}

int MPI_Get_elements_x(const MPI_Status *status, MPI_Datatype handle, MPI_Count *count) {
    const struct MPI_ABI_Datatype *type = __lanec_mpi_type_of(handle);
    if (!type || !status)
        return RAISE(MPI_COMM_NULL, type ? MPI_ERR_ARG : MPI_ERR_TYPE);
    *count = __lanec_mpi_count_elements(type, size_in(status));
    return MPI_SUCCESS;
}

int MPI_Get_elements(const MPI_Status *status, MPI_Datatype type, int *count) {
    MPI_Count large = MPI_UNDEFINED;
    int error = MPI_Get_elements_x(status, type, &large);
    *count = as_int(large);
    return error;
}

int MPI_Test_cancelled(const MPI_Status *status, int *is_cancelled) {
    *is_cancelled = status->MPI_internal[IS_CANCELLED];
    return MPI_SUCCESS;
}

// ---- Waits and tests ----

static bool has_ended(MPI_Request request) {
    return !is_predefined(request) && request->state == ENDED;
}

static void discard(MPI_Request *request) {
    __lanec_mpi_free_request(*request);
    *request = MPI_REQUEST_NULL;
}

// For one that is not pending. Raises its error, and returns it.
static int conclude(const char *function, MPI_Request *handle, MPI_Status *status) {
    MPI_Request request = *handle;
    if (!has_ended(request)) {
        make_empty(status);
        return MPI_SUCCESS;
    }
    __lanec_mpi_fill_status(status, &request->outcome);
    request->state = INACTIVE;
    int error = raise_in(function, request->comm, request->outcome.error);
    if (!request->is_persistent)
        discard(handle);
    return error;
}

struct census {
    int pending, ended;
    bool has_failure;
};

static struct census count_states(const MPI_Request *requests, int count) {
    struct census census = {0};
    for (int i = 0; i < count; i++) {
        census.pending += is_pending(requests[i]);
        census.ended += has_ended(requests[i]);
        census.has_failure |= has_ended(requests[i]) && requests[i]->outcome.error;
    }
    return census;
}

enum patience { LOOKS, WAITS_FOR_ONE, WAITS_FOR_ALL };

static struct census attend(const MPI_Request *requests, int count, enum patience patience) {
    struct census census = count_states(requests, count);
    if (!census.pending || (patience == WAITS_FOR_ONE && census.ended))
        return census;
    __lanec_mpi_await(requests, count,
                      patience == WAITS_FOR_ALL ? census.pending : patience == WAITS_FOR_ONE);
    return count_states(requests, count);
}

// With `indexes`, only those that have ended, one after another.
static int conclude_many(const char *function, MPI_Request *requests, int count,
                         struct census census, int *indexes, MPI_Status *statuses) {
    for (int i = 0; i < count; i++) {
        if (indexes && !has_ended(requests[i]))
            continue;
        if (indexes)
            *indexes++ = i;
        int error = conclude(function, &requests[i], statuses);
        if (statuses)
            statuses++->MPI_ERROR = error;
    }
    return census.has_failure ? MPI_ERR_IN_STATUS : MPI_SUCCESS;
}

static int attend_all(const char *function, int count, MPI_Request *requests,
                      enum patience patience, int *is_done, MPI_Status *statuses) {
    struct census census = attend(requests, count, patience);
    *is_done = !census.pending;
    return *is_done ? conclude_many(function, requests, count, census, NULL, statuses)
                    : MPI_SUCCESS;
}

static int attend_some(const char *function, int count, MPI_Request *requests,
                       enum patience patience, int *ended, int *indexes, MPI_Status *statuses) {
    struct census census = attend(requests, count, patience);
    *ended = census.pending || census.ended ? census.ended : MPI_UNDEFINED;
    return conclude_many(function, requests, count, census, indexes, statuses);
}

static int attend_any(const char *function, int count, MPI_Request *requests,
                      enum patience patience, int *index, int *is_done, MPI_Status *status) {
    struct census census = attend(requests, count, patience);
    *is_done = census.ended || !census.pending;
    for (*index = 0; *index < count; ++*index)
        if (has_ended(requests[*index]))
            return conclude(function, &requests[*index], status);
    *index = MPI_UNDEFINED;
    if (*is_done)
        make_empty(status);
    return MPI_SUCCESS;
}

int MPI_Wait(MPI_Request *request, MPI_Status *status) {
    return attend_any(__func__, 1, request, WAITS_FOR_ONE, &(int){0}, &(int){0}, status);
}

int MPI_Test(MPI_Request *request, int *is_done, MPI_Status *status) {
    return attend_any(__func__, 1, request, LOOKS, &(int){0}, is_done, status);
}

int MPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status) {
    return attend_any(__func__, count, requests, WAITS_FOR_ONE, index, &(int){0}, status);
}

int MPI_Testany(int count, MPI_Request *requests, int *index, int *is_done, MPI_Status *status) {
    return attend_any(__func__, count, requests, LOOKS, index, is_done, status);
}

int MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses) {
    return attend_all(__func__, count, requests, WAITS_FOR_ALL, &(int){0}, statuses);
}

int MPI_Testall(int count, MPI_Request *requests, int *is_done, MPI_Status *statuses) {
    return attend_all(__func__, count, requests, LOOKS, is_done, statuses);
}

int MPI_Waitsome(int count, MPI_Request *requests, int *ended, int *indexes, MPI_Status *statuses) {
    return attend_some(__func__, count, requests, WAITS_FOR_ONE, ended, indexes, statuses);
}

int MPI_Testsome(int count, MPI_Request *requests, int *ended, int *indexes, MPI_Status *statuses) {
    return attend_some(__func__, count, requests, LOOKS, ended, indexes, statuses);
}

int MPI_Request_get_status(MPI_Request request, int *is_done, MPI_Status *status) {
    *is_done = !attend(&request, 1, LOOKS).pending;
    if (has_ended(request)) {
        __lanec_mpi_fill_status(status, &request->outcome);
        return RAISE(request->comm, request->outcome.error);
    }
    if (*is_done)
        make_empty(status);
    return MPI_SUCCESS;
}

// ---- Starting and letting go ----

int MPI_Start(MPI_Request *handle) {
    MPI_Request request = *handle;
    if (is_predefined(request) || !request->is_persistent || request->state != INACTIVE)
        return RAISE(MPI_COMM_NULL, MPI_ERR_REQUEST);
    int error = __lanec_mpi_check_buffered(request);
    if (!error)
        __lanec_mpi_post(request);
    return RAISE(request->comm, error);
}

int MPI_Startall(int count, MPI_Request *requests) {
    int error = MPI_SUCCESS;
    for (int i = 0; i < count && !error; i++)
        error = MPI_Start(&requests[i]);
    return error;
}

int MPI_Cancel(MPI_Request *request) {
    if (is_predefined(*request))
        return RAISE(MPI_COMM_NULL, MPI_ERR_REQUEST);
    if (is_pending(*request))
        __lanec_mpi_post_about(CALL_CANCEL, *request);
    return MPI_SUCCESS;
}

static MPI_Request orphans;

static void adopt(MPI_Request orphan) {
    BRING_IN(__lanec_mpi_tend_orphans);
    WITH_LOCK(&__lanec_mpi.lock)
        orphan->next_orphan = orphans, orphans = orphan;
}

void __lanec_mpi_tend_orphans(void) {
    MPI_Request left = NULL;
    WITH_LOCK(&__lanec_mpi.lock)
        left = orphans, orphans = NULL;
    while (left) {
        MPI_Request orphan = left;
        left = orphan->next_orphan;
        __lanec_mpi_await_only(&orphan, 1, 0);
        if (is_pending(orphan))
            adopt(orphan);
        else
            __lanec_mpi_free_request(orphan);
    }
}

int MPI_Request_free(MPI_Request *request) {
    if (is_predefined(*request))
        return RAISE(MPI_COMM_NULL, MPI_ERR_REQUEST);
    if (is_pending(*request) && (*request)->received.count) {
        adopt(*request);
        *request = MPI_REQUEST_NULL;
        return MPI_SUCCESS;
    }
    if (is_pending(*request))
        __lanec_mpi_post_about(CALL_FORGET, *request);
    discard(request);
    return MPI_SUCCESS;
}
