// Texts of error and signal numbers. Each list is one string, so that it needs no table of
// pointers.
#ifndef LIBC_STRING_MESSAGES_H
#define LIBC_STRING_MESSAGES_H

#include <stddef.h>

enum { NUMBERED_MESSAGE_SIZE = sizeof "Unknown signal -2147483648" };

// Entry `number` of a list of terminated strings; NULL if it is empty or there is none.
const char *__lanec_listed_message(const char *list, size_t list_size, int number);

// Returns `prefix` followed by `number`, built somewhere in `buffer`.
char *__lanec_numbered_message(char buffer[NUMBERED_MESSAGE_SIZE], const char *prefix, int number);

// NULL for a number that is not an error's.
const char *__lanec_known_error(int number);

// What strerror gives, using `buffer` for an unknown number.
static inline const char *error_message(char buffer[NUMBERED_MESSAGE_SIZE], int number) {
    const char *message = __lanec_known_error(number);
    return message ? message : __lanec_numbered_message(buffer, "Unknown error ", number);
}

#endif
