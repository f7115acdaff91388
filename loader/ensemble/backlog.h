// The jobs that have been read and not yet written, in order, and which launch is to run each.
//
// After a fault, the jobs that were running are split into two trials, each a launch of its own,
// and so on until one job faults alone.
#ifndef LOADER_ENSEMBLE_BACKLOG_H
#define LOADER_ENSEMBLE_BACKLOG_H

#include "loader/ensemble/job.h"

struct tally {
    uint64_t read, ended, failed;
};

const struct tally *tally(void);

struct backlog_rules {
    bool keeps_order; // each job's output waits for those before it
    uint32_t (*to_come)(void);
    bool (*next_job)(struct job **job); // NULL if the jobs are added from outside
    bool (*hand_over)(struct job *job); // takes the place of writing one that has ended, or is NULL
};

void set_backlog_rules(struct backlog_rules given);

// A job from a journal, or one whose redirection fails, has ended already.
bool add_to_backlog(struct job *job);
bool backlog_is_full(void);
// For one more rank.
void widen_backlog(void);
// How many have neither ended nor been dealt to a follower.
uint64_t jobs_here(void);
// Those of a follower that has gone.
bool take_back_jobs(uint32_t rank);

// Chooses the jobs of the next launch, and returns at most how many they are. 0 if none is left.
uint32_t plan_launch(void);
// Gives that launch's next job. Without one, `is_last` says whether it is to get no more.
bool next_for_launch(struct job **job, bool *is_last);

// For a job that has just ended.
bool note_ending(struct job *job);
// It ran out of stack, and is to run again in a launch that has more.
void retry_alone(struct job *job);
bool launch_is_for_retries(void);

// Writes the results of the jobs whose turn it is. If `skips`, those that have not ended lose
// theirs.
bool write_ended_jobs(bool skips);

// In place of that, for a later run to write.
bool journal_ended_jobs(void);

// Settles the jobs that a launch has left unfinished. `fault` is what the launch said of its fault,
// or NULL if that signal stopped it.
bool settle_launch(const char *fault, int signal_number);

#endif
