#include "libc/string/token.h"

char *strtok(char *restrict text, const char *restrict delimiters) {
    static _Thread_local char *rest;
    return next_token(text, delimiters, &rest);
}
