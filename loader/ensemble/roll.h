// Where the ranks that run one ensemble meet: a file in a folder that they share, named for their
// launch and their command line. One leads, and hands out the jobs. Any may come late, or never.
#ifndef LOADER_ENSEMBLE_ROLL_H
#define LOADER_ENSEMBLE_ROLL_H

#include "loader/options.h"

enum role {
    ALONE,
    LEADER,
    FOLLOWER,
    BYSTANDER, // it has come too late, or has no jobs to lead with
};

// Waits until this rank's role is clear.
bool answer_roll(const struct options *options, enum role *role);

// That folder, if the run has a joblog. The caller frees it.
char *folder_beside_joblog(const char *joblog);

// The files between the leader and a follower. The caller frees the path.
#define JOBS_SUFFIX ".jobs"
#define JOURNAL_SUFFIX ".journal"
char *follower_file(uint32_t rank, const char *suffix);
bool has_suffix(const char *name, const char *suffix);

// For a follower. It has made those two files.
struct follower_files {
    int jobs, journal;
    uint32_t most_jobs; // as the leader counted them
};
const struct follower_files *own_files(void);
// A signal handler may ask.
bool leader_is_present(void);

// For the leader, once it knows that it can run, and when no more followers may come.
bool open_roll(uint32_t most_jobs);
bool close_roll(void);
// Calls `admit` for every follower, if any is new.
bool admit_followers(bool (*admit)(uint32_t rank));
uint32_t ranks_that_came(void);
// Whether to wait no longer for those that have not come.
bool patience_has_run_out(void);
// Removes the roll, unless a rank may still come to it.
void leave_roll(void);

// Removes what killed runs have left in the folder, except the journals that belong to a joblog.
void tidy_meeting_place(bool has_joblog);

#endif
