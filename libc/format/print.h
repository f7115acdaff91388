// The inside of the printf engine.
#ifndef LIBC_FORMAT_PRINT_H
#define LIBC_FORMAT_PRINT_H

#include "libc/format/arguments.h"
#include "libc/format/sink.h"
#include <stdint.h>

// Each flag is the bit numbered by its distance from the space character.
enum print_flag {
    SPACE_FOR_PLUS = 1,
    ALTERNATE_FORM = 1 << ('#' - ' '),
    GROUP_THOUSANDS = 1 << ('\'' - ' '), // the C locale has no separator
    SHOW_PLUS = 1 << ('+' - ' '),
    ALIGN_LEFT = 1 << ('-' - ' '),
    PAD_WITH_ZEROS = 1 << ('0' - ' '),
};

enum argument_type { NO_ARGUMENT, INT_ARGUMENT, LONG_ARGUMENT, DOUBLE_ARGUMENT };

// Where an argument comes from: its number from 1, or one of these.
enum { NEXT_ARGUMENT = 0, IN_FORMAT = -1 };

struct print_spec {
    unsigned flags;
    int width;
    int precision; // negative if there is none
    unsigned size; // from parse_length
    int conversion;
    enum argument_type type;
    int width_from, precision_from, value_from;
};

// `format` is just past the %. Returns the text after the specification, or NULL with errno set.
const char *__lanec_parse_print_spec(const char *format, struct print_spec *spec);

// Moves `arguments` from the first to number `position`. False, with errno set, if the format does
// not give the type of each one before it.
bool __lanec_skip_arguments(va_list *arguments, const char *format, int position);

// The argument's bits. Pointers travel as longs.
static inline uint64_t next_argument(va_list *arguments, enum argument_type type) {
    if (type == DOUBLE_ARGUMENT)
        return __builtin_bit_cast(uint64_t, va_arg(*arguments, double));
    return type == INT_ARGUMENT ? next_unsigned(arguments) : va_arg(*arguments, uint64_t);
}

// A prefix is what stands before a number's zeros and digits: a sign, "0x", both or nothing. Its
// bytes are packed as in a sink's word.
static inline uint32_t sign_prefix(bool negative, unsigned flags) {
    return negative ? '-' : flags & SHOW_PLUS ? '+' : flags & SPACE_FOR_PLUS ? ' ' : 0;
}

static inline uint32_t with_base_prefix(uint32_t sign, int letter) {
    uint32_t base = '0' | (uint32_t)letter << 8;
    return sign ? sign | base << 8 : base;
}

// Writes all that precedes a body of `size` bytes. Returns how many spaces must follow it.
size_t __lanec_begin_field(struct sink *sink, const struct print_spec *spec, uint32_t prefix,
                           size_t size);

// A field of text that fits a word.
void __lanec_print_word(struct sink *sink, struct print_spec *spec, uint64_t chars, uint32_t size);
void __lanec_print_integer(struct sink *sink, struct print_spec *spec, uint64_t bits);
void __lanec_format_float(struct sink *sink, struct print_spec *spec, uint64_t bits);

#define NULL_STRING "(null)"

// These return false, with errno set, for a wide character that has no encoding.
bool __lanec_print_character(struct sink *sink, struct print_spec *spec, uint32_t character);
bool __lanec_print_string(struct sink *sink, struct print_spec *spec, const void *string);

#endif
