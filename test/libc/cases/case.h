// Seeded calls that any C library must answer alike. Nothing here calls a libc but through `libc`.
#ifndef TEST_LIBC_CASES_CASE_H
#define TEST_LIBC_CASES_CASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

struct libc {
    int (*snprintf)(char *, size_t, const char *, ...);
    int (*sscanf)(const char *, const char *, ...);
    double (*strtod)(const char *, char **);
    float (*strtof)(const char *, char **);
    long (*strtol)(const char *, char **, int);
    unsigned long (*strtoul)(const char *, char **, int);
    struct tm *(*gmtime_r)(const time_t *, struct tm *);
    size_t (*strftime)(char *, size_t, const char *, const struct tm *);
    int *(*errno_location)(void);
};

#define LIBC_WITH_PREFIX(prefix)                                                                   \
    {                                                                                              \
        prefix##snprintf, prefix##sscanf,   prefix##strtod,                                        \
        prefix##strtof,   prefix##strtol,   prefix##strtoul,                                       \
        prefix##gmtime_r, prefix##strftime, prefix##__errno_location}

// A GPU thread has a small stack, so the sample that runs there leaves out the longest numbers.
#ifndef TEXT_CAPACITY
#define TEXT_CAPACITY 1200
#endif

struct text {
    size_t size;
    char bytes[TEXT_CAPACITY];
};

struct test_case {
    const struct libc *libc;
    uint64_t random;
    struct text format, input, output; // the first two only explain a failure
    uint64_t checksum;                 // of all that the calls returned and stored
};

__attribute__((noinline)) static uint64_t random_bits(struct test_case *test) {
    uint64_t bits = test->random += 0x9e3779b97f4a7c15;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 29) * 0xd6e8feb86659fd93;
    return bits ^ bits >> 32;
}

static unsigned below(struct test_case *test, size_t limit) {
    return (unsigned)((random_bits(test) >> 32) * limit >> 32);
}

static bool one_in(struct test_case *test, unsigned odds) {
    return below(test, odds) == 0;
}

#define ANY_OF(test, array) ((array)[below(test, sizeof(array) / sizeof *(array))])
#define ANY_CHAR(test, literal) ((literal)[below(test, sizeof(literal) - 1)])

// Every length is as likely as any other, and values next to a power of two are common.
static uint64_t any_integer(struct test_case *test) {
    uint64_t bits = one_in(test, 4) ? UINT64_MAX : random_bits(test);
    bits >>= below(test, 64);
    bits += below(test, 3);
    return one_in(test, 3) ? -bits : bits - 1;
}

__attribute__((noinline)) static void add_char(struct text *text, int c) {
    if (text->size + 1 < sizeof text->bytes)
        text->bytes[text->size++] = (char)c;
    text->bytes[text->size] = '\0';
}

__attribute__((noinline)) static void add_text(struct text *text, const char *more) {
    while (*more)
        add_char(text, *more++);
}

__attribute__((noinline)) static void add_number(struct text *text, uint64_t value, unsigned base) {
    char digits[64];
    int count = 0;
    do
        digits[count++] = "0123456789abcdefghijklmnopqrstuvwxyz"[value % base];
    while (value /= base);
    while (count > 0)
        add_char(text, digits[--count]);
}

__attribute__((noinline)) static void add_digits(struct test_case *test, unsigned count,
                                                 unsigned base) {
    while (count-- > 0)
        add_number(&test->input, below(test, base), base);
}

static void record(struct test_case *test, int64_t value) {
    test->checksum = (test->checksum ^ test->checksum >> 31 ^ (uint64_t)value) * 0x100000001b3 + 1;
}

__attribute__((noinline)) static void record_output(struct test_case *test) {
    for (const char *next = test->output.bytes; *next; next++)
        record(test, (unsigned char)*next);
}

static void record_errno(struct test_case *test) {
    record(test, *test->libc->errno_location());
    *test->libc->errno_location() = 0;
}

static void begin_case(struct test_case *test, const struct libc *libc, uint64_t seed) {
    test->libc = libc;
    test->random = seed << 20;
    test->checksum = 0;
    test->format.size = test->input.size = 0;
    test->format.bytes[0] = test->input.bytes[0] = test->output.bytes[0] = '\0';
    *libc->errno_location() = 0;
}

#endif
