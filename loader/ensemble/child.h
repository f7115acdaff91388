// The supervisor's end of one launch: it sends the jobs, and takes what comes of them.
#ifndef LOADER_ENSEMBLE_CHILD_H
#define LOADER_ENSEMBLE_CHILD_H

#include "loader/ensemble/messages.h"
#include "loader/options.h"

struct child {
    pid_t process;
    int jobs, events, messages;
    struct buffer to_send, received;
    uint32_t at_once; // how many it runs; 0 until it is ready
    bool has_all_jobs, may_have_more, has_shallow_stacks, has_faulted, is_stopping, has_gone;
};

// The supervisor blocks the signals of a failed write, and a launch must not.
void mask_write_signals(int how);

bool start_child(struct child *child, const struct options *options, uint32_t most_jobs,
                 bool is_first);
void stop_child(struct child *child);

// As many as it has room for. It fails if the next could not be read.
bool send_jobs(struct child *child);
// Also wakes when it could take more jobs, from that source unless it is -1. Returns whether there
// is something to receive.
bool await_child(const struct child *child, int source, int milliseconds);
bool receive(struct child *child);

// Once it has gone. Gives its wait status, and returns what it wrote to stderr, to be freed.
char *bury_child(struct child *child, int *ending);

#endif
