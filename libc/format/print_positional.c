// Numbered arguments (%2$d). A va_list can only be walked in order and by type, so the format is
// read again for the types: a window of them at a time, which keeps the stack small.
#include "libc/format/print.h"
#include <errno.h>
#include <string.h>

enum { WINDOW = 32, TYPE_BITS = 2, TYPE_MASK = (1 << TYPE_BITS) - 1 };

static uint64_t noted(uint64_t types, int index, enum argument_type type) {
    if (index < 0 || index >= WINDOW || (types >> TYPE_BITS * index & TYPE_MASK) != NO_ARGUMENT)
        return types;
    return types | (uint64_t)type << TYPE_BITS * index;
}

// The types of arguments `first` and up, packed from the low bits.
static uint64_t types_from(const char *format, int first) {
    uint64_t types = 0;
    struct print_spec spec;
    while ((format = strchr(format, '%')) &&
           (format = __lanec_parse_print_spec(format + 1, &spec))) {
        types = noted(types, spec.width_from - first, INT_ARGUMENT);
        types = noted(types, spec.precision_from - first, INT_ARGUMENT);
        types = noted(types, spec.value_from - first, spec.type);
    }
    return types;
}

__attribute__((noinline)) bool __lanec_skip_arguments(va_list *arguments, const char *format,
                                                      int position) {
    uint64_t types = 0;
    for (int skipped = 0; skipped + 1 < position; skipped++, types >>= TYPE_BITS) {
        if (skipped % WINDOW == 0)
            types = types_from(format, skipped + 1);
        if ((types & TYPE_MASK) == NO_ARGUMENT) {
            errno = EINVAL;
            return false;
        }
        next_argument(arguments, types & TYPE_MASK);
    }
    return true;
}
