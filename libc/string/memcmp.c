#include "libc/string/compare.h"
#include <string.h>

DEFINE_COMPARE(.is_bounded = true)

int memcmp(const void *left, const void *right, size_t size) {
    return compare(left, right, size);
}
