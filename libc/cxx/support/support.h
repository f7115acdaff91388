// What C++'s streams and conversions need of libc's insides. Unlike libc++.a, this is part of libc.
#ifndef LIBC_CXX_SUPPORT_SUPPORT_H
#define LIBC_CXX_SUPPORT_SUPPORT_H

#include "libc/internal/link_step/parts.h"
#include <stdio.h>

// marks.c. None is ever called. Each is NULL unless the program can reach what it names: a stream
// buffer beside the standard streams', a locale beside the classic one, and ios::exceptions(mask).
OPTIONAL void __lanec_makes_buffers(void);
OPTIONAL void __lanec_makes_locales(void);
OPTIONAL void __lanec_asks_for_failures(void);

// thread_format.c. A place is a stream's number, from 1, times FORMAT_PARTS, plus one of these.
enum { FORMAT_WIDTH, FORMAT_FLAGS, FORMAT_PRECISION, FORMAT_FILL, FORMAT_PARTS };
enum { COUT = 1, CERR, CLOG, WCOUT, WCERR, WCLOG };

// global_locale.c. A locale begins with its number of owners, and the classic one may be NULL.
// Returns the global locale, with one more owner.
long *__lanec_share_global_locale(void);
// The owners change places too.
long *__lanec_swap_global_locale(long *locale);

// redirections.c
OPTIONAL void __lanec_forget_buffer(const void *buffer);
// libc++.a defines this one, for a std::streambuf.
void __lanec_flush_buffer(void *buffer);

// stdio_calls.c
// One insertion: the text, with `padding` fill characters after its first `split`.
struct stream_field {
    const char *text;
    size_t size, split, padding;
    char fill;
};

// These are one call on the stream, as that of printf is, and return whether all was written.
bool __lanec_put_field(FILE *stream, const struct stream_field *field);
// For a number that is too long to have at hand. Of the text only a sign is read, and
// snprintf(format, precision, magnitude) gives the rest.
bool __lanec_put_long_number(FILE *stream, const struct stream_field *field, const char *format,
                             int precision, double magnitude);
// As fflush, but it does not wait for output that is already on its way to the host.
bool __lanec_flush_unless_ring(FILE *stream);
// As getc, but it leaves the byte.
int __lanec_peek_byte(FILE *stream);

// float_text.c. The bits are std::chars_format's.
enum notation { SHORTER = 0, SCIENTIFIC = 1, FIXED = 2, GENERAL = 3, HEXADECIMAL = 4 };

// These return the text's size, which may be more than the room, and add no terminator.
size_t __lanec_spell_shortest(char *text, size_t room, double value, bool is_double,
                              enum notation notation);
size_t __lanec_spell_rounded(char *text, size_t room, double value, int precision,
                             enum notation notation);

struct parsed_float {
    uint64_t bits;
    size_t size; // 0 if the text begins with no number
    bool is_out_of_range;
};

struct parsed_float __lanec_parse_float(const char *text, size_t size, bool is_double,
                                        enum notation notation);

#endif
