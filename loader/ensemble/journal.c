#include "loader/ensemble/journal.h"

#include "loader/ensemble/joblog.h"
#include "loader/ensemble/roll.h"
#include "loader/ensemble/shared_file.h"
#include "loader/failure.h"
#include "loader/presence.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEADER_BYTES = sizeof JOURNAL_HEADER - 1, BATCH_BYTES = 1 << 16 };

static char *path;
static int file = -1;
static bool is_followers, is_resumed;
static off_t whole_messages;    // their size, with the header's
static struct buffer recovered; // the numbers of the jobs that came from journals
static struct buffer adopted;   // the paths of followers' journals, each with its null
static struct buffer batch;

static bool fail_in(const char *name) {
    return fail("%s%s: %s", is_followers ? "" : "--joblog: ", name, strerror(errno));
}

bool apply_to_job(struct job *job, const struct message *message, const char *bytes,
                  const char *source) {
    if (message->kind == JOB_CHANGES_OUTSIDE)
        return job->has_changed_outside = true;
    if (message->kind == JOB_OUTPUT && (message->detail == 1 || message->detail == 2))
        return hold_output(&job->output[message->detail - 1], bytes, message->size);
    struct written_job written = {0};
    if (!(message->kind == JOB_ENDED && message->size == sizeof written.ending) &&
        !(message->kind == JOB_WRITTEN && message->size == sizeof written))
        return fail("%s is damaged", source);
    memcpy(&written, bytes, message->size);
    job->ending = written.ending;
    job->output[0].size += written.stdout_size;
    job->is_written = message->kind == JOB_WRITTEN;
    job->is_journalled = true;
    job->state = ENDED;
    return true;
}

// `printing` is the job whose output came last.
static bool replay(const struct message *message, const char *bytes, const char *source,
                   struct job **printing) {
    if (message->kind == LAUNCH_READY || message->kind == RANK_INTERRUPTED ||
        is_in_joblog(message->job))
        return true;
    if (!find_job(message->job, false))
        buffer_add(&recovered, &message->job, sizeof message->job);
    struct job *job = find_job(message->job, true);
    *printing = message->kind == JOB_OUTPUT ? job : *printing;
    return job->state == ENDED || apply_to_job(job, message, bytes, source);
}

static bool replay_all(const char *source, int fd, struct buffer *text, off_t *whole) {
    struct job *printing = NULL;
    for (ssize_t size; (size = buffer_fill(text, fd));) {
        if (size < 0)
            return fail_in(source);
        if (!*whole && buffered(text) >= HEADER_BYTES) {
            if (memcmp(text->bytes, JOURNAL_HEADER, HEADER_BYTES) != 0)
                return fail("--resume: %s is not a journal that this release can read", source);
            *whole = (off_t)(text->start = HEADER_BYTES);
        }
        struct message message;
        for (const char *bytes; *whole && (bytes = peek_message(text, &message));) {
            if (!replay(&message, bytes, source, &printing))
                return false;
            skip_message(text, &message);
            *whole += (off_t)(sizeof message + message.size);
        }
    }
    if (printing && printing->state != ENDED) // another journal may have all of it
        drop_job_output(printing);
    return true;
}

