// This process never opens the driver. It sends each launch its jobs, and takes their output.
#include "loader/ensemble/supervisor.h"

#include "loader/ending.h"
#include "loader/ensemble/backlog.h"
#include "loader/ensemble/follower.h"
#include "loader/ensemble/job_source.h"
#include "loader/ensemble/joblog.h"
#include "loader/ensemble/journal.h"
#include "loader/ensemble/launch.h"
#include "loader/ensemble/leader.h"
#include "loader/ensemble/progress.h"
#include "loader/ensemble/results.h"
#include "loader/ensemble/roll.h"
#include "loader/failure.h"
#include "loader/presence.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// So few threads get the stacks that a lone one would.
enum { RETRIES_AT_ONCE = 4 };
enum { MOST_FAILURES = 101, JOBS_IN_STORE = 1 << 16, READ_END = 0, WRITE_END = 1 };

struct child {
    pid_t process;
    int jobs, events, messages;
    struct buffer to_send, received;
    bool is_ready, has_all_jobs, may_have_more, has_shallow_stacks, has_faulted, is_stopping;
};

static const struct options *options;
static enum role role;
static bool has_begun;
static char *first_failure; // of the loader's own
static bool must_stop;      // for that failure; after a bad line the jobs before it still run
static atomic_bool has_advanced;

static void check(bool succeeded, bool stops) {
    if (!succeeded && !first_failure)
        first_failure = needed(strdup(failure()));
    must_stop |= !succeeded && stops;
}

static bool is_advancing(void) {
    return atomic_exchange(&has_advanced, false);
}

static void mask_write_signals(int how) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    sigaddset(&set, SIGXFSZ);
    sigprocmask(how, &set, NULL);
}

static bool start_child(struct child *child, uint32_t most_jobs) {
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
                                             !has_begun});
    }
    child->jobs = jobs[WRITE_END];
    child->events = events[READ_END];
    fcntl(child->jobs, F_SETFL, O_NONBLOCK);
    return true;
}

static void send_no_more(struct child *child) {
    if (child->jobs >= 0)
        close(child->jobs);
    child->jobs = -1;
}

