// FNV-1a, for names that processes work out alike without asking one another.
#ifndef LOADER_HASH_H
#define LOADER_HASH_H

#include <stdint.h>
#include <string.h>

#define EMPTY_HASH 0xcbf29ce484222325u

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

// `text` may be NULL.
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

#endif
