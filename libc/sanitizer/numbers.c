// Checks of arithmetic and of conversions.
#include "libc/sanitizer/report.h"

struct one_type {
    struct place place;
    const struct type *type;
};

struct two_types {
    struct place place;
    const struct type *first, *second;
};

#define OVERFLOW_HANDLER(name, sign)                                                               \
    HANDLER(name, (struct one_type * check, uintptr_t left, uintptr_t right),                      \
            (check, left, right)) {                                                                \
        static const char text[] = "unsigned integer overflow: $ " sign " $ does not fit in @";    \
        REPORT(&check->place, is_signed(check->type) ? text + 2 : text, {check->type, left},       \
               {check->type, right}, {check->type, 0});                                            \
    }

OVERFLOW_HANDLER(add_overflow, "+")
OVERFLOW_HANDLER(sub_overflow, "-")
OVERFLOW_HANDLER(mul_overflow, "*")

HANDLER(negate_overflow, (struct one_type * check, uintptr_t value), (check, value)) {
    REPORT(&check->place, "the negation of $ does not fit in @", {check->type, value},
           {check->type, 0});
}

HANDLER(divrem_overflow, (struct one_type * check, uintptr_t left, uintptr_t right),
        (check, left, right)) {
    if (__lanec_is_negative((struct operand){check->type, right}))
        REPORT(&check->place, "signed integer overflow: $ / -1 does not fit in @",
               {check->type, left}, {check->type, 0});
    else
        REPORT(&check->place, "division by zero");
}

HANDLER(shift_out_of_bounds, (struct two_types * check, uintptr_t value, uintptr_t count),
        (check, value, count)) {
    REPORT(&check->place, "shift of $ by $ places is out of range for @", {check->first, value},
           {check->second, count}, {check->first, 0});
}

HANDLER(float_cast_overflow, (struct two_types * check, uintptr_t value), (check, value)) {
    REPORT(&check->place, "$ does not fit in @", {check->first, value}, {check->second, 0});
}

HANDLER(implicit_conversion, (struct two_types * check, uintptr_t from, uintptr_t to),
        (check, from, to)) {
    REPORT(&check->place, "implicit conversion from @ to @ changed $ to $", {check->first, 0},
           {check->second, 0}, {check->first, from}, {check->second, to});
}

HANDLER(load_invalid_value, (struct one_type * check, uintptr_t value), (check, value)) {
    REPORT(&check->place, "load of $, which is no value of @", {0, value}, {check->type, 0});
}

HANDLER(vla_bound_not_positive, (struct one_type * check, uintptr_t length), (check, length)) {
    REPORT(&check->place, "variable-length array of length $", {check->type, length});
}

HANDLER(out_of_bounds, (struct two_types * check, uintptr_t index), (check, index)) {
    REPORT(&check->place, "index $ is out of bounds for @", {check->second, index},
           {check->first, 0});
}