static void send_jobs(struct child *child) {
    for (struct job *job; !child->has_all_jobs && buffered(&child->to_send) < JOBS_IN_STORE;) {
        check(next_for_launch(&job, &child->has_all_jobs), false);
        if (!job)
            break;
        add_message(&child->to_send,
                    (struct message){job->number, RUN_JOB, 0, (uint32_t)job->words.end},
                    job->words.bytes);
    }
    child->may_have_more = buffered(&child->to_send) > 0;
    bool has_gone = buffered(&child->to_send) && buffer_drain(&child->to_send, child->jobs) < 0 &&
                    errno != EAGAIN;
    if (has_gone || (child->has_all_jobs && !buffered(&child->to_send)))
        send_no_more(child);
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

static bool begin(uint32_t at_once) {
    has_begun = open_results(options->results) && begin_journal() && begin_joblog();
    if (has_begun && role != ALONE)
        (role == LEADER ? leader_is_ready : follower_is_ready)(at_once);
    return has_begun;
}

static bool take_message(struct child *child, const struct message *message, const char *bytes) {
    struct job *job = find_job(message->job, false);
    switch (message->kind) {
    case LAUNCH_READY:
        child->is_ready = true;
        child->has_shallow_stacks = message->detail && !launch_is_for_retries();
        return has_begun || begin(message->job);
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

// Returns false once the child has gone.
static bool receive(struct child *child) {
    bool is_there = buffer_fill(&child->received, child->events) > 0;
    struct message message;
    for (const char *bytes; (bytes = peek_message(&child->received, &message));) {
        check(take_message(child, &message, bytes), true);
        skip_message(&child->received, &message);
    }
    has_advanced = true;
    return is_there;
}

// Returns how many milliseconds may pass before the next time.
static int tend_ranks(bool deals) {
    static double last;
    static bool is_busy;
    if (role == ALONE)
        return PROGRESS_MILLISECONDS;
    if (is_busy || steady_seconds() - last >= (double)LOOK_MILLISECONDS * 1e-3) {
        last = steady_seconds();
        bool stops = is_busy = false;
        check(role == LEADER
                  ? tend_followers(deals && !must_stop && !interruption(), &is_busy, &stops)
                  : tend_leader(&is_busy, &stops),
              false);
        must_stop |= stops;
        has_advanced |= is_busy;
    }
    return is_busy ? 0 : LOOK_MILLISECONDS;
}

// A launcher that is ending its ranks may drop what they print, as Open MPI's does. The joblog must
// not list those jobs, so their output waits in the journals for --resume.
static bool output_may_be_dropped(void) {
    return options->rank.launcher && !options->results && joblog_can_be_resumed() &&
           interruption() && interruption() != TIME_LIMIT_SIGNAL;
}

static void write_and_show(void) {
    check(output_may_be_dropped() || write_ended_jobs(false), true);
    const struct tally *counts = tally();
    if (role != FOLLOWER)
        show_progress(counts->ended,
                      jobs_to_come() == UNCOUNTED ? 0 : counts->read + jobs_to_come(),
                      counts->failed);
}

static void serve(struct child *child) {
    for (bool is_there = true; is_there;) {
        int patience = tend_ranks(true);
        if ((interruption() || must_stop) && !child->is_stopping) {
            child->is_stopping = true;
            kill(child->process, SIGTERM);
        }
        bool sends = child->is_ready && !child->is_stopping && child->jobs >= 0;
        if (sends)
            send_jobs(child);
        write_and_show();
        bool has_room = role == ALONE && sends && buffered(&child->to_send) < JOBS_IN_STORE;
        struct pollfd waits[] = {{child->events, POLLIN, 0},
                                 {sends && child->may_have_more ? child->jobs : -1, POLLOUT, 0},
                                 {has_room ? job_source_descriptor() : -1, POLLIN, 0}};
        if (poll(waits, 3, patience) > 0 && waits[0].revents)
            is_there = receive(child);
    }
}

// What it wrote to stderr.
static char *read_messages(const struct child *child) {
    struct buffer text = {0};
    lseek(child->messages, 0, SEEK_SET);
    while (buffer_fill(&text, child->messages) > 0) {
    }
    buffer_add(&text, "", 1);
    return text.bytes;
}

// Returns 0, or the status that the loader must end with.
static int run_one_launch(uint32_t most_jobs) {
    struct child child = {0};
    check(start_child(&child, most_jobs), true);
    if (must_stop)
        return 0;
    serve(&child);
    int ending = 0, signal_number = interruption();
    waitpid(child.process, &ending, 0);
    char *messages = read_messages(&child);
    bool is_by_signal = signal_number && signal_number != TIME_LIMIT_SIGNAL;
    check(
        settle_launch(child.has_faulted ? messages : NULL, is_by_signal ? signal_number : SIGKILL),
        true);
    write_and_show();
    bool is_explained = child.has_faulted || child.is_stopping || signal_number;
    if (!child.has_faulted && *messages) {
        hide_progress(false);
        fputs(messages, stderr);
    }
    if (!is_explained && WIFSIGNALED(ending))
        check(fail("the process that drives the GPU ended: %s", strsignal(WTERMSIG(ending))), true);
    free(messages), free(child.to_send.bytes), free(child.received.bytes);
    send_no_more(&child), close(child.events), close(child.messages);
    return is_explained || !WIFEXITED(ending) ? 0 : WEXITSTATUS(ending);
}

static bool open_files(void) {
    if (role == FOLLOWER)
        return begin_following(options);
    set_backlog_rules((struct backlog_rules){.keeps_order = !options->results,
                                             .to_come = jobs_to_come,
                                             .next_job = role == ALONE ? next_job : NULL});
    if (options->joblog &&
        !(open_joblog(options->joblog, options->resume) &&
          (!joblog_can_be_resumed() || open_journal(options->joblog, options->resume))))
        return false;
    return open_job_source(options) && (role == ALONE || begin_leading(options));
}

static bool may_go_on(void) {
    return !must_stop && !interruption();
}

// Returns 0, or the status that the loader must end with. Even with no jobs there is one launch,
// which checks the image.
static int run_launches(void) {
    int status = 0;
    while (!status && may_go_on()) {
        uint32_t most_jobs = plan_launch();
        if (most_jobs || !has_begun)
            status = run_one_launch(most_jobs);
        else if (!followers_have_jobs())
            break;
        else
            for (; followers_have_jobs() && !jobs_here() && may_go_on(); write_and_show())
                poll(NULL, 0, tend_ranks(false));
    }
    return status;
}

static void gather_followers(void) {
    check(dismiss_followers(), true);
    for (; has_followers(); write_and_show())
        poll(NULL, 0, tend_ranks(false));
}

static void report_failure(void) {
    if (first_failure)
        fprintf(stderr, "lanec-run: %s\n", first_failure);
}

static _Noreturn void finish(int status) {
    if (role == LEADER)
        gather_followers();
    if (!has_begun)
        remove_empty_journal();
    bool keeps_output = output_may_be_dropped();
    bool is_written = keeps_output ? journal_ended_jobs() : write_ended_jobs(true);
    check(is_written, true);
    hide_progress(false);
    if (has_begun && is_written && !keeps_output)
        remove_journal();
    if (has_begun)
        tidy_meeting_place(joblog_can_be_resumed());
    bool ends_quietly = reader_has_gone() && !is_ignored(SIGPIPE);
    if (!ends_quietly)
        report_failure();
    if (role == LEADER)
        leave_roll();
    if (ends_quietly || interruption())
        end_by_signal(ends_quietly ? SIGPIPE : interruption());
    uint64_t failed = tally()->failed < MOST_FAILURES ? tally()->failed : MOST_FAILURES;
    end_with_status(status ? status : first_failure ? STATUS_LOADER_FAILED : (int)failed);
}

// A launcher kills every rank when one fails, and a script may go on to use the results. So no rank
// ends before the leader has written them, and only the leader counts the failed jobs.
static _Noreturn void finish_after_leader(int status) {
    extend_grace_while(leader_is_present);
    if (role == FOLLOWER)
        check(stop_following(), true);
    report_failure();
    while (leader_is_present())
        pause_between_looks();
    if (interruption() == TIME_LIMIT_SIGNAL)
        end_with_status(STATUS_TIMEOUT);
    if (interruption())
        end_by_signal(interruption());
    end_with_status(status ? status : first_failure ? STATUS_LOADER_FAILED : 0);
}

void run_ensemble(const struct options *given) {
    options = given;
    if (!answer_roll(options, &role))
        return;
    if (role == BYSTANDER)
        finish_after_leader(0);
    check(open_files(), true);
    mask_write_signals(SIG_BLOCK);
    signal(SIGCHLD, SIG_DFL); // if our parent ignored it, the launches' statuses would be lost
    defer_interruptions();
    extend_grace_while(is_advancing);
    int status = run_launches();
    if (role == FOLLOWER)
        finish_after_leader(status);
    finish(status);
}
