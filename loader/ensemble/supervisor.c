// This process never opens the driver. It sends each launch its jobs, and takes their output.
#include "loader/ensemble/supervisor.h"

#include "loader/census.h"
#include "loader/ending.h"
#include "loader/ensemble/backlog.h"
#include "loader/ensemble/child.h"
#include "loader/ensemble/follower.h"
#include "loader/ensemble/job_source.h"
#include "loader/ensemble/joblog.h"
#include "loader/ensemble/journal.h"
#include "loader/ensemble/leader.h"
#include "loader/ensemble/progress.h"
#include "loader/ensemble/results.h"
#include "loader/ensemble/roll.h"
#include "loader/failure.h"
#include "loader/presence.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { MOST_FAILURES = 101 };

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

static bool may_go_on(void) {
    return !must_stop && !interruption();
}

static bool is_advancing(void) {
    return atomic_exchange(&has_advanced, false);
}

static bool begin(uint32_t at_once) {
    has_begun = open_results(options->results) && begin_journal() && begin_joblog();
    if (has_begun && role != ALONE)
        (role == LEADER ? leader_is_ready : follower_is_ready)(at_once);
    return has_begun;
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
        check(role == LEADER ? tend_followers(deals && may_go_on(), &is_busy, &stops)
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
    while (!child->has_gone) {
        int patience = tend_ranks(true);
        if (!may_go_on())
            stop_child(child);
        check(send_jobs(child), false);
        write_and_show();
        if (!await_child(child, role == ALONE ? job_source_descriptor() : -1, patience))
            continue;
        check(receive(child), true);
        check(has_begun || !child->at_once || must_stop || begin(child->at_once), true);
        has_advanced = true;
    }
}

// Returns 0, or the status that the loader must end with.
static int run_one_launch(uint32_t most_jobs) {
    struct child child = {0};
    check(start_child(&child, options, most_jobs, !has_begun), true);
    if (must_stop)
        return 0;
    serve(&child);
    int ending, signal_number = interruption();
    char *messages = bury_child(&child, &ending);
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
    free(messages);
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
    leave_census();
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
