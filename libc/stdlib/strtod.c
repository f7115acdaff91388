#include "libc/format/source.h"
#include <stdlib.h>

static uint64_t parse(const char *text, char **end, bool is_double) {
    struct source source = string_source(text);
    uint64_t bits = __lanec_scan_float(&source, is_double);
    if (end)
        *end = (char *)text + source.accepted;
    return bits;
}

float strtof(const char *restrict text, char **restrict end) {
    return __builtin_bit_cast(float, (uint32_t)parse(text, end, false));
}

double strtod(const char *restrict text, char **restrict end) {
    return __builtin_bit_cast(double, parse(text, end, true));
}

long double strtold(const char *restrict text, char **restrict end) {
    return strtod(text, end);
}

double atof(const char *text) {
    return strtod(text, NULL);
}
