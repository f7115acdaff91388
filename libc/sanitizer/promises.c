// Checks of what a program has promised the compiler.
#include "libc/sanitizer/report.h"

struct builtin {
    struct place place;
    enum : uint8_t { TRAILING_ZEROS, LEADING_ZEROS, ASSUMPTION } kind;
};

HANDLER(invalid_builtin, (struct builtin * check), (check)) {
    REPORT(&check->place, check->kind == ASSUMPTION      ? "an assumption does not hold"
                          : check->kind == LEADING_ZEROS ? "zero passed to __builtin_clz"
                                                         : "zero passed to __builtin_ctz");
}

// No code follows these two.
void __ubsan_handle_builtin_unreachable(struct place *place) {
    __lanec_report(true, place, "a place marked unreachable was reached", 0);
}

void __ubsan_handle_missing_return(struct place *place) {
    __lanec_report(true, place, "the function ended without returning a value", 0);
}
