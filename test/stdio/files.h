// Whole files, for setting a test up and for seeing what it did.
#ifndef TEST_STDIO_FILES_H
#define TEST_STDIO_FILES_H

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#define FAILS(call, result, error) (errno = 0, (call) == (result) && errno == (error))

__attribute__((noinline, unused)) static void make_file(const char *path, const char *text) {
    int descriptor = creat(path, 0600);
    assert(write(descriptor, text, strlen(text)) == (ssize_t)strlen(text));
    assert(close(descriptor) == 0);
}

__attribute__((noinline, unused)) static bool file_holds(const char *path, const char *text) {
    char found[128];
    int descriptor = open(path, O_RDONLY);
    ssize_t size = read(descriptor, found, sizeof found);
    close(descriptor);
    return size == (ssize_t)strlen(text) && memcmp(found, text, (size_t)size) == 0;
}

#endif
