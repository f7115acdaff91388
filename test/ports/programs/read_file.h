#ifndef TEST_PORTS_PROGRAMS_READ_FILE_H
#define TEST_PORTS_PROGRAMS_READ_FILE_H

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// The whole file, followed by a null byte.
static inline void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    assert(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    char *bytes = calloc(*size + 1, 1);
    assert(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

#endif
