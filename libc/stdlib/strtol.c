// long, long long and intmax_t all have 64 bits.
#include "libc/format/scan_integer.h"
#include <inttypes.h>
#include <stdlib.h>

__attribute__((noinline, flatten)) static uint64_t parse(const char *text, char **end, int base,
                                                         unsigned syntax) {
    struct source source = string_source(text);
    uint64_t bits = scan_integer(&source, (unsigned)base, syntax | IN_STRING);
    if (end)
        *end = (char *)text + source.accepted;
    return bits;
}

long strtol(const char *restrict text, char **restrict end, int base) {
    return (long)parse(text, end, base, SIGNED_INTEGER);
}

long long strtoll(const char *restrict text, char **restrict end, int base) {
    return strtol(text, end, base);
}

intmax_t strtoimax(const char *restrict text, char **restrict end, int base) {
    return strtol(text, end, base);
}

unsigned long strtoul(const char *restrict text, char **restrict end, int base) {
    return parse(text, end, base, 0);
}

unsigned long long strtoull(const char *restrict text, char **restrict end, int base) {
    return strtoul(text, end, base);
}

uintmax_t strtoumax(const char *restrict text, char **restrict end, int base) {
    return strtoul(text, end, base);
}

int atoi(const char *text) {
    return (int)strtol(text, NULL, 10);
}

long atol(const char *text) {
    return strtol(text, NULL, 10);
}

long long atoll(const char *text) {
    return strtol(text, NULL, 10);
}
