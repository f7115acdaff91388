#include "loader/ensemble/job_source.h"

#include "loader/ensemble/job_line.h"
#include "loader/ensemble/joblog.h"
#include "loader/failure.h"
#include "loader/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <lanec/ensemble.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NUMBER_DIGITS = 10 };

static const char number_mark[] = "{#}", byte_order_mark[] = "\xef\xbb\xbf";

static const struct options *options;
static int file = -1;
static uint32_t to_come;
static uint64_t whole_digest;
static size_t longest_line; // that leaves room for the other arguments
static struct job_line line;

static struct position {
    struct buffer text;
    size_t searched; // of that text, for the line's end
    uint64_t line_number, digest;
    uint32_t job_number;
    bool is_at_end, follows_return, is_starved;
} position = {.digest = EMPTY_HASH};

static const char *file_name(void) {
    return strcmp(options->each, "-") ? options->each : "stdin";
}

static bool fail_in_file(void) {
    return fail("--each: %s: %s", file_name(), strerror(errno));
}

static bool fail_in_line(void) {
    return fail("%s: line %llu: %s", file_name(), (unsigned long long)position.line_number,
                failure());
}

// A line ends at LF, CR or both. Returns NULL if none is whole yet.
static const char *take_line(size_t *size) {
    struct buffer *text = &position.text;
    if (buffered(text) && position.follows_return) {
        text->start += text->bytes[text->start] == '\n';
        position.follows_return = false;
    }
    if (!buffered(text))
        return NULL;
    const char *start = text->bytes + text->start;
    for (*size = position.searched; *size < buffered(text); ++*size)
        if (start[*size] == '\n' || start[*size] == '\r')
            break;
    bool has_end = *size < buffered(text);
    position.searched = *size;
    if (!has_end && !position.is_at_end && *size <= longest_line)
        return NULL;
    position.follows_return = has_end && start[*size] == '\r';
    position.searched = 0;
    position.line_number++;
    text->start += *size + has_end;
    // Files that have been joined may have one on any line.
    size_t mark = sizeof byte_order_mark - 1;
    mark = *size >= mark && !memcmp(start, byte_order_mark, mark) ? mark : 0;
    *size -= mark;
    return start + mark;
}

static bool read_more(void) {
    position.is_starved = poll(&(struct pollfd){file, POLLIN, 0}, 1, 0) <= 0;
    ssize_t size = position.is_starved ? 1 : buffer_fill(&position.text, file);
    position.is_at_end = size == 0;
    if (size > 0 && !position.is_starved)
        position.digest = hash_bytes(position.digest,
                                     position.text.bytes + position.text.end - size, (size_t)size);
    return size >= 0 || errno == EAGAIN || fail_in_file();
}

// Leaves the job in `line`.
static bool read_job(bool *has_job) {
    *has_job = position.is_starved = false;
    if (file < 0)
        *has_job = position.job_number < options->instances;
    while (file >= 0 && !*has_job && !position.is_starved) {
        size_t size;
        const char *text = take_line(&size);
        if (!text && position.is_at_end)
            break;
        if (!text && !read_more())
            return false;
        if (text && (!(size <= longest_line || fail("a job's words may take 2 MiB at most")) ||
                     !split_job_line(text, size, &line)))
            return fail_in_line();
        *has_job = text && !is_blank(&line);
    }
    position.job_number += *has_job;
    return position.job_number < UNCOUNTED || fail("there are too many jobs");
}

static bool read_unlisted_job(bool *has_job) {
    do
        if (!read_job(has_job))
            return false;
    while (*has_job && is_in_joblog(position.job_number));
    return true;
}

static bool count_jobs(void) {
    off_t start = file < 0 ? 0 : lseek(file, 0, SEEK_CUR);
    for (bool has_job = true; has_job || position.is_starved; to_come += has_job)
        if (!read_unlisted_job(&has_job))
            return false;
    whole_digest = position.digest;
    free(position.text.bytes);
    position = (struct position){.digest = EMPTY_HASH};
    return file < 0 || lseek(file, start, SEEK_SET) >= 0 || fail_in_file();
}

static void add_arguments(struct buffer *words, uint32_t job_number) {
    char number[NUMBER_DIGITS + 1];
    size_t digits = (size_t)snprintf(number, sizeof number, "%u", job_number);
    for (char **argument = options->program; *argument; argument++) {
        const char *rest = *argument;
        for (const char *mark; argument != options->program && (mark = strstr(rest, number_mark));
             rest = mark + strlen(number_mark)) {
            buffer_add(words, rest, (size_t)(mark - rest));
            buffer_add(words, number, digits);
        }
        buffer_add(words, rest, strlen(rest) + 1);
    }
}

bool open_job_source(const struct options *given) {
    options = given;
    struct buffer longest = {0};
    add_arguments(&longest, UINT32_MAX);
    free(longest.bytes);
    if (longest.end >= LANEC_JOB_TEXT_LIMIT - 2)
        return fail("a job's words may take 2 MiB at most");
    longest_line = LANEC_JOB_TEXT_LIMIT - 2 - longest.end;
    if (!options->each) {
        to_come = options->resume ? 0 : options->instances;
        return !options->resume || count_jobs();
    }
    file = strcmp(options->each, "-") ? open(options->each, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return fail_in_file();
    if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))
        return count_jobs();
    to_come = UNCOUNTED;
    return true;
}

uint32_t jobs_to_come(void) {
    return to_come;
}

uint64_t job_source_digest(void) {
    return position.is_at_end ? position.digest : whole_digest;
}

int job_source_descriptor(void) {
    return to_come && position.is_starved ? file : -1;
}

static bool can_write(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    char *copy = needed(strdup(path));
    bool can = access(path, W_OK) == 0 || (errno == ENOENT && access(dirname(copy), W_OK) == 0);
    free(copy);
    return can;
}

// As in a shell, such a job fails without having run, and the others go on.
static bool check_redirections(struct job *job) {
    const char *path = line.input.end && access(line.input.bytes, R_OK)   ? line.input.bytes
                       : line.output.end && !can_write(line.output.bytes) ? line.output.bytes
                                                                          : NULL;
    job->output_path = line.output.end && !path ? needed(strdup(line.output.bytes)) : NULL;
    if (!path || job->state == ENDED)
        return true;
    const char *reason = strerror(errno);
    end_job(job, 1, 0);
    return add_complaint(job, formatted("lanec-run: %s: line %llu: %s: %s\n", file_name(),
                                        (unsigned long long)position.line_number, path, reason));
}

bool next_job(struct job **job) {
    bool has_job = false, is_read = !to_come || read_unlisted_job(&has_job);
    *job = NULL;
    if (!is_read || !has_job) {
        to_come = is_read && position.is_starved ? to_come : 0;
        return is_read;
    }
    to_come -= to_come != UNCOUNTED;
    *job = find_job(position.job_number, true);
    struct buffer *words = &(*job)->words;
    buffer_add(words, line.input.end ? line.input.bytes : "", line.input.end ? line.input.end : 1);
    add_arguments(words, position.job_number);
    buffer_add(words, line.words.bytes, line.words.end);
    return check_redirections(*job);
}
