// Checks of pointers.
#include "libc/sanitizer/report.h"

struct access {
    struct place place;
    const struct type *type;
    uint8_t log2_alignment;
};

struct argument {
    struct place place, attribute;
    uint32_t number;
};

HANDLER(type_mismatch_v1, (struct access * check, uintptr_t address), (check, address)) {
    uintptr_t alignment = (uintptr_t)1 << check->log2_alignment;
    if (!address)
        REPORT(&check->place, "null pointer used as @", {check->type, 0});
    else if (address % alignment)
        REPORT(&check->place, "misaligned address & used as @, which needs a multiple of $",
               {0, address}, {check->type, 0}, {0, alignment});
    else
        REPORT(&check->place, "the object at & is too small for @", {0, address}, {check->type, 0});
}

HANDLER(alignment_assumption,
        (struct place * place, uintptr_t address, uintptr_t alignment, uintptr_t offset),
        (place, address, alignment, offset)) {
    REPORT(place, "address & was assumed to be a multiple of $", {0, address - offset},
           {0, alignment});
}

HANDLER(pointer_overflow, (struct place * place, uintptr_t base, uintptr_t result),
        (place, base, result)) {
    if (base)
        REPORT(place, "pointer arithmetic on & overflowed to &", {0, base}, {0, result});
    else
        REPORT(place, "offset $ added to a null pointer", {0, result});
}

HANDLER(nonnull_arg, (struct argument * check), (check)) {
    REPORT(&check->place, "null pointer passed as argument $, which must not be null",
           {0, check->number});
}

HANDLER(nullability_arg, (struct argument * check), (check)) {
    nonnull_arg(is_fatal, check);
}

HANDLER(nonnull_return_v1, (struct place * attribute, struct place *place), (attribute, place)) {
    REPORT(place ? place : attribute,
           "null pointer returned from a function that must not return one");
}

HANDLER(nullability_return_v1, (struct place * attribute, struct place *place),
        (attribute, place)) {
    nonnull_return_v1(is_fatal, attribute, place);
}

// clang gives this check no place.
static void local_out_of_bounds(bool is_fatal) {
    static struct place unknown;
    REPORT(&unknown, "access out of bounds");
}

void __ubsan_handle_local_out_of_bounds(void) {
    local_out_of_bounds(false);
}

void __ubsan_handle_local_out_of_bounds_abort(void) {
    local_out_of_bounds(true);
}
