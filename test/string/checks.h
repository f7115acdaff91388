// Puts two texts to every string function that works in words. The includer defines OURS(name),
// and REFERENCE(name) for the few functions that the expected results come from.
#ifndef TEST_STRING_CHECKS_H
#define TEST_STRING_CHECKS_H

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

enum { UNTOUCHED = '#', MARGIN = 8 };

static int sign_of(int order) {
    return (order > 0) - (order < 0);
}

// Both cases, the letters' neighbours, and the bytes that tests of whole words confuse with 0.
static void write_text(char *text, size_t length) {
    static const char alphabet[] = "aZ\x01\x80\xff@[`{\xc1\xe1z\x7f\x81"
                                   "A";
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[(i + length) % (sizeof alphabet - 1)];
    text[length] = '\0';
}

#define AGREES(name, ...) assert(OURS(name)(__VA_ARGS__) == REFERENCE(name)(__VA_ARGS__))
#define ORDERS_ALIKE(name, ...)                                                                    \
    assert(sign_of(OURS(name)(__VA_ARGS__)) == sign_of(REFERENCE(name)(__VA_ARGS__)))

// The limit is at most the length plus one.
static void check_searches(const char *text, size_t length, int wanted, size_t limit) {
    assert(OURS(strlen)(text) == length && OURS(strnlen)(text, SIZE_MAX) == length);
    assert(OURS(strnlen)(text, limit) == (limit < length ? limit : length));
    AGREES(memchr, text, wanted, limit);
    AGREES(memrchr, text, wanted, limit);
    const char *first = REFERENCE(memchr)(text, wanted, length + 1);
    assert(OURS(strchr)(text, wanted) == first);
    assert(OURS(strchrnul)(text, wanted) == (first ? first : text + length));
    assert(OURS(strcspn)(text, (char[]){(char)wanted, 0}) ==
           (first ? (size_t)(first - text) : length));
    assert(OURS(strrchr)(text, wanted) == REFERENCE(memrchr)(text, wanted, length + 1));
}

// The limit is within both objects.
static void check_comparisons(const char *a, const char *b, size_t limit) {
    ORDERS_ALIKE(memcmp, a, b, limit);
    ORDERS_ALIKE(strncmp, a, b, limit);
    ORDERS_ALIKE(strncasecmp, a, b, limit);
    ORDERS_ALIKE(strncmp, a, b, SIZE_MAX);
    assert(sign_of(OURS(strcmp)(a, b)) == sign_of(REFERENCE(strncmp)(a, b, SIZE_MAX)));
    assert(sign_of(OURS(strcasecmp)(a, b)) == sign_of(REFERENCE(strncasecmp)(a, b, SIZE_MAX)));
}

// `to` holds `size` bytes of `from` and then `zeros`, between untouched margins. Undoes the copy.
static void expect_copy(char *to, const char *from, size_t size, size_t zeros) {
    assert(REFERENCE(memcmp)(to, from, size) == 0);
    for (size_t i = 0; i < MARGIN; i++)
        assert((to - MARGIN)[i] == UNTOUCHED && to[size + zeros + i] == UNTOUCHED);
    for (size_t i = 0; i < size + zeros; i++) {
        assert(i < size || !to[i]);
        to[i] = UNTOUCHED;
    }
}

// `to` lies among untouched bytes.
static void check_copies(char *to, const char *text, size_t length, size_t limit) {
    size_t copied = limit < length ? limit : length;
    assert(OURS(strcpy)(to, text) == to);
    expect_copy(to, text, length, 1);
    assert(OURS(stpcpy)(to, text) == to + length);
    expect_copy(to, text, length, 1);
    assert(OURS(stpncpy)(to, text, limit) == to + copied);
    expect_copy(to, text, copied, limit - copied);
    *to = '\0';
    assert(OURS(strncat)(to, text, limit) == to);
    expect_copy(to, text, copied, 1);
    assert(OURS(memccpy)(to, text, '\0', limit) == (limit > length ? to + length + 1 : NULL));
    expect_copy(to, text, limit > length ? length + 1 : limit, 0);
    assert(OURS(memcpy)(to, text, copied) == to);
    expect_copy(to, text, copied, 0);
}

#endif
