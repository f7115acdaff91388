#include "libc/string/token.h"

char *strtok_r(char *restrict text, const char *restrict delimiters, char **restrict rest) {
    return next_token(text, delimiters, rest);
}
