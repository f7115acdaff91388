// The string functions at every pair of alignments, one to a lane, in each kind of memory. They
// make no access that is misaligned or faults, also where a text ends with its object.
// flags: -fno-builtin -D_GNU_SOURCE
// run: --threads 64
#include <ctype.h>
#include <lanec/gpu.h>
#include <string.h>
#include <strings.h>

static const void *plain_memchr(const char *bytes, int wanted, size_t size) {
    for (; size > 0; bytes++, size--)
        if (*bytes == (char)wanted)
            return bytes;
    return NULL;
}

static const void *plain_memrchr(const char *bytes, int wanted, size_t size) {
    while (size-- > 0)
        if (bytes[size] == (char)wanted)
            return bytes + size;
    return NULL;
}

__attribute__((noinline)) static int plain_compare(const char *a, const char *b, size_t limit,
                                                   bool is_text, bool any_case) {
    for (; limit > 0; a++, b++, limit--) {
        int left = (unsigned char)*a, right = (unsigned char)*b;
        int order = any_case ? tolower(left) - tolower(right) : left - right;
        if (order || (is_text && !left))
            return order;
    }
    return 0;
}

#define plain_memcmp(a, b, limit) plain_compare(a, b, limit, false, false)
#define plain_strncmp(a, b, limit) plain_compare(a, b, limit, true, false)
#define plain_strncasecmp(a, b, limit) plain_compare(a, b, limit, true, true)
#define OURS(name) name
#define REFERENCE(name) plain_##name
#include "test/string/checks.h"

// Rows keep their alignment, and the last one ends within a word.
enum { THREADS = 64, ALIGNMENTS = 8, LONGEST = 44, ROOM = 80, USED = 77 };

static char in_global[(THREADS - 1) * ROOM + USED];
static LANEC_SHARED char in_shared[sizeof in_global];

__attribute__((noinline)) static void check(char *a, char *b, char *to, size_t length) {
    write_text(a, length);
    write_text(b, length);
    size_t limit = length + 1 - lanec_thread_index() % (length + 1) / 4;
    check_searches(a, length, a[length - length / 4], limit);
    check_comparisons(a, b, limit);
    if (length) {
        b[length - 1] ^= 'a' - 'A';
        check_comparisons(b, a, limit);
    }
    check_copies(to, a, length, limit);
}

int main(void) {
    size_t thread = lanec_thread_index(), row_end = sizeof in_global - thread * ROOM;
    char on_stack[USED], target[ROOM];
    memset(target, UNTOUCHED, sizeof target);
    char *ends[] = {in_global + row_end, in_shared + row_end, on_stack + USED};
    for (size_t length = 0; length <= LONGEST; length++) {
        char *a = ends[length % 3] - (length + 1) - thread % ALIGNMENTS;
        char *b = ends[(length + 1) % 3] - (length + 1) - thread / ALIGNMENTS;
        check(a, b, target + MARGIN + thread / ALIGNMENTS, length);
    }
}
