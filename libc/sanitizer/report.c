#include "libc/sanitizer/report.h"

#include "libc/internal/exit.h"
#include <errno.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <string.h>

enum { REPORTED = UINT32_MAX };

static unsigned bits_of(const struct type *type) {
    uint32_t bits = 1u << (type->detail >> 1);
    if (type->kind == BIT_PRECISE_TYPE)
        memcpy(&bits, type->name + strlen(type->name) + 1, sizeof bits);
    return bits;
}

// Of a type that is wider than this, the low bits.
static __int128 integer_of(struct operand operand) {
    unsigned bits = bits_of(operand.type), unused = bits < 128 ? 128 - bits : 0;
    unsigned __int128 value = operand.value;
    if (bits > 64)
        memcpy(&value, (const void *)operand.value, sizeof value);
    value <<= unused;
    return is_signed(operand.type) ? (__int128)value >> unused : (__int128)(value >> unused);
}

bool __lanec_is_negative(struct operand operand) {
    return is_signed(operand.type) && integer_of(operand) < 0;
}

static int print_value(char *to, size_t room, struct operand operand) {
    if (!operand.type)
        return snprintf(to, room, "%lu", operand.value);
    if (operand.type->kind == FLOAT_TYPE) {
        union {
            uintptr_t bits;
            double wide;
            float single;
            _Float16 half;
        } number = {operand.value};
        unsigned bits = operand.type->detail;
        return snprintf(to, room, "%g",
                        bits == 16   ? (double)number.half
                        : bits == 32 ? number.single
                                     : number.wide);
    }
    if (operand.type->kind > BIT_PRECISE_TYPE || bits_of(operand.type) > 128)
        return snprintf(to, room, "a value");
    bool is_negative = __lanec_is_negative(operand);
    unsigned __int128 value = (unsigned __int128)integer_of(operand);
    value = is_negative ? -value : value;
    if (value >> 64)
        return snprintf(to, room, "%s0x%llx%016llx", is_negative ? "-" : "",
                        (uint64_t)(value >> 64), (uint64_t)value);
    return snprintf(to, room, "%s%llu", is_negative ? "-" : "", (uint64_t)value);
}

static void describe(char *to, const char *end, const char *text, const struct operand *operands) {
    for (; *text && to < end - 1; text++) {
        size_t room = (size_t)(end - to);
        if (*text == '$')
            to += print_value(to, room, *operands++);
        else if (*text == '@')
            to += snprintf(to, room, "%s", operands++->type->name);
        else if (*text == '&')
            to += snprintf(to, room, "0x%lx", operands++->value);
        else
            *to++ = *text, *to = '\0';
    }
}

// A fatal report goes with the ending, of which the host takes one and names its thread.
__attribute__((noinline)) void __lanec_report(bool is_fatal, struct place *place, const char *text,
                                              const struct operand *operands) {
    uint32_t column = lanec_load32(&place->column, LANEC_DEVICE);
    if (!is_fatal &&
        (column == REPORTED || (column = lanec_exchange32(&place->column, REPORTED)) == REPORTED))
        return;
    int earlier = errno;
    char fault[256], where[32] = "";
    describe(fault, fault + sizeof fault, text, operands);
    const char *file = place->file ? place->file : "<unknown>";
    if (place->file)
        snprintf(where, sizeof where, ":%u:%u", place->line, column);
    if (is_fatal) {
        char message[512];
        size_t spare = sizeof message - sizeof fault - sizeof where - 20, length = strlen(file);
        snprintf(message, sizeof message, "%s%s: runtime error: %s",
                 length > spare ? file + length - spare : file, where, fault);
        __lanec_fatal(message);
    }
    fprintf(stderr, "%s%s: runtime error: %s (block %llu, thread %u)\n", file, where, fault,
            lanec_block_index(), lanec_index_in_block());
    errno = earlier;
}
