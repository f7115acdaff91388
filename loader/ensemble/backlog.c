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
static struct backlog_rules rules;
static uint64_t length, longest = LONGEST_BACKLOG;
static uint64_t here, put_off; // the second are those of them that wait for a later launch
static bool has_failed_to_write;
static uint32_t trial_now, last_trial;
static struct job *unoffered; // where the search for the launch's next job goes on

const struct tally *tally(void) {
    return &counts;
}

void set_backlog_rules(struct backlog_rules given) {
    rules = given;
}

bool backlog_is_full(void) {
    return length >= longest;
}

void widen_backlog(void) {
    longest += LONGEST_BACKLOG;
}

uint64_t jobs_here(void) {
    return here;
}

static bool write_job(struct job *job) {
    bool had_failed = has_failed(job);
    if ((has_failed_to_write =
             has_failed_to_write || !(rules.hand_over ? rules.hand_over : write_results)(job)))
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

bool journal_ended_jobs(void) {
    struct job *job;
    TAILQ_FOREACH(job, &jobs, order) {
        if (job->state == ENDED && !job->is_journalled && !job->has_changed_outside &&
            !journal_ending(job))
            return false;
    }
    return true;
}

bool note_ending(struct job *job) {
    counts.ended++;
    counts.failed += has_failed(job);
    here -= !job->is_dealt;
    bool needs_journal = job->has_changed_outside && !job->is_journalled && !rules.hand_over;
    return (!needs_journal || journal_ending(job)) && (rules.keeps_order || write_job(job));
}

bool add_to_backlog(struct job *job) {
    TAILQ_INSERT_TAIL(&jobs, job, order);
    unoffered = unoffered ? unoffered : job;
    length++, counts.read++;
    here += !job->is_dealt;
    return job->state != ENDED || note_ending(job);
}

static void put_back(struct job *job, uint32_t trial) {
    drop_job_output(job);
    job->state = WAITING;
    job->trial = trial;
}

void retry_alone(struct job *job) {
    put_back(job, RETRIES);
    put_off++;
}

bool take_back_jobs(uint32_t rank) {
    bool is_good = true;
    for (struct job *job = unoffered = TAILQ_FIRST(&jobs), *next; job; job = next) {
        next = TAILQ_NEXT(job, order);
        if (job->state != AWAY || job->rank != rank)
            continue;
        job->is_dealt = false;
        here++;
        put_back(job, 0);
        if (job->has_changed_outside) {
            is_good &= end_as_interrupted(job, SIGKILL);
            is_good &= note_ending(job);
        }
    }
    return is_good;
}

bool launch_is_for_retries(void) {
    return trial_now == RETRIES;
}

// Trials come first, so that an ordinary launch can go on to the end.
uint32_t plan_launch(void) {
    uint64_t count = 0;
    trial_now = 0;
    put_off = 0;
    unoffered = TAILQ_FIRST(&jobs);
    struct job *job;
    TAILQ_FOREACH(job, &jobs, order) {
        if (job->state == WAITING && job->trial && !trial_now)
            trial_now = job->trial, count = 0;
        count += job->state == WAITING && job->trial == trial_now;
    }
    count += trial_now ? 0 : rules.to_come();
    return count < UNCOUNTED ? (uint32_t)count : UNCOUNTED;
}

static struct job *next_unoffered(void) {
    for (; unoffered; unoffered = TAILQ_NEXT(unoffered, order))
        if (unoffered->state == WAITING && unoffered->trial == trial_now)
            return unoffered;
    return NULL;
}

// Jobs that wait for another launch may be all that keeps more from coming.
bool next_for_launch(struct job **job, bool *is_last) {
    bool is_good = true, reads = rules.next_job && !trial_now;
    while (!(*job = next_unoffered()) && reads && is_good && !backlog_is_full()) {
        struct job *read;
        is_good = rules.next_job(&read);
        if ((reads = read))
            is_good &= add_to_backlog(read);
    }
    if (*job)
        (*job)->state = OFFERED;
    *is_last = !*job && (trial_now || !rules.to_come() || (put_off && put_off >= here));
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
            is_good &= add_complaint(job, formatted("%s", fault));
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
