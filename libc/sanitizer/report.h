// What clang's checks for undefined behaviour pass to their handlers, and how a report is made.
#ifndef LIBC_SANITIZER_REPORT_H
#define LIBC_SANITIZER_REPORT_H

#include <stdbool.h>
#include <stdint.h>

struct place {
    const char *file;
    uint32_t line, column;
};

enum { INTEGER_TYPE, FLOAT_TYPE, BIT_PRECISE_TYPE };

struct type {
    uint16_t kind;
    uint16_t detail; // a float's bits; an integer's log2 of bits, and below that its sign
    char name[];     // in quotes
};

// A value of up to 64 bits, or the address of a larger one.
struct operand {
    const struct type *type;
    uintptr_t value;
};

static inline bool is_signed(const struct type *type) {
    return type->kind != FLOAT_TYPE && type->detail & 1;
}

bool __lanec_is_negative(struct operand operand);

// In the text, $ stands for the next operand's value, @ for its type, and & for it as an address.
void __lanec_report(bool is_fatal, struct place *place, const char *text,
                    const struct operand *operands);
#define REPORT(place, text, ...)                                                                   \
    __lanec_report(is_fatal, place, text, (struct operand[]){__VA_ARGS__ __VA_OPT__(, ){0}})

#define SPREAD(...) __VA_ARGS__
// Defines the handler that returns, the one that ends the run, and the head of their common body.
#define HANDLER(name, parameters, arguments)                                                       \
    static void name(bool is_fatal, SPREAD parameters);                                            \
    void __ubsan_handle_##name parameters {                                                        \
        name(false, SPREAD arguments);                                                             \
    }                                                                                              \
    void __ubsan_handle_##name##_abort parameters {                                                \
        name(true, SPREAD arguments);                                                              \
        __builtin_unreachable();                                                                   \
    }                                                                                              \
    static void name(bool is_fatal, SPREAD parameters)

#endif
