// The other half of libc/string/borrow.h.
#include "libc/string/blocks.h"
#include "libc/string/words.h"
#include "libc/workers/team.h"

enum { BYTES_PER_MEMBER = 256 };

typedef uint64_t piece __attribute__((may_alias, vector_size(WIDEST_ACCESS)));

static struct transfer {
    unsigned char *to; // aligned to a piece
    const unsigned char *from;
    size_t size; // in whole blocks
    uint64_t pattern;
} shared;

// Neighbouring lanes take neighbouring pieces. The leader has no neighbours, and takes none.
static void move_share(uint32_t member, uint32_t size) {
    struct transfer transfer = shared;
    size_t rank = member - 1, others = size - 1;
    if (transfer.from && !is_aligned(transfer.from, sizeof(piece))) {
        for (size_t at = rank * BLOCK; at < transfer.size; at += others * BLOCK)
            __lanec_copy_upward(transfer.to + at, transfer.from + at, BLOCK);
        return;
    }
    for (size_t at = rank * sizeof(piece); at < transfer.size; at += others * sizeof(piece))
        *(piece *)(transfer.to + at) =
            transfer.from ? *(const piece *)(transfer.from + at) : (piece){0} + transfer.pattern;
}

static void move_edge(unsigned char *to, const unsigned char *from, size_t start, size_t end,
                      unsigned char fill) {
#pragma nounroll
    for (size_t at = start; at < end; at++)
        to[at] = from ? from[at] : fill;
}

__attribute__((noinline)) bool __lanec_borrow_workers(void *to, const void *from, size_t size,
                                                      int fill) {
    if (!is_within_all_reach(to) || !is_within_all_reach(from) || __lanec_has_live_threads() ||
        __lanec_form_team(size / BYTES_PER_MEMBER, false) == 1)
        return false;
    const unsigned char *source = from;
    size_t head = -(uintptr_t)to % sizeof(piece), body = (size - head) / BLOCK * BLOCK;
    shared = (struct transfer){(unsigned char *)to + head, source ? source + head : NULL, body,
                               in_every_byte(fill)};
    __lanec_fork(move_share);
    move_edge(to, source, 0, head, (unsigned char)fill);
    move_edge(to, source, head + body, size, (unsigned char)fill);
    join_team();
    return true;
}
