#include "libc/string/token.h"

char *strsep(char **restrict rest, const char *restrict delimiters) {
    char *field = *rest;
    if (field)
        *rest = cut_at_delimiter(field, delimiters);
    return field;
}
