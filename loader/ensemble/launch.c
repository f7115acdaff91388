#include "loader/ensemble/launch.h"

#include "loader/ending.h"
#include "loader/ensemble/job.h"
#include "loader/ensemble/journal.h"
#include "loader/failure.h"
#include "loader/run.h"

#include <lanec/ensemble.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

// Before the kernels start, how long a pause in the jobs may be before they start without the rest.
enum { PATIENCE_MILLISECONDS = 200, MILLISECOND = 1000000 };

static const struct launch *launch;
static lanec_ensemble *ensemble;
static FILE *events;
static struct buffer jobs, arguments;
static bool is_closed;

static _Noreturn void give_up(void) {
    fprintf(stderr, "lanec-run: %s\n", failure());
    end_with_status(STATUS_LOADER_FAILED);
}

static void tell(void *job, enum message_kind kind, int detail, const void *bytes, size_t size) {
    struct message message = {(uint32_t)(uintptr_t)job, (uint16_t)kind, (uint16_t)detail,
                              (uint32_t)size};
    flockfile(events);
    fwrite(&message, sizeof message, 1, events);
    if (size)
        fwrite(bytes, 1, size, events);
    funlockfile(events);
}

static void tell_start(void *context, void *job) {
    (void)context;
    tell(job, JOB_STARTED, 0, NULL, 0);
}

static void tell_output(void *context, void *job, int fd, const void *bytes, size_t size) {
    (void)context;
    tell(job, JOB_OUTPUT, fd, bytes, size);
}

// The change must not happen unless it is on record.
static void tell_change(void *context, void *job) {
    (void)context;
    if (!journal_change((uint32_t)(uintptr_t)job))
        give_up();
    tell(job, JOB_CHANGES_OUTSIDE, 0, NULL, 0);
    fflush(events);
}

static void tell_put_back(void *context, void *job) {
    (void)context;
    tell(job, JOB_PUT_BACK, 0, NULL, 0);
}

static void tell_ending(void *context, void *job, struct lanec_job_ending ending) {
    (void)context;
    tell(job, JOB_ENDED, 0, &(struct job_ending){ending.status, ending.signal, 0, 0},
         sizeof(struct job_ending));
}

static bool create_ensemble(const struct program *program) {
    uint64_t lanes = volume(program->grid.blocks) * volume(program->grid.threads);
    struct lanec_ensemble_options sizes = {(uint32_t)(lanes / program->loaded.lanes),
                                           program->instances_at_once,
                                           program->needs.instance_bytes};
    struct lanec_ensemble_callbacks callbacks = {NULL,        tell_start,    tell_output,
                                                 tell_change, tell_put_back, tell_ending};
    lanec_status status = lanec_ensemble_create(program->server, program->loaded.module, &sizes,
                                                &callbacks, &ensemble);
    return status == LANEC_OK || fail("cannot set up the instances: %s", lanec_status_text(status));
}

// Returns false if there was no room in that time.
static bool offer(const struct message *message, const char *input, int milliseconds) {
    arguments.end = 0;
    for (const char *word = input; word < input + message->size;) {
        word += strlen(word) + 1;
        buffer_add(&arguments, word < input + message->size ? &word : &(const char *){NULL},
                   sizeof word);
    }
    struct lanec_job job = {(void *)(uintptr_t)message->job, (char *const *)arguments.bytes,
                            *input ? input : NULL};
    enum lanec_offer answer =
        lanec_ensemble_offer(ensemble, &job, (uint64_t)milliseconds * MILLISECOND);
    if (answer != LANEC_JOB_TAKEN && answer != LANEC_NO_ROOM_YET) {
        fail("instance %u: there is no room for its arguments", message->job);
        give_up();
    }
    return answer == LANEC_JOB_TAKEN;
}

// Offers the jobs that have come, and reads more. Returns false if either took too long.
static bool feed(int for_room, int for_jobs) {
    struct message message;
    for (const char *bytes; (bytes = peek_message(&jobs, &message)); for_room = 0) {
        if (!offer(&message, bytes, for_room))
            return false;
        skip_message(&jobs, &message);
    }
    if (poll(&(struct pollfd){launch->jobs, POLLIN, 0}, 1, for_jobs) <= 0)
        return false;
    if ((is_closed = buffer_fill(&jobs, launch->jobs) <= 0))
        lanec_ensemble_close(ensemble);
    return true;
}

static bool tend(int milliseconds) {
    fflush(events);
    if (!is_closed)
        feed(milliseconds, milliseconds);
    return !is_closed;
}

static void report_end(bool has_faulted) {
    if (has_faulted)
        tell(NULL, LAUNCH_FAULTED, 0, NULL, 0);
    fflush(events);
}

void run_launch(const struct options *options, const struct launch *given) {
    launch = given;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    watch_for_interruptions(0);
    restore_signal(SIGTERM); // the supervisor's way to stop it
    events = needed(fdopen(launch->events, "w"));
    struct program program;
    if (!prepare_program(options, launch->most_jobs ? launch->most_jobs : 1, &program) ||
        !create_ensemble(&program) || !start_server(&program))
        give_up();
    if (launch->is_first)
        say_if_simulated(&program);
    if (!options->trace)
        dup2(launch->messages, STDERR_FILENO);
    tell((void *)(uintptr_t)program.instances_at_once, LAUNCH_READY,
         program.sizes.stack < program.sizes.lone_stack, NULL, 0);
    fflush(events);
    // Jobs that are there at the start spread over the warps.
    for (int patience = -1; !is_closed && feed(0, patience);)
        patience = PATIENCE_MILLISECONDS;
    run_program(&program, &(struct run_hooks){tend, report_end});
    give_up();
}
