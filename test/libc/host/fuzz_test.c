// Random format strings and inputs, under ASan and UBSan. Each is printed at two alignments, and
// scanned whole and a byte at a time. The results must agree. Usage: fuzz_test [ROUNDS]
#include "libc/format/array_sink.h"
#include "libc/format/source.h"
#include "test/tap.h"
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

size_t fuzzed_strftime(char *, size_t, const char *, const struct tm *);
char *fuzzed_strptime(const char *, const char *, struct tm *);

// %m hands out memory through arguments whose types the fuzzer does not know.
const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

enum { MOST_PIECES = 12, ROOM = 4096 };

// Every argument points here, so any of them can be a string, a number or a place to store.
static _Alignas(8) char object[ROOM];
#define FOUR_OBJECTS object, object, object, object
#define OBJECTS FOUR_OBJECTS, FOUR_OBJECTS, FOUR_OBJECTS, FOUR_OBJECTS

// On the heap at its exact size, so that reading past the end is caught.
static char *random_text(const char *const *pieces, size_t piece_count) {
    char text[ROOM / 8], *end = text;
    for (int count = rand() % MOST_PIECES; count > 0; count--) {
        char byte[] = {(char)rand(), '\0'};
        end = stpcpy(end, rand() % 8 || *byte == '$' ? pieces[(size_t)rand() % piece_count] : byte);
    }
    return strndup(text, (size_t)(end - text));
}

static char *random_format(void) {
    static const char *const pieces[] = {
        "%", "%",   "%",          "%",           "%", "%", "%1$", "%3$", "%5000$", "%0$",
        "*", "*2$", ".",          "-",           "+", " ", "#",   "0",   "^",      "_",
        "7", "300", "2147483647", "99999999999", "h", "l", "L",   "z",   "w16",    "wf",
        "m", "E",   "d",          "i",           "u", "x", "o",   "b",   "p",      "n",
        "c", "s",   "S",          "f",           "e", "g", "a",   "[",   "]",      "[^a-z]",
        "Y", "G",   "V",          "j",           "T", "Z"};
    return random_text(pieces, sizeof pieces / sizeof *pieces);
}

static char *random_input(void) {
    static const char *const pieces[] = {
        " ",     "-",   "+", "0",     "0x",  "0b",     "1",   "12",       "9999999999999999999999",
        ".",     "e",   "p", "e-320", "inf", "inity",  "nan", "(",        ")",
        "(nil)", "abc", "%", ":",     "Jan", "Monday", "PM",  "\xc3\xa9", "\xf0\x9f",
        "\xff"};
    return random_text(pieces, sizeof pieces / sizeof *pieces);
}

static void reset_object(const char *text) {
    memset(object, 0, sizeof object);
    strcpy(object, text);
}

static char printed[2][ROOM];

static int print(struct sink *sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = __lanec_format(sink, format, arguments);
    va_end(arguments);
    return count;
}

static bool prints_alike(const char *format, const char *input) {
    uint64_t bits = (uint64_t)rand() << 33 ^ (uint64_t)rand() << 2;
    double x = __builtin_bit_cast(double, bits), y = rand() / 1e3;
    // The second text comes after a few bytes, from a format that lies elsewhere in its word.
    size_t lead = 1 + (size_t)rand() % SINK_CAPACITY, rooms[] = {ROOM / 2, ROOM / 2 + lead};
    char *formats[] = {strdup(format), malloc(lead + strlen(format) + 1)};
    stpcpy((char *)memset(formats[1], '_', lead) + lead, format);
    long counts[2], stored[2];
    for (int i = 0; i < 2; i++) {
        struct array_sink array;
        array_sink_begin(&array, printed[i], rooms[i]);
        __lanec_sink_write(&array.sink, formats[i], i ? lead : 0);
        array.sink.passed -= i ? lead : 0; // %n must not tell them apart
        reset_object(input);
        errno = (int)strlen(input); // for %m
        counts[i] =
            print(&array.sink, formats[i] + (i ? lead : 0), OBJECTS, x, y, x, y, x, y, x, y);
        stored[i] = array_sink_finish(&array) - printed[i];
        free(formats[i]);
    }
    return counts[0] == counts[1] && stored[1] == stored[0] + (long)lead &&
           memcmp(printed[0], printed[1] + lead, (size_t)stored[0]) == 0 &&
           (counts[0] < 0 || stored[0] == (counts[0] < ROOM / 2 ? counts[0] : ROOM / 2));
}

static bool offer_one(struct source *source) {
    source->end += *source->end != 0;
    return source->next != source->end;
}

static int scan(struct source *source, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int assigned = __lanec_scan(source, format, arguments);
    va_end(arguments);
    return assigned;
}

static bool scans_alike(const char *format, const char *input) {
    const unsigned char *bytes = (const unsigned char *)input;
    struct source sources[] = {string_source(input), source_of(bytes, bytes + strlen(input), NULL),
                               source_of(bytes, bytes, offer_one)};
    int assigned[3];
    for (int i = 0; i < 3; i++) {
        assigned[i] = scan(&sources[i], format, OBJECTS);
        if (assigned[i] != assigned[0] || sources[i].next != sources[0].next ||
            sources[i].next != bytes + source_count(&sources[i]))
            return false;
    }
    return true;
}

static int wild_field(void) {
    static const int extremes[] = {INT_MIN, INT_MAX, -1};
    return rand() % 4 ? rand() % 70 : extremes[rand() % 3];
}

static bool dates_stay_in_bounds(const char *format, const char *input) {
    struct tm date = {wild_field(), wild_field(), wild_field(), wild_field(),
                      wild_field(), wild_field(), wild_field(), wild_field(),
                      wild_field(), wild_field(), input};
    size_t size = 1 + (size_t)rand() % 80;
    char *buffer = malloc(size);
    size_t length = fuzzed_strftime(buffer, size, format, &date);
    bool is_whole = length == 0 || length == strlen(buffer);
    free(buffer);
    const char *end = fuzzed_strptime(input, format, &date);
    return is_whole && (!end || (end >= input && end <= input + strlen(input)));
}

static bool fuzz(bool (*holds)(const char *, const char *), long rounds) {
    bool held = true;
    while (held && rounds-- > 0) {
        char *format = random_format(), *input = random_input();
        if (!(held = holds(format, input)))
            printf("# format '%s', input '%s'\n", format, input);
        free(format);
        free(input);
    }
    return held;
}

int main(int argc, char **argv) {
    long rounds = argc > 1 ? atol(argv[1]) : 100000;
    tap_check(fuzz(prints_alike, rounds), "printf formats");
    tap_check(fuzz(scans_alike, rounds), "scanf formats and inputs");
    tap_check(fuzz(dates_stay_in_bounds, rounds),
              "strftime and strptime formats, dates and inputs");
    return tap_finish();
}
