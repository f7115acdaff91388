#include "loader/conformance/text.h"

#include "loader/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE_MIB = 1024 };

static const char blanks[] = " \t\r\n";

static void *require_memory(void *memory) {
    if (!memory) {
        fputs("lanec-test: out of memory\n", stderr);
        _Exit(STATUS_CANNOT_TEST);
    }
    return memory;
}

void *resize(void *array, size_t count, size_t element_size) {
    return require_memory(reallocarray(array, count, element_size));
}

char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return require_memory(length < 0 ? NULL : text);
}

FILE *open_bytes(struct bytes *bytes) {
    return require_memory(open_memstream(&bytes->data, &bytes->size));
}

void adopt_word(struct words *words, char *word) {
    words->at = resize(words->at, words->count + 2, sizeof *words->at);
    words->at[words->count++] = require_memory(word);
    words->at[words->count] = NULL;
}

void add_word(struct words *words, const char *word) {
    adopt_word(words, strdup(word));
}

void add_words(struct words *words, const struct words *more) {
    for (size_t i = 0; i < more->count; i++)
        add_word(words, more->at[i]);
}

bool has_word(const struct words *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (!strcmp(words->at[i], word))
            return true;
    return false;
}

void free_words(struct words *words) {
    for (size_t i = 0; i < words->count; i++)
        free(words->at[i]);
    free(words->at);
    *words = (struct words){};
}

// Returns what follows the word, or NULL if a quote stays open.
static const char *unquote_word(const char *text, char *word) {
    char quote = '\0';
    for (; *text && (quote || !strchr(blanks, *text)); text++) {
        bool escapes = *text == '\\' && text[1] && quote != '\'' &&
                       (!quote || text[1] == '"' || text[1] == '\\');
        if (escapes)
            *word++ = *++text;
        else if (*text == quote)
            quote = '\0';
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *word++ = *text;
    }
    *word = '\0';
    return quote ? NULL : text;
}

bool split_words(const char *text, struct words *words) {
    char *word = resize(NULL, strlen(text) + 1, 1);
    while (text && *(text += strspn(text, blanks)))
        if ((text = unquote_word(text, word)))
            add_word(words, word);
    free(word);
    return text || fail("a quote is not closed");
}

void split_list(const char *text, struct words *words) {
    static const char separators[] = ", \t";
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        adopt_word(words, strndup(text, length));
        text += length;
    }
}

void print_quoted(FILE *stream, const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=/.,:@%";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    for (; *word; word++)
        if (*word == '\'')
            fputs("'\\''", stream);
        else
            fputc(*word, stream);
    fputc('\'', stream);
}

void print_command(FILE *stream, const struct words *words) {
    for (size_t i = 0; i < words->count; i++) {
        fputs(i ? " " : "", stream);
        print_quoted(stream, words->at[i]);
    }
}

bool read_file(const char *path, struct bytes *bytes) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail("%s: %s", path, strerror(errno));
    FILE *copy = open_bytes(bytes);
    char piece[BUFSIZ];
    size_t count, total = 0;
    do {
        count = fread(piece, 1, sizeof piece, file);
        total += fwrite(piece, 1, count, copy);
    } while (count == sizeof piece && total >> 20 < LARGEST_FILE_MIB);
    int error = ferror(file) ? errno : feof(file) ? 0 : EFBIG;
    fclose(file);
    fclose(copy);
    if (error) {
        free(bytes->data);
        *bytes = (struct bytes){};
    }
    return !error || fail("%s: %s", path, strerror(error));
}

void normalise_text(struct bytes *bytes) {
    static const char mark[] = "\xef\xbb\xbf";
    size_t from = strncmp(bytes->data, mark, strlen(mark)) ? 0 : strlen(mark), to = 0;
    for (; from < bytes->size; from++)
        if (bytes->data[from] != '\r' || bytes->data[from + 1] != '\n')
            bytes->data[to++] = bytes->data[from];
    bytes->data[to] = '\0';
    bytes->size = to;
}

char *next_line(char **rest) {
    char *line = strsep(rest, "\r\n");
    if (!line)
        return NULL;
    line += strspn(line, blanks);
    for (size_t length = strlen(line); length > 0 && strchr(blanks, line[length - 1]); length--)
        line[length - 1] = '\0';
    return line;
}
