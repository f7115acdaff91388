#include "libc/string/length.h"
#include <string.h>

size_t strnlen(const char *text, size_t limit) {
    return length_up_to(text, limit);
}
