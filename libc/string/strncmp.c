#include "libc/string/compare.h"
#include <string.h>

DEFINE_COMPARE(.is_text = true, .is_bounded = true)

int strncmp(const char *left, const char *right, size_t limit) {
    return compare(left, right, limit);
}
