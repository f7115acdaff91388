// Seeded strings made of given pieces.
#ifndef TEST_LIBC_HOST_RANDOM_TEXT_H
#define TEST_LIBC_HOST_RANDOM_TEXT_H

#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 512 };

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ONE_OF(...) (((const char *[]){__VA_ARGS__})[below(COUNT(((const char *[]){__VA_ARGS__})))])
#define SOME_OF(text, most, ...)                                                                   \
    for (size_t left_ = (*(text) = '\0', below((most) + 1)); left_--;)                             \
    add(text, ONE_OF(__VA_ARGS__))

static inline size_t below(size_t limit) {
    return (size_t)lrand48() % limit;
}

static inline void add(char text[TEXT_SIZE], const char *piece) {
    strncat(text, piece, TEXT_SIZE - 1 - strlen(text));
}

#endif
