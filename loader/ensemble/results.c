#include "loader/ensemble/results.h"

#include "loader/ensemble/joblog.h"
#include "loader/ensemble/progress.h"
#include "loader/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 16 };

static const char *const stream_names[] = {"stdout", "stderr"};

static const char *results_folder;
static bool has_lost_reader;
static int last_error;

// One stream's bytes at a time, so that the two stay in order where they are the same file.
static struct buffer batch;
static int batch_stream;

struct file {
    const char *path;
    int fd;
};

static bool fail_to_write(const char *path) {
    last_error = errno;
    return fail("cannot write %s: %s", path, strerror(errno));
}

static bool make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST || fail_to_write(path);
}

bool open_results(const char *folder) {
    if (!(results_folder = folder))
        return true;
    char *path = needed(strdup(folder));
    bool is_made = true;
    for (char *slash = path; is_made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        is_made = make_folder(path);
        *slash = '/';
    }
    free(path);
    return is_made && make_folder(folder) &&
           (access(folder, W_OK | X_OK) == 0 || fail_to_write(folder));
}

static bool flush_batch(void) {
    size_t size = batch.end;
    if (size && isatty(STDOUT_FILENO + batch_stream))
        hide_progress(batch.bytes[size - 1] != '\n');
    batch.end = 0;
    if (write_all(STDOUT_FILENO + batch_stream, batch.bytes, size))
        return true;
    has_lost_reader = errno == EPIPE;
    return fail_to_write(stream_names[batch_stream]);
}

static bool add_to_batch(void *stream, const void *bytes, size_t size) {
    if ((batch_stream != *(int *)stream || batch.end >= BATCH_BYTES) && !flush_results())
        return false;
    batch_stream = *(int *)stream;
    buffer_add(&batch, bytes, size);
    return true;
}

static bool add_to_file(void *opened, const void *bytes, size_t size) {
    const struct file *file = opened;
    return write_all(file->fd, bytes, size) || fail_to_write(file->path);
}

static bool write_file(const char *path, const struct held_output *output) {
    struct file file = {path, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (file.fd < 0)
        return fail_to_write(path);
    bool is_written = read_output(output, add_to_file, &file);
    return (close(file.fd) == 0 || fail_to_write(path)) && is_written;
}

static bool write_stream(const struct job *job, int stream, const struct held_output *output) {
    if (!results_folder)
        return read_output(output, add_to_batch, &stream);
    char path[2 * PATH_MAX]; // so that the system finds a long one too long
    int length = snprintf(path, sizeof path, "%s/%u", results_folder, job->number);
    if (stream == 0 && !make_folder(path))
        return false;
    snprintf(path + length, sizeof path - (size_t)length, "/%s", stream_names[stream]);
    return write_file(path, output);
}

// A full or failing disk stops the run, which can then be resumed. Any other failure would come
// again, and so is the job's own.
static bool redirect(struct job *job) {
    last_error = 0;
    if (write_file(job->output_path, &job->output[0]))
        return true;
    if (!last_error || last_error == ENOSPC || last_error == EDQUOT || last_error == EFBIG ||
        last_error == EIO)
        return false;
    job->ending.status += !has_failed(job);
    return add_complaint(job, formatted("lanec-run: %s\n", failure()));
}

bool write_results(struct job *job) {
    if (!job->is_written &&
        ((job->output_path && !redirect(job)) ||
         !write_stream(job, 0, job->output_path ? &(struct held_output){0} : &job->output[0]) ||
         !write_stream(job, 1, &job->output[1])))
        return false;
    add_to_joblog(job);
    return true;
}

// After a failure the joblog must not list the jobs of the batch.
bool flush_results(void) {
    static bool is_broken;
    is_broken = is_broken || !flush_batch() || !flush_joblog();
    return !is_broken;
}

bool reader_has_gone(void) {
    return has_lost_reader;
}
