#include "libc/string/blocks.h"

// `to` is word-aligned and `from` is not: each stored word joins two loaded ones. Reads nothing
// outside the source. Returns the bytes copied.
static size_t copy_shifted(unsigned char *to, const unsigned char *from, size_t size) {
    unsigned lead = WORD - (uintptr_t)from % WORD;
    uint64_t pending = 0;
    for (unsigned i = lead; i-- > 0;)
        pending = pending << 8 | from[i];
    size_t done = 0;
    for (; size - done >= 2 * WORD; done += WORD) {
        uint64_t loaded = *(const word *)(from + lead + done);
        *(word *)(to + done) = pending | loaded << 8 * lead;
        pending = loaded >> 8 * (WORD - lead);
    }
    return done;
}

// Both are word-aligned. Returns the bytes copied.
static size_t copy_aligned(unsigned char *to, const unsigned char *from, size_t size) {
    size_t done = 0;
    if (!is_aligned(to, WIDEST_ACCESS)) {
        *(word *)to = *(const word *)from;
        done = WORD;
    }
    if (is_aligned(from + done, WIDEST_ACCESS))
        for (; done + BLOCK <= size; done += BLOCK)
            MOVE_BLOCK(wide_half, to + done, from + done);
    for (; done + BLOCK <= size; done += BLOCK)
        MOVE_BLOCK(word_half, to + done, from + done);
    for (; done + WORD <= size; done += WORD)
        *(word *)(to + done) = *(const word *)(from + done);
    return done;
}

__attribute__((noinline)) void *__lanec_copy_upward(void *to, const void *from, size_t size) {
    unsigned char *out = to;
    const unsigned char *in = from;
    if (size >= WORTH_ALIGNING) {
        for (; !is_aligned(out, WORD); size--)
            *out++ = *in++;
        size_t done =
            is_aligned(in, WORD) ? copy_aligned(out, in, size) : copy_shifted(out, in, size);
        out += done;
        in += done;
        size -= done;
    }
    for (size_t i = 0; i < size; i++)
        out[i] = in[i];
    return to;
}
