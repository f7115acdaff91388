#include "loader/ensemble/child.h"

#include "loader/ensemble/backlog.h"
#include "loader/ensemble/launch.h"
#include "loader/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// So few threads get the stacks that a lone one would.
enum { RETRIES_AT_ONCE = 4 };
enum { JOBS_IN_STORE = 1 << 16, READ_END = 0, WRITE_END = 1 };

void mask_write_signals(int how) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    sigaddset(&set, SIGXFSZ);
    sigprocmask(how, &set, NULL);
}

bool start_child(struct child *child, const struct options *options, uint32_t most_jobs,
                 bool is_first) {
    int jobs[2], events[2];
    if (pipe2(jobs, O_CLOEXEC) != 0 || pipe2(events, O_CLOEXEC) != 0 ||
        (child->messages = memfd_create("messages", MFD_CLOEXEC)) < 0 ||
        (child->process = fork()) < 0)
        return fail("cannot start a launch: %s", strerror(errno));
    close(jobs[child->process ? READ_END : WRITE_END]);
    close(events[child->process ? WRITE_END : READ_END]);
    if (!child->process) {
        mask_write_signals(SIG_UNBLOCK);
        run_launch(options, &(struct launch){jobs[READ_END], events[WRITE_END], child->messages,
                                             launch_is_for_retries() ? RETRIES_AT_ONCE : most_jobs,
                                             is_first});
    }
    child->jobs = jobs[WRITE_END];
    child->events = events[READ_END];
    fcntl(child->jobs, F_SETFL, O_NONBLOCK);
    return true;
}

void stop_child(struct child *child) {
    if (!child->is_stopping)
        kill(child->process, SIGTERM);
    child->is_stopping = true;
}

static bool takes_jobs(const struct child *child) {
    return child->at_once && !child->is_stopping && child->jobs >= 0;
}

static void send_no_more(struct child *child) {
    if (child->jobs >= 0)
        close(child->jobs);
    child->jobs = -1;
}

bool send_jobs(struct child *child) {
    if (!takes_jobs(child))
        return true;
    bool is_good = true;
    for (struct job *job; !child->has_all_jobs && buffered(&child->to_send) < JOBS_IN_STORE;) {
        is_good &= next_for_launch(&job, &child->has_all_jobs);
        if (!job)
            break;
        add_message(&child->to_send,
                    (struct message){job->number, RUN_JOB, 0, (uint32_t)job->words.end},
                    job->words.bytes);
    }
    child->may_have_more = buffered(&child->to_send) > 0;
    bool is_closed = buffered(&child->to_send) && buffer_drain(&child->to_send, child->jobs) < 0 &&
                     errno != EAGAIN;
    if (is_closed || (child->has_all_jobs && !buffered(&child->to_send)))
        send_no_more(child);
    return is_good;
}

bool await_child(const struct child *child, int source, int milliseconds) {
    bool sends = takes_jobs(child), has_room = sends && buffered(&child->to_send) < JOBS_IN_STORE;
    struct pollfd waits[] = {{child->events, POLLIN, 0},
                             {sends && child->may_have_more ? child->jobs : -1, POLLOUT, 0},
                             {has_room ? source : -1, POLLIN, 0}};
    return poll(waits, 3, milliseconds) > 0 && waits[0].revents;
}

static bool end_by_message(const struct child *child, struct job *job, const char *bytes) {
    double now = seconds_now(), start = job->state == STARTED ? job->ending.start : now;
    memcpy(&job->ending, bytes, sizeof job->ending);
    job->ending.start = start;
    job->ending.seconds = now - start;
    job->state = ENDED;
    if (job->ending.signal != SIGSEGV || !child->has_shallow_stacks || job->has_changed_outside)
        return note_ending(job);
    retry_alone(job);
    return true;
}

static bool take_message(struct child *child, const struct message *message, const char *bytes) {
    struct job *job = find_job(message->job, false);
    switch (message->kind) {
    case LAUNCH_READY:
        child->at_once = message->job;
        child->has_shallow_stacks = message->detail && !launch_is_for_retries();
        break;
    case LAUNCH_FAULTED:
        child->has_faulted = true;
        break;
    case JOB_CHANGES_OUTSIDE:
    case JOB_STARTED:
        job->has_changed_outside |= message->kind == JOB_CHANGES_OUTSIDE;
        job->ending.start = job->state == STARTED ? job->ending.start : seconds_now();
        job->state = STARTED;
        break;
    case JOB_OUTPUT:
        return hold_output(&job->output[message->detail - 1], bytes, message->size);
    case JOB_PUT_BACK:
        drop_job_output(job);
        job->state = OFFERED;
        break;
    case JOB_ENDED:
        return end_by_message(child, job, bytes);
    }
    return true;
}

bool receive(struct child *child) {
    child->has_gone = buffer_fill(&child->received, child->events) <= 0;
    bool is_good = true;
    struct message message;
    for (const char *bytes; (bytes = peek_message(&child->received, &message));) {
        is_good &= take_message(child, &message, bytes);
        skip_message(&child->received, &message);
    }
    return is_good;
}

char *bury_child(struct child *child, int *ending) {
    *ending = 0;
    waitpid(child->process, ending, 0);
    struct buffer text = {0};
    lseek(child->messages, 0, SEEK_SET);
    while (buffer_fill(&text, child->messages) > 0) {
    }
    buffer_add(&text, "", 1);
    free(child->to_send.bytes), free(child->received.bytes);
    send_no_more(child), close(child->events), close(child->messages);
    return text.bytes;
}
