// Events. Their times are the host's, and say nothing about a GPU.
#include "loader/sim/cuda/driver.h"

#include <stdlib.h>
#include <time.h>

struct cuda_mark {
    atomic_uint references;
    atomic_bool reached;
    struct timespec time;
};

struct cuda_event {
    struct cuda_mark *mark; // NULL until it is recorded
};

void cuda_drop_mark(struct cuda_mark *mark) {
    if (mark && !--mark->references)
        free(mark);
}

static void reach(void *argument) {
    struct cuda_mark *mark = argument;
    clock_gettime(CLOCK_MONOTONIC, &mark->time);
    mark->reached = true;
    cuda_drop_mark(mark);
}

struct cuda_mark *cuda_mark(struct sim_stream *stream) {
    struct cuda_mark *mark = sim_new(1, sizeof *mark);
    mark->references = 2; // the caller's and the stream's
    sim_stream_call(stream, reach, mark);
    return mark;
}

static bool is_reached(void *argument) {
    struct cuda_mark *mark = argument;
    bool reached = mark->reached;
    if (reached)
        cuda_drop_mark(mark);
    return reached;
}

void cuda_hold_until(struct sim_stream *stream, struct cuda_mark *mark) {
    mark->references++;
    sim_stream_hold(stream, is_reached, mark);
}

static CUresult check_event(CUevent event) {
    return event ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUDA_CALL cuEventCreate(CUevent *event, unsigned flags) {
    enum { ALL_FLAGS = 7 };
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_UNLESS(event && flags <= ALL_FLAGS, CUDA_ERROR_INVALID_VALUE);
    *event = sim_new(1, sizeof **event);
    return CUDA_SUCCESS;
}

CUDA_CALL cuEventDestroy_v2(CUevent event) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_event(event));
    cuda_drop_mark(event->mark);
    free(event);
    return CUDA_SUCCESS;
}

CUDA_CALL cuEventRecord(CUevent event, CUstream stream) {
    struct cuda_context *context;
    struct sim_stream *work;
    RETURN_IF_ERROR(cuda_begin_in_stream(stream, &context, &work));
    RETURN_IF_ERROR(check_event(event));
    cuda_drop_mark(event->mark);
    event->mark = cuda_mark(work);
    return CUDA_SUCCESS;
}

CUDA_CALL cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    struct cuda_context *context;
    struct sim_stream *work;
    RETURN_IF_ERROR(cuda_begin_in_stream(stream, &context, &work));
    RETURN_IF_ERROR(check_event(event));
    RETURN_UNLESS(!flags, CUDA_ERROR_INVALID_VALUE);
    if (event->mark)
        cuda_hold_until(work, event->mark);
    return CUDA_SUCCESS;
}

CUDA_CALL cuEventQuery(CUevent event) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_current_context(&context));
    RETURN_IF_ERROR(check_event(event));
    if (!event->mark || event->mark->reached)
        return cuda_begin_in_context(&context);
    sim_device_expect_end(context->device);
    return CUDA_ERROR_NOT_READY;
}

CUDA_CALL cuEventSynchronize(CUevent event) {
    CUresult result;
    while ((result = cuEventQuery(event)) == CUDA_ERROR_NOT_READY)
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
    return result;
}

CUDA_CALL cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_UNLESS(milliseconds, CUDA_ERROR_INVALID_VALUE);
    if (!start || !end || !start->mark || !end->mark)
        return CUDA_ERROR_INVALID_HANDLE;
    if (!start->mark->reached || !end->mark->reached)
        return CUDA_ERROR_NOT_READY;
    struct timespec from = start->mark->time, to = end->mark->time;
    *milliseconds = (float)((double)(to.tv_sec - from.tv_sec) * 1e3 +
                            (double)(to.tv_nsec - from.tv_nsec) / 1e6);
    return CUDA_SUCCESS;
}

CUDA_CALL cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent end)
    __attribute__((alias("cuEventElapsedTime")));
