// Between a mapping and its file.
#include "libc/mapping/mapping.h"
#include "libc/posix/file_calls.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_PIECE = 1 << 20 };

static struct file_arguments place_of(const struct mapping *mapping, int descriptor, size_t start) {
    return (struct file_arguments){descriptor, FILE_AT_OFFSET, mapping->offset + (int64_t)start};
}

int64_t __lanec_load_mapping(struct mapping *mapping, int descriptor, size_t start, size_t end) {
    int64_t count =
        __lanec_read(place_of(mapping, descriptor, start), mapping->bytes + start, end - start);
    if (count < 0)
        return count;
    memset(mapping->bytes + start + count, 0, end - start - (size_t)count);
    if (mapping->clean)
        memcpy(mapping->clean + start, mapping->bytes + start, end - start);
    return 0;
}

static bool is_dirty(const struct mapping *mapping, size_t page) {
    return memcmp(mapping->bytes + page, mapping->clean + page, PAGE_BYTES) != 0;
}

// Only the bytes that the program changed replace the file's, which others may have written since.
// What lies past the file's end is dropped. Other threads may go on storing, so each byte of the
// mapping is read once.
static int64_t write_piece(struct mapping *mapping, size_t start, size_t size) {
    unsigned char *merged = malloc(2 * size), *clean = mapping->clean + start;
    if (!merged)
        return -ENOMEM;
    unsigned char *bytes = memcpy(merged + size, mapping->bytes + start, size);
    struct file_arguments place = place_of(mapping, mapping->descriptor, start);
    int64_t count = __lanec_read(place, merged, size);
    int error = count < 0 ? (int)-count : 0;
    if (count > 0) {
        bool is_untouched = memcmp(merged, clean, (size_t)count) == 0;
        for (int64_t i = 0; i < count && !is_untouched; i++)
            merged[i] = bytes[i] != clean[i] ? bytes[i] : merged[i];
        __lanec_write(place, is_untouched ? bytes : merged, (size_t)count, &error);
    }
    if (!error)
        memcpy(clean, bytes, size);
    free(merged);
    return -error;
}

int64_t __lanec_write_back(struct mapping *mapping, size_t start, size_t end) {
    int64_t result = 0;
    while (mapping->clean && start < end && result == 0) {
        size_t size = 0;
        while (start + size < end && size < LARGEST_PIECE && is_dirty(mapping, start + size))
            size += PAGE_BYTES;
        result = size ? write_piece(mapping, start, size) : 0;
        start += size ? size : PAGE_BYTES;
    }
    return result;
}
