#include "libc/ctype/ascii.h"
#include <stdint.h>
#include <strings.h>

static int compare_any_case(const char *left, const char *right, size_t limit) {
    for (size_t i = 0; i < limit; i++) {
        int difference = ascii_lower((unsigned char)left[i]) - ascii_lower((unsigned char)right[i]);
        if (difference || !left[i])
            return difference;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right) {
    return compare_any_case(left, right, SIZE_MAX);
}

int strncasecmp(const char *left, const char *right, size_t limit) {
    return compare_any_case(left, right, limit);
}
