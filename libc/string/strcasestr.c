#include "libc/string/search.h"
#include <string.h>

char *strcasestr(const char *text, const char *needle) {
    return search_by_hash(text, SIZE_MAX, needle, strlen(needle), SEARCH_STRING_ANY_CASE);
}
