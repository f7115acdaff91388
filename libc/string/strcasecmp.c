#include "libc/string/compare.h"
#include <strings.h>

DEFINE_COMPARE(.is_text = true, .is_bounded = true, .any_case = true)

int strcasecmp(const char *left, const char *right) {
    return compare(left, right, SIZE_MAX);
}

int strncasecmp(const char *left, const char *right, size_t limit) {
    return compare(left, right, limit);
}
