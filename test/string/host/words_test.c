// The host build against the host's libc, at every alignment, length and place of a difference.
// Texts lie against pages that fault, so that a read outside their words ends the test.
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "test/tap.h"

#define OURS(name)                                                                                 \
    ({                                                                                             \
        extern __typeof__(name) device_##name;                                                     \
        device_##name;                                                                             \
    })
#define REFERENCE(name) name
#include "test/string/checks.h"

enum { ALIGNMENTS = 8, LONGEST = 50, LONGEST_MOVE = 300, FARTHEST_MOVE = 40, ROOM = 512 };

static size_t page_size;

static char *guarded_page(void) {
    char *pages = mmap(NULL, 3 * page_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(pages != MAP_FAILED && !mprotect(pages + page_size, page_size, PROT_READ | PROT_WRITE));
    return pages + page_size;
}

// The first places are at the page's start and the others at its end. Stray zeros lie around them.
static char *text_at(char *page, size_t place, size_t length) {
    char *text =
        place < ALIGNMENTS ? page + place : page + page_size - place % ALIGNMENTS - (length + 1);
    for (size_t i = 0; i < 2 * LONGEST; i++)
        page[i] = page[page_size - 1 - i] = (char)((i + length) % 3 ? '!' : 0);
    write_text(text, length);
    return text;
}

static void check_one_text(char *text, size_t length) {
    static char room[ROOM];
    memset(room, UNTOUCHED, sizeof room);
    for (size_t at = 0; at <= length; at++)
        for (size_t limit = 0; limit <= length + 1; limit++) {
            char held = text[at];
            check_searches(text, length, held, limit);
            text[at] = held ? '!' : 0;
            check_searches(text, length, '!' + 256, limit);
            text[at] = held;
        }
    for (size_t to = MARGIN; to < MARGIN + ALIGNMENTS; to++)
        for (size_t limit = 0; limit <= length + 2 * ALIGNMENTS; limit++)
            check_copies(room + to, text, length, limit);
}

static void check_two_texts(const char *a, char *b, size_t length) {
    for (size_t at = 0; at < length; at++) {
        char held = b[at], changes[] = {held, '\0', (char)(held ^ ('a' - 'A')), (char)~held};
        size_t limits[] = {at, at + 1, (at + length) / 2, length + 1};
        for (size_t i = 0; i < sizeof changes * 4; i++) {
            b[at] = changes[i / 4];
            check_comparisons(a, b, limits[i % 4]);
            check_comparisons(b, a, limits[i % 4]);
        }
        b[at] = held;
    }
}

// With a limit, a text needs no terminator, and the byte after it may fault.
static void check_unterminated(char *page, char *other, size_t length) {
    static char room[ROOM];
    char *end = page + page_size, *text = memset(end - length, 'x', length);
    assert(OURS(strnlen)(text, length) == length && !OURS(memchr)(text, 'y', length));
    for (size_t offset = 0; offset < ALIGNMENTS; offset++) {
        memset(other + offset, 'x', length);
        assert(!OURS(strncmp)(text, other + offset, length));
        assert(!OURS(memcmp)(other + offset, text, length));
        assert(!memcmp(OURS(strncpy)(room + offset, text, length), text, length));
    }
}

static void check_moves(char *page, size_t size) {
    static char expected[ROOM];
    char *room = size % 2 ? page : page + page_size - (size + FARTHEST_MOVE - 1);
    for (size_t from = 0; from < FARTHEST_MOVE; from++)
        for (size_t to = 0; to < FARTHEST_MOVE; to++) {
            for (size_t i = 0; i < size + FARTHEST_MOVE - 1; i++)
                room[i] = expected[i] = (char)(i + i / 256);
            memmove(expected + to, expected + from, size);
            assert(OURS(memmove)(room + to, room + from, size) == room + to);
            assert(!memcmp(room, expected, size + FARTHEST_MOVE - 1));
        }
}

// Two letters make many false starts, so both ways of searching run.
static void check_substrings(char *page, uint32_t seed) {
    size_t length = seed % (4 * LONGEST), size = seed / 7 % 12;
    char *text = page + page_size - length - 1, needle[12] = {0};
    for (size_t i = 0; i < length + size; i++) {
        seed = seed * 1664525 + 1013904223;
        *(i < length ? &text[i] : &needle[i - length]) = seed >> 30 ? 'a' : 'b';
    }
    text[length] = '\0';
    AGREES(strstr, text, needle);
    AGREES(memmem, text, length, needle, size);
}

// Sets of every size on both sides of where the method changes, and a stranger at each place.
static void check_spans(char *text, size_t length) {
    static const char all[] = "\x01\x80,\xff b";
    for (size_t count = 0; count < sizeof all; count++) {
        const char *set = all + (sizeof all - 1 - count);
        for (size_t at = 0; at <= length; at++) {
            for (size_t i = 0; i < length; i++)
                text[i] = (char)(i == at || !count ? '\x7f' : set[i % count]);
            AGREES(strspn, text, set);
            for (size_t i = 0; i < length; i++)
                text[i] = (char)(i == at && count ? set[i % count] : "a\x81"[i % 2]);
            AGREES(strcspn, text, set);
        }
    }
}

// A failed assertion ends the test.
int main(void) {
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    char *page = guarded_page(), *other = guarded_page();
    for (size_t length = 0; length <= LONGEST; length++) {
        for (size_t place = 0; place < 2 * ALIGNMENTS; place++) {
            char *text = text_at(page, place, length);
            check_one_text(text, length);
            for (size_t second = 0; second < 2 * ALIGNMENTS; second++)
                check_two_texts(text, text_at(other, second, length), length);
            check_spans(text, length);
        }
        check_unterminated(page, other, length);
    }
    for (size_t size = 0; size <= LONGEST_MOVE; size++)
        check_moves(page, size);
    for (uint32_t seed = 0; seed < 50000; seed++)
        check_substrings(page, seed);
    tap_check(true,
              "searches, comparisons, copies and moves agree with the host's, in their words");
    return tap_finish();
}
