#include "loader/ensemble/joblog.h"

#include "loader/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COLUMNS = 9 };
static const char header[] =
    "Seq\tHost\tStarttime\tJobRuntime\tSend\tReceive\tExitval\tSignal\tCommand\n";

static const char *name;
static int file = -1;
static bool is_regular;
static off_t whole_lines; // their size; a run that was killed may have left part of one more
static bool has_header, lacks_line_end;
static uint8_t *listed; // a bit for each number
static struct buffer lines;

static bool fail_in_file(void) {
    return fail("--joblog: %s: %s", name, strerror(errno));
}

// An editor or a spreadsheet may have saved the file, with quotes or spaces around its cells.
#define PADDING " \""

static bool is_header(const char *line) {
    line += strspn(line, "\xef\xbb\xbf" PADDING);
    return !strncasecmp(line, "Seq", 3) && line[3 + strspn(line + 3, PADDING)] == '\t';
}

static bool note_line(const char *line, size_t line_number) {
    if (!line[strspn(line, "\t\x1a" PADDING)])
        return true;
    if (!has_header)
        return (has_header = is_header(line)) ||
               fail("--joblog: %s is not a job log, which starts with the column Seq and a tab",
                    name);
    char *end;
    line += strspn(line, PADDING);
    unsigned long long number = strtoull(line, &end, 10);
    if (end == line || end[strspn(end, PADDING)] != '\t' || number > UINT32_MAX)
        return fail("--joblog: %s: line %zu does not start with a job's number", name, line_number);
    listed[number / 8] |= (uint8_t)(1 << number % 8);
    return true;
}

// A last line counts if it has come as far as its command. Otherwise a killed run has torn it.
static bool is_torn(const char *line, bool is_first) {
    size_t tabs = 0;
    for (const char *at = line; *at; at++)
        tabs += *at == '\t';
    return is_first ? !strncmp(line, header, strlen(line)) : tabs < COLUMNS - 1;
}

// A line ends at LF, CR or both.
static bool read_joblog(void) {
    listed = needed(calloc(UINT32_MAX / 8 + 1, 1)); // only the pages that are written cost memory
    FILE *stream = needed(fdopen(dup(file), "r"));
    struct buffer line = {0};
    size_t line_number = 0;
    bool is_good = true;
    for (int next = 0, last = 0; is_good && next != EOF; last = next) {
        next = getc_unlocked(stream);
        bool is_end = next == '\n' || next == '\r' || next == EOF;
        buffer_add(&line, &(char){is_end ? '\0' : (char)next}, 1);
        if (!is_end || (next == EOF && is_torn(line.bytes, !whole_lines)))
            continue;
        if (last != '\r' || next != '\n')
            is_good = note_line(line.bytes, ++line_number);
        lacks_line_end = next == EOF;
        whole_lines += (off_t)line.end - lacks_line_end;
        line.end = 0;
    }
    whole_lines = has_header ? whole_lines : 0;
    is_good = is_good && (!ferror(stream) || fail_in_file());
    free(line.bytes);
    fclose(stream);
    return is_good;
}

bool open_joblog(const char *path, bool resumes) {
    name = path;
    struct stat status;
    file = open(path, (resumes ? O_RDWR : O_WRONLY) | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0 || fstat(file, &status) != 0)
        return fail_in_file();
    is_regular = S_ISREG(status.st_mode);
    if (is_regular && flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail("--joblog: another run is using %s", path);
    return !resumes || ((is_regular || fail("--resume: %s is not a file", path)) && read_joblog());
}

bool is_in_joblog(uint32_t number) {
    return listed && listed[number / 8] >> number % 8 & 1;
}

bool begin_joblog(void) {
    if (is_regular && ftruncate(file, whole_lines) != 0)
        return fail_in_file();
    if (file >= 0 && !whole_lines)
        buffer_add(&lines, header, strlen(header));
    else if (lacks_line_end)
        buffer_add(&lines, "\n", 1);
    return flush_joblog();
}

static void add_text(const char *text) {
    buffer_add(&lines, text, strlen(text));
}

// As a shell would need it, and on one line.
static void add_word(const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= (unsigned char)*at > ' ' && !strchr("!\"#$&'()*;<>?[\\]`{|}~", *at);
    add_text(is_plain ? "" : "'");
    for (; *word; word++)
        add_text(*word == '\''   ? "'\\''"
                 : *word == '\n' ? "'$'\\n''"
                 : *word == '\t' ? "'$'\\t''"
                                 : (char[]){*word, '\0'});
    add_text(is_plain ? "" : "'");
}

static void add_redirection(const char *sign, const char *path) {
    if (path && *path) {
        add_text(sign);
        add_word(path);
    }
}

void add_to_joblog(const struct job *job) {
    if (file < 0)
        return;
    char columns[160];
    snprintf(columns, sizeof columns, "%u\t:\t%.3f\t%10.3f\t0\t%" PRIu64 "\t%d\t%d", job->number,
             job->ending.start, job->ending.seconds, job->output[0].size, job->ending.status,
             job->ending.signal);
    add_text(columns);
    const char *input = job->words.bytes, *first = input + strlen(input) + 1;
    for (const char *word = first; word < input + job->words.end; word += strlen(word) + 1) {
        add_text(word == first ? "\t" : " ");
        add_word(word);
    }
    add_redirection(" < ", input);
    add_redirection(" > ", job->output_path);
    add_text("\n");
}

bool flush_joblog(void) {
    size_t size = lines.end;
    lines.end = 0;
    return write_all(file, lines.bytes, size) || fail_in_file();
}

bool joblog_can_be_resumed(void) {
    return is_regular;
}
