#include "loader/conformance/verdict.h"

#include "loader/ending.h"

#include <stdlib.h>
#include <string.h>

enum { LINES_AT_EACH_END = 12, LONGEST_LINE = 300 };

// Returns where the next line starts.
static size_t quote_line(const char *label, const struct bytes *bytes, size_t start, FILE *why) {
    const char *line = bytes->data + start, *end = memchr(line, '\n', bytes->size - start);
    size_t length = end ? (size_t)(end - line) : bytes->size - start;
    if (why) {
        fputs(label, why);
        for (size_t i = 0; i < length && i < LONGEST_LINE; i++)
            fprintf(why, (unsigned char)line[i] < ' ' && line[i] != '\t' ? "\\x%02x" : "%c",
                    line[i]);
        fputs(length > LONGEST_LINE ? "...\n"
              : end                 ? "\n"
              : length              ? " (no newline)\n"
                                    : "(nothing)\n",
              why);
    }
    return start + length + (end != NULL);
}

static size_t count_newlines(const char *data, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += data[i] == '\n';
    return count;
}

void quote_errors(const struct bytes *errors, FILE *why) {
    size_t count = count_newlines(errors->data, errors->size);
    for (size_t start = 0, line = 0; start < errors->size; line++) {
        bool shown = line < LINES_AT_EACH_END || line + LINES_AT_EACH_END >= count;
        if (!shown && line == LINES_AT_EACH_END)
            fputs("  ...\n", why);
        start = quote_line("  ", errors, start, shown ? why : NULL);
    }
}

static bool are_equal(const struct bytes *a, const struct bytes *b) {
    return a->size == b->size && !memcmp(a->data, b->data, a->size);
}

static void show_difference(const struct bytes *expected, const struct bytes *actual, FILE *why) {
    size_t line_start = 0;
    for (size_t i = 0; i < expected->size && i < actual->size; i++) {
        if (expected->data[i] != actual->data[i])
            break;
        if (actual->data[i] == '\n')
            line_start = i + 1;
    }
    fprintf(why, "stdout differs at line %zu\n", count_newlines(actual->data, line_start) + 1);
    quote_line("  expected: ", expected, line_start, why);
    quote_line("  printed:  ", actual, line_start, why);
}

// An editor may have given the expected output CRLF line ends or a byte order mark.
static bool judge_output(const struct bytes *expected, const struct bytes *actual, FILE *why) {
    if (!expected->data || are_equal(expected, actual))
        return true;
    struct bytes plain = {resize(NULL, expected->size + 1, 1), expected->size};
    memcpy(plain.data, expected->data, expected->size + 1);
    normalise_text(&plain);
    bool equal = are_equal(&plain, actual);
    if (!equal)
        show_difference(&plain, actual, why);
    free(plain.data);
    return equal;
}

static bool judge_status(const struct test *test, const struct completion *run, FILE *why) {
    if (!run->timed_out && run->status == (int)test->status)
        return true;
    if (run->timed_out || run->status == STATUS_TIMEOUT)
        fputs("timed out\n", why);
    else
        fprintf(why, "exit status %d, expected %u\n", run->status, test->status);
    return false;
}

static bool judge_errors(const struct words *texts, const struct bytes *errors, FILE *why) {
    for (size_t i = 0; i < texts->count; i++) {
        if (!memmem(errors->data, errors->size, texts->at[i], strlen(texts->at[i]))) {
            fprintf(why, "stderr lacks: %s\n", texts->at[i]);
            return false;
        }
    }
    return true;
}

bool judge_run(const struct test *test, const struct bytes *expected_output,
               const struct completion *run, FILE *why) {
    bool passed = judge_status(test, run, why) &&
                  judge_output(expected_output, &run->output, why) &&
                  judge_errors(&test->stderr_texts, &run->errors, why);
    if (!passed)
        quote_errors(&run->errors, why);
    if (!passed && !expected_output->data && run->output.size) {
        fputs("stdout:\n", why);
        quote_errors(&run->output, why);
    }
    return passed;
}
