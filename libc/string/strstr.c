#include "libc/string/search.h"
#include <string.h>

char *strstr(const char *text, const char *needle) {
    return search(text, SIZE_MAX, needle, strlen(needle), SEARCH_STRING);
}
