#include "libc/string/messages.h"
#include "libc/format/digits.h"
#include <string.h>

const char *__lanec_listed_message(const char *list, size_t list_size, int number) {
    const char *end = list + list_size;
    for (; number > 0 && list != end; list++)
        number -= *list == '\0';
    return number == 0 && list != end && *list ? list : NULL;
}

char *__lanec_numbered_message(char buffer[NUMBERED_MESSAGE_SIZE], const char *prefix, int number) {
    char *first = buffer + NUMBERED_MESSAGE_SIZE;
    *--first = '\0';
    first = decimal_digits(first, magnitude_of(number));
    if (number < 0)
        *--first = '-';
    for (size_t i = strlen(prefix); i-- > 0;)
        *--first = prefix[i];
    return first;
}
