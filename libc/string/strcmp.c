#include "libc/string/compare.h"
#include <string.h>

DEFINE_COMPARE(.is_text = true)

int strcmp(const char *left, const char *right) {
    return compare(left, right, SIZE_MAX);
}
