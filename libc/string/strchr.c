#include "libc/string/words.h"
#include <string.h>

char *strchr(const char *text, int wanted) {
    char *stop = find_or_end(text, wanted);
    return *stop == (char)wanted ? stop : NULL;
}
