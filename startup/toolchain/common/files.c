#include "startup/toolchain/common/base.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RESPONSE_FILE_DEPTH_LIMIT = 64, READ_CHUNK_SIZE = 1 << 16 };

char *folder_above_executable(unsigned levels) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path)
        fatal("cannot read /proc/self/exe: %s", strerror(errno));
    for (char *slash; levels > 0 && (slash = strrchr(path, '/')); levels--)
        *slash = '\0';
    return path;
}

struct strings find_on_path(const char *name) {
    struct strings found = {0};
    const char *path = getenv("PATH");
    char *folders = formatted("%s", path ? path : "/usr/bin:/bin");
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        char *candidate = formatted("%s/%s", *folder ? folder : ".", name);
        if (access(candidate, X_OK) == 0)
            add_string(&found, candidate);
    }
    return found;
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    char *bytes = NULL;
    *size = 0;
    for (size_t chunks = 0; *size == chunks * READ_CHUNK_SIZE; chunks++) {
        bytes = grow(bytes, chunks, READ_CHUNK_SIZE);
        *size += fread(bytes + *size, 1, READ_CHUNK_SIZE, file);
    }
    bytes[*size] = '\0';
    int error = ferror(file) ? errno : 0;
    fclose(file);
    errno = error;
    return error ? NULL : bytes;
}

// Removes the quotes and backslashes of the next word in place. NULL at the end of the text.
static const char *next_word(char **cursor) {
    char *in = *cursor + strspn(*cursor, " \t\r\n\f\v");
    if (!*in)
        return NULL;
    char *word = in, *out = in;
    for (char quote = 0; *in && (quote || !isspace((unsigned char)*in)); in++) {
        if (*in == '\\' && in[1])
            *out++ = *++in;
        else if (*in == quote)
            quote = 0;
        else if (!quote && (*in == '"' || *in == '\''))
            quote = *in;
        else
            *out++ = *in;
    }
    *cursor = *in ? in + 1 : in;
    *out = '\0';
    return word;
}

static void add_expanded(struct strings *words, const char *word, unsigned depth) {
    size_t size;
    char *text = word[0] == '@' ? read_file(word + 1, &size) : NULL;
    if (!text) {
        add_string(words, word);
        return;
    }
    if (depth == RESPONSE_FILE_DEPTH_LIMIT)
        fatal("%s: response files nest more than %d deep", word + 1, RESPONSE_FILE_DEPTH_LIMIT);
    if (after_prefix(text, "\xef\xbb\xbf"))
        text += 3;
    while ((word = next_word(&text)))
        add_expanded(words, word, depth + 1);
}

struct strings expand_response_files(int argc, char **argv) {
    struct strings words = {0};
    for (int i = 1; i < argc; i++)
        add_expanded(&words, argv[i], 0);
    return words;
}
