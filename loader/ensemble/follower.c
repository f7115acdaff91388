#include "loader/ensemble/follower.h"

#include "loader/ending.h"
#include "loader/ensemble/backlog.h"
#include "loader/ensemble/journal.h"
#include "loader/ensemble/own_jobs.h"
#include "loader/ensemble/results.h"
#include "loader/ensemble/roll.h"
#include "loader/ensemble/shared_file.h"
#include "loader/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const struct options *options;
static struct buffer received;
static uint32_t to_come;
static uint64_t leaders_digest;

static uint32_t jobs_still_to_come(void) {
    return to_come;
}

// If the results cannot be written, the leader gets them, and decides what that means for the run.
static bool hand_over(struct job *job) {
    job->is_written = options->results && write_results(job);
    return journal_ending(job);
}

bool begin_following(const struct options *given) {
    options = given;
    to_come = own_files()->most_jobs;
    set_backlog_rules(
        (struct backlog_rules){.to_come = jobs_still_to_come, .hand_over = hand_over});
    return open_followers_journal(follower_file(options->rank.number, JOURNAL_SUFFIX),
                                  own_files()->journal);
}

void follower_is_ready(uint32_t at_once) {
    journal_note((struct message){.job = at_once, .kind = LAUNCH_READY});
}

static bool take_job(const struct message *message, const char *path) {
    struct job *job = find_job(message->job, true);
    size_t size = strlen(path) + 1;
    job->output_path = *path ? needed(strdup(path)) : NULL;
    buffer_add(&job->words, path + size, message->size - size);
    return add_to_backlog(job);
}

bool tend_leader(bool *is_busy, bool *stops) {
    bool has_leader = leader_is_present();
    ssize_t size = has_leader ? read_shared(own_files()->jobs, &received) : 0;
    bool is_good = has_leader
                       ? size >= 0 || fail("cannot read this rank's jobs: %s", strerror(errno))
                       : fail("rank %u stops, as the rank that deals out the jobs has gone",
                              options->rank.number);
    *is_busy |= size > 0;
    struct message message;
    for (const char *bytes; is_good && (bytes = peek_message(&received, &message));
         skip_message(&received, &message)) {
        if (message.kind == RUN_JOB)
            is_good = take_job(&message, bytes);
        if (message.kind == NO_MORE_JOBS) {
            memcpy(&leaders_digest, bytes, sizeof leaders_digest);
            to_come = 0;
        }
        *stops |= message.kind == STOP_JOBS;
    }
    drain_own_jobs(options);
    is_good = is_good && flush_journal();
    *stops |= !is_good;
    return is_good;
}

bool stop_following(void) {
    if (interruption())
        journal_note(
            (struct message){.kind = RANK_INTERRUPTED, .detail = (uint16_t)interruption()});
    return close_followers_journal() &&
           (interruption() || !leaders_digest || check_own_jobs(options, leaders_digest));
}
