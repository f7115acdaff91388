// Running a command under a time limit, and keeping what it prints.
#ifndef LOADER_CONFORMANCE_PROCESS_H
#define LOADER_CONFORMANCE_PROCESS_H

#include "loader/conformance/text.h"

struct command {
    struct words words; // the first is a path
    const char *folder; // NULL for ours
    const char *input;  // NULL for none
    double time_limit;  // 0 for none
    size_t output_kept; // bytes of stdout worth keeping
};

struct completion {
    int status; // as a shell gives it
    bool timed_out;
    struct bytes output, errors;
};

// A command that cannot be started has status 127, and says why in `errors`.
struct completion run_command(const struct command *command);
void free_completion(struct completion *completion);

// Ends all commands, now and to come. Safe in a signal handler.
void abandon_commands(void);
bool commands_are_abandoned(void);

double seconds_now(void);

#endif
