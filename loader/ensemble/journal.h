// What --resume needs beyond the joblog, about the instances that have changed something outside
// themselves: that they have, so that none runs twice, and the output of those that have ended. It
// lies beside the joblog until that lists them all, and so outlasts a loader that is killed.
//
// Each follower has one too, with the ending of every job. The leader reads it as it grows.
#ifndef LOADER_ENSEMBLE_JOURNAL_H
#define LOADER_ENSEMBLE_JOURNAL_H

#include "loader/ensemble/job.h"

// A new format gets a new line, and a way to read the old one.
#define JOURNAL_HEADER "lanec journal 1\n"

// If `resumes`, makes an ended job of each one that the joblog does not list, from this and from
// those that followers have left.
bool open_journal(const char *joblog_path, bool resumes);
// Takes over both the path and the descriptor.
bool open_followers_journal(char *own_path, int fd);

// Does to the job what a message of that journal says.
bool apply_to_job(struct job *job, const struct message *message, const char *bytes,
                  const char *source);

// The rest do nothing if none is open.
// Once the run is sure to begin.
bool begin_journal(void);
// In a launch, before the instance goes on.
bool journal_change(uint32_t number);
// A follower's may keep these two until the next flush.
bool journal_ending(const struct job *job);
void journal_note(struct message message);
bool flush_journal(void);
bool close_followers_journal(void);

// A follower's, which is to be removed with this one.
void adopt_journal(const char *followers_path);
// Once the joblog lists every job that has run.
void remove_journal(void);
// After a run that never began.
void remove_empty_journal(void);

#endif