// A follower whose leader was killed may still be running jobs.
static bool recover(const char *source, off_t *whole) {
    int fd = open(source, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT || fail_in(source);
    struct buffer text = {0};
    bool is_good = (source == path || !is_present(fd, FIRST_PRESENCE) ||
                    fail("--joblog: another run is using %s", source)) &&
                   (!is_resumed || replay_all(source, fd, &text, whole));
    free(text.bytes);
    close(fd);
    return is_good;
}

static bool recover_followers(const char *joblog_path) {
    char *folder = folder_beside_joblog(joblog_path);
    DIR *entries = opendir(folder);
    bool is_good = entries || errno == ENOENT || errno == ENOTDIR || fail_in(folder);
    for (const struct dirent *entry; is_good && entries && (entry = readdir(entries));) {
        if (!has_suffix(entry->d_name, JOURNAL_SUFFIX))
            continue;
        char *source = formatted("%s/%s", folder, entry->d_name);
        adopt_journal(source);
        is_good = recover(source, &(off_t){0});
        free(source);
    }
    if (entries)
        closedir(entries);
    free(folder);
    return is_good;
}

static bool settle_recovered(void) {
    const uint32_t *numbers = (const uint32_t *)recovered.bytes;
    for (size_t i = 0; i < recovered.end / sizeof *numbers; i++) {
        struct job *job = find_job(numbers[i], false);
        job->is_journalled = true;
        if (job->state != ENDED && !job->has_changed_outside)
            free_job(job);
        else if (job->state != ENDED && !end_as_interrupted(job, SIGKILL))
            return false;
    }
    return true;
}

bool open_journal(const char *joblog_path, bool resumes) {
    path = formatted("%s" JOURNAL_SUFFIX, joblog_path);
    is_resumed = resumes;
    if (!recover(path, &whole_messages) || !recover_followers(joblog_path) || !settle_recovered())
        return false;
    file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    return file >= 0 || fail_in(path);
}

// In one write, as the supervisor and a launch both add to the file. Part of a message may only be
// its last, so nothing more is added after a failure.
static bool add(const void *bytes, size_t size) {
    static int error;
    if (!error && size && !(is_followers ? append_shared : write_all)(file, bytes, size))
        error = errno;
    errno = error;
    return !error || fail_in(path);
}

bool open_followers_journal(char *own_path, int fd) {
    path = own_path;
    file = fd;
    is_followers = true;
    return add(JOURNAL_HEADER, HEADER_BYTES);
}

static void remove_adopted(void) {
    for (size_t at = 0; at < adopted.end; at += strlen(adopted.bytes + at) + 1)
        unlink(adopted.bytes + at);
    adopted.end = 0;
}

bool begin_journal(void) {
    if (file < 0 || is_followers)
        return true;
    if (!is_resumed)
        remove_adopted();
    return (ftruncate(file, whole_messages) == 0 || fail_in(path)) &&
           (whole_messages || add(JOURNAL_HEADER, HEADER_BYTES));
}

bool journal_change(uint32_t number) {
    struct message message = {.job = number, .kind = JOB_CHANGES_OUTSIDE};
    return file < 0 || add(&message, sizeof message);
}

bool flush_journal(void) {
    size_t size = batch.end;
    batch.end = 0;
    return add(batch.bytes, size);
}

void journal_note(struct message message) {
    add_message(&batch, message, NULL);
}

static bool add_output(void *model, const void *bytes, size_t size) {
    struct message message = *(struct message *)model;
    message.size = (uint32_t)size;
    add_message(&batch, message, bytes);
    return batch.end < BATCH_BYTES || flush_journal();
}

bool journal_ending(const struct job *job) {
    if (file < 0)
        return true;
    for (uint16_t stream = 1; !job->is_written && stream <= 2; stream++)
        if (!read_output(&job->output[stream - 1], add_output,
                         &(struct message){job->number, JOB_OUTPUT, stream, 0}))
            return false;
    struct written_job written = {job->ending, job->output[0].size};
    add_message(&batch,
                job->is_written
                    ? (struct message){job->number, JOB_WRITTEN, 0, sizeof written}
                    : (struct message){job->number, JOB_ENDED, 0, sizeof written.ending},
                &written);
    return (is_followers && !job->has_changed_outside) || flush_journal();
}

bool close_followers_journal(void) {
    bool is_flushed = flush_journal();
    return (close(file) == 0 || fail_in(path)) && is_flushed;
}

void adopt_journal(const char *followers_path) {
    buffer_add(&adopted, followers_path, strlen(followers_path) + 1);
}

void remove_journal(void) {
    const uint32_t *numbers = (const uint32_t *)recovered.bytes;
    for (size_t i = 0; i < recovered.end / sizeof *numbers; i++)
        if (find_job(numbers[i], false))
            return; // this run has not come to it
    remove_adopted();
    if (file >= 0)
        unlink(path);
}

void remove_empty_journal(void) {
    if (file >= 0 && lseek(file, 0, SEEK_END) == 0)
        unlink(path);
}
