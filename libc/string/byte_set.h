#ifndef LIBC_STRING_BYTE_SET_H
#define LIBC_STRING_BYTE_SET_H

#include <stdbool.h>
#include <stdint.h>

struct byte_set {
    uint32_t bits[256 / 32];
};

static inline void byte_set_add(struct byte_set *set, unsigned char byte) {
    set->bits[byte / 32] |= 1U << byte % 32;
}

static inline bool byte_set_has(const struct byte_set *set, unsigned char byte) {
    return set->bits[byte / 32] >> byte % 32 & 1;
}

#endif
