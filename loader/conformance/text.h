// Strings, lists of words and whole files. Running out of memory ends the process.
#ifndef LOADER_CONFORMANCE_TEXT_H
#define LOADER_CONFORMANCE_TEXT_H

#include <stdbool.h>
#include <stdio.h>

enum { STATUS_TESTS_FAILED = 1, STATUS_CANNOT_TEST = 2 };

// Owns its words. Once it has any, `at[count]` is NULL.
struct words {
    char **at;
    size_t count;
};

// Owns its data, which a NUL follows.
struct bytes {
    char *data;
    size_t size;
};

void *resize(void *array, size_t count, size_t element_size);
__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);

// A stream whose text is in `bytes` once it is closed.
FILE *open_bytes(struct bytes *bytes);

void add_word(struct words *words, const char *word);
void adopt_word(struct words *words, char *word);
void add_words(struct words *words, const struct words *more);
bool has_word(const struct words *words, const char *word);
void free_words(struct words *words);

// Splits at blanks, with quotes and backslashes as in a shell. Nothing is expanded.
bool split_words(const char *text, struct words *words);

// Splits at blanks and commas.
void split_list(const char *text, struct words *words);

// Prints them so that a shell would read the same words.
void print_quoted(FILE *stream, const char *word);
void print_command(FILE *stream, const struct words *words);

bool read_file(const char *path, struct bytes *bytes);

// Removes a byte order mark, and the CR of each CRLF.
void normalise_text(struct bytes *bytes);

// Cuts off the next line, without blanks at either end. NULL after the last.
char *next_line(char **rest);

#endif
