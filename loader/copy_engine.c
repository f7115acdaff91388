// Under a profiler a copy, or the very call that queues it, may wait for the kernel, and neither
// can be taken back. So the trial has a thread and memory of its own, which it may keep for ever.
#include "loader/copy_engine.h"

#include "loader/failure.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

// A driver may take another way for a short or misaligned copy, so one of those is tried too.
enum { LONG_COPY = 128 << 10, SHORT_COPY = 3, TRIAL_SECONDS = 1, CHANNEL = 0 };

static struct trial {
    const struct copier *copier;
    unsigned char *on_host, *on_device;
    bool explains;
    sem_t ended;
    char failure[512]; // empty if it passed
} trial;

static bool copy(enum lanec_copy_direction direction, void *to, const void *from, size_t size) {
    const struct lanec_copy_engine *engine = &trial.copier->engine;
    return engine->start(NULL, CHANNEL, direction, to, from, size) && engine->finish(NULL, CHANNEL);
}

static bool copy_there_and_back(size_t offset, size_t size) {
    unsigned char *sent = trial.on_host, *returned = trial.on_host + LONG_COPY;
    for (size_t i = 0; i < size; i++) {
        sent[i] = (unsigned char)(i + offset);
        returned[i] = (unsigned char)~sent[i];
    }
    return copy(LANEC_TO_DEVICE, trial.on_device + offset, sent, size) &&
           copy(LANEC_TO_HOST, returned, trial.on_device + offset, size) &&
           (!memcmp(sent, returned, size) || fail("a copy came back changed"));
}

static void *run_trial(void *unused) {
    bool passed = trial.copier->open_channels() && copy_there_and_back(0, LONG_COPY) &&
                  copy_there_and_back(1, SHORT_COPY) &&
                  (trial.copier->engine.is_device_memory(NULL, trial.on_device, LONG_COPY) ||
                   fail("the driver does not know its own memory"));
    if (!passed)
        snprintf(trial.failure, sizeof trial.failure, "%s", failure());
    sem_post(&trial.ended);
    return unused;
}

static bool await_trial(void) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run_trial, NULL);
    if (error)
        return fail("cannot start a thread: %s", strerror(error));
    pthread_detach(thread);
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += TRIAL_SECONDS;
    while (sem_timedwait(&trial.ended, &deadline))
        if (errno != EINTR)
            return fail("a copy waits for the kernel");
    return !*trial.failure || fail("%s", trial.failure);
}

static bool passes_trial(void *context) {
    (void)context;
    bool passed = await_trial();
    if (!passed && trial.explains)
        fprintf(stderr, "lanec-run: not using the copy engine: %s\n", failure());
    return passed;
}

bool prepare_copy_engine(const struct backend *backend, bool explains,
                         struct lanec_copy_engine *engine) {
    trial.copier = backend->copier;
    trial.explains = explains;
    sem_init(&trial.ended, false, 0);
    *engine = backend->copier->engine;
    engine->size = sizeof *engine;
    engine->passes_trial = passes_trial;
    const struct lanec_device *memory = backend->memory;
    trial.on_host = memory->allocate_shared(memory->context, 2 * LONG_COPY);
    trial.on_device = trial.on_host ? memory->allocate_device(memory->context, LONG_COPY) : NULL;
    return trial.on_device || fail("cannot set up the copy engine: %s", failure());
}
