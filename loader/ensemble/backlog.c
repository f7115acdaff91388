#include "loader/ensemble/backlog.h"

#include "loader/ensemble/job_source.h"
#include "loader/ensemble/journal.h"
#include "loader/ensemble/results.h"

#include <signal.h>

// Several times the lanes of any card. A job that is slower than this many others holds them up.
enum { LONGEST_BACKLOG = 1 << 21 };
#define RETRIES UINT32_MAX

static TAILQ_HEAD(, job) jobs = TAILQ_HEAD_INITIALIZER(jobs);
static struct tally counts;
static uint64_t length;
static bool is_in_order, has_failed_to_write;
static uint32_t trial_now, last_trial;
static struct job *unoffered; // where the search for the launch's next job goes on

const struct tally *tally(void) {
    return &counts;
}

void keep_order(bool keeps) {
    is_in_order = keeps;
}

static bool write_job(struct job *job) {
    bool had_failed = has_failed(job);
    if ((has_failed_to_write = has_failed_to_write || !write_results(job)))
        return false;
    counts.failed += has_failed(job) && !had_failed;
    if (unoffered == job)
        unoffered = TAILQ_NEXT(job, order);
    TAILQ_REMOVE(&jobs, job, order);
    length--;
    free_job(job);
    return true;
}

bool write_ended_jobs(bool skips) {
    for (struct job *job = TAILQ_FIRST(&jobs), *next; job && (skips || job->state == ENDED);
         job = next) {
        next = TAILQ_NEXT(job, order);
        if (job->state == ENDED && !write_job(job))
            break;
    }
    return flush_results() && !has_failed_to_write;
}

bool note_ending(struct job *job) {
    counts.ended++;
    counts.failed += has_failed(job);
    return (!job->has_changed_outside || journal_ending(job)) && (is_in_order || write_job(job));
}

static void put_back(struct job *job, uint32_t trial) {
    drop_job_output(job);
    job->state = WAITING;
    job->trial = trial;
}

void retry_alone(struct job *job) {
    put_back(job, RETRIES);
}

bool launch_is_for_retries(void) {
    return trial_now == RETRIES;
}

// Trials come first, so that an ordinary launch can go on to the end.
uint32_t plan_launch(void) {
    uint64_t count = 0;
    trial_now = 0;
    unoffered = TAILQ_FIRST(&jobs);
    struct job *job;
    TAILQ_FOREACH(job, &jobs, order) {
        if (job->state == WAITING && job->trial && !trial_now)
            trial_now = job->trial, count = 0;
        count += job->state == WAITING && job->trial == trial_now;
    }
    count += trial_now ? 0 : jobs_to_come();
    return count < UNCOUNTED ? (uint32_t)count : UNCOUNTED;
}

// A job from the journal, or one whose redirection fails, has ended already.
static bool read_next(struct job **waiting, bool *has_read) {
    struct job *job;
    bool is_good = next_job(&job);
    if (!(*has_read = job))
        return is_good;
    TAILQ_INSERT_TAIL(&jobs, job, order);
    length++, counts.read++;
    *waiting = job->state == WAITING ? job : NULL;
    return (*waiting || note_ending(job)) && is_good;
}

bool next_for_launch(struct job **job, bool *is_last) {
    for (*job = NULL; !*job && unoffered; unoffered = TAILQ_NEXT(unoffered, order))
        if (unoffered->state == WAITING && unoffered->trial == trial_now)
            *job = unoffered;
    bool is_good = true;
    for (bool goes_on = !trial_now; !*job && goes_on && is_good && length < LONGEST_BACKLOG;)
        is_good = read_next(job, &goes_on);
    if (*job)
        (*job)->state = OFFERED;
    bool needs_other_launch = length >= LONGEST_BACKLOG && TAILQ_FIRST(&jobs)->state == WAITING;
    *is_last = !*job && (trial_now || !jobs_to_come() || needs_other_launch);
    return is_good;
}

static bool is_unfinished(const struct job *job) {
    return job->state == OFFERED || job->state == STARTED;
}

// The culprit has nearly always been seen to start. If none has, it may be any.
bool settle_launch(const char *fault, int signal_number) {
    uint64_t unfinished = 0, started = 0, suspects = 0, sorted = 0;
    struct job *job, *next;
    TAILQ_FOREACH(job, &jobs, order) {
        unfinished += is_unfinished(job);
        started += job->state == STARTED;
        suspects += job->state == STARTED && !job->has_changed_outside;
    }
    suspects = started ? suspects : unfinished;
    bool is_good = true;
    for (job = TAILQ_FIRST(&jobs); job; job = next) {
        next = TAILQ_NEXT(job, order);
        if (!is_unfinished(job))
            continue;
        if (fault && unfinished == 1) {
            end_job(job, 0, SIGSEGV);
            is_good &= add_complaint(job, "%s", fault);
        } else if (job->has_changed_outside) {
            is_good &= end_as_interrupted(job, signal_number);
        } else if (fault && (job->state == STARTED || !started)) {
            put_back(job, last_trial + 1 + (sorted++ >= suspects / 2));
        } else {
            put_back(job, job->trial);
        }
        if (job->state == ENDED)
            is_good &= note_ending(job);
    }
    last_trial += 2;
    return is_good;
}
