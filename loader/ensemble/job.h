// A job, from when it is read until its output has been written.
#ifndef LOADER_ENSEMBLE_JOB_H
#define LOADER_ENSEMBLE_JOB_H

#include "loader/ensemble/held_output.h"

#include <sys/queue.h>

enum job_state { WAITING, OFFERED, STARTED, AWAY, ENDED };

struct job {
    uint32_t number; // first, as the key of its table
    enum job_state state;
    uint32_t trial; // the launch that it must wait for, or 0 for the next ordinary one
    uint32_t rank;  // the follower that has it, if it is dealt
    bool is_dealt, has_changed_outside;
    bool is_journalled, is_written; // by a follower, or by an earlier run
    struct job_ending ending;
    struct buffer words; // as RUN_JOB has them
    char *output_path;   // of "> FILE"
    struct held_output output[2];
    TAILQ_ENTRY(job) order;
};

static inline bool has_failed(const struct job *job) {
    return job->ending.status || job->ending.signal;
}

// Makes the job if `creates`, and else returns NULL for one that there is not.
struct job *find_job(uint32_t number, bool creates);
void free_job(struct job *job);

void drop_job_output(struct job *job);
// Adds the text to its stderr, and frees it.
bool add_complaint(struct job *job, char *text);
// For a job that did not end by itself.
void end_job(struct job *job, int status, int signal_number);
// For one that has changed something outside itself, and so cannot run again.
bool end_as_interrupted(struct job *job, int signal_number);

double seconds_now(void);

#endif
