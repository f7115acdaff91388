// Under C23 the headers name these, which also read "0b".
#include "libc/format/scan_integer.h"

__attribute__((noinline, flatten)) static uint64_t parse(const char *text, char **end, int base,
                                                         unsigned syntax) {
    struct source source = string_source(text);
    uint64_t bits = scan_integer(&source, (unsigned)base, syntax | BINARY_PREFIX | IN_STRING);
    if (end)
        *end = (char *)text + source.accepted;
    return bits;
}

long __lanec_c23_strtol(const char *text, char **end, int base) {
    return (long)parse(text, end, base, SIGNED_INTEGER);
}

unsigned long __lanec_c23_strtoul(const char *text, char **end, int base) {
    return parse(text, end, base, 0);
}
