#include "loader/ensemble/job.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *table;

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

struct job *find_job(uint32_t number, bool creates) {
    void *found = tfind(&number, &table, compare_numbers);
    if (found || !creates)
        return found ? *(struct job **)found : NULL;
    struct job *job = needed(calloc(1, sizeof *job));
    job->number = number;
    needed(tsearch(job, &table, compare_numbers));
    return job;
}

void drop_job_output(struct job *job) {
    drop_output(&job->output[0]);
    drop_output(&job->output[1]);
}

void free_job(struct job *job) {
    tdelete(job, &table, compare_numbers);
    drop_job_output(job);
    free(job->words.bytes);
    free(job->output_path);
    free(job);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool add_complaint(struct job *job, char *text) {
    bool is_held = hold_output(&job->output[1], text, strlen(text));
    free(text);
    return is_held;
}

void end_job(struct job *job, int status, int signal_number) {
    double now = seconds_now(), start = job->ending.start > 0 ? job->ending.start : now;
    job->ending = (struct job_ending){status, signal_number, start, now - start};
    job->state = ENDED;
}

// GNU parallel logs a job that it has killed in the same way.
bool end_as_interrupted(struct job *job, int signal_number) {
    end_job(job, -1, signal_number);
    return add_complaint(
        job, formatted("lanec-run: instance %u was interrupted; it had changed something outside "
                       "itself, so it is not run again\n",
                       job->number));
}
