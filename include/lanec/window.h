// Moving bytes between a caller's buffer and its share of the bulk window. They lie there with
// their skew, so at any alignment the bus sees whole pairs of words. Not for programs to use.
#ifndef LANEC_WINDOW_H
#define LANEC_WINDOW_H

#include <lanec/waiting.h>

#ifdef __CUDACC__
typedef uint64_t lanec_word_;
typedef ulonglong2 lanec_pair_;
#define LANEC_UNROLLED_ _Pragma("unroll")
#define LANEC_ROLLED_ _Pragma("unroll 1")
#else
typedef uint64_t __attribute__((__may_alias__)) lanec_word_;
typedef uint64_t __attribute__((__may_alias__, __vector_size__(16))) lanec_pair_;
#ifdef __clang__
#define LANEC_UNROLLED_ _Pragma("unroll")
#define LANEC_ROLLED_ _Pragma("nounroll")
#else
#define LANEC_UNROLLED_
#define LANEC_ROLLED_
#endif
#endif

#define LANEC_PAIR_SIZE_ 16u

// A read across the bus takes about a microsecond, so this many are in flight at once.
#define LANEC_PAIRS_IN_FLIGHT_ 8u

LANEC_INLINE uint32_t lanec_skew_(const void *buffer) {
    return (uint32_t)(uintptr_t)buffer % LANEC_SKEWS;
}

LANEC_INLINE uint32_t lanec_at_most_(uint32_t size, uint32_t limit) {
    return size < limit ? size : limit;
}

LANEC_INLINE uint64_t lanec_word_of_(lanec_pair_ pair, uint32_t which) {
#ifdef __CUDACC__
    return which ? pair.y : pair.x;
#else
    return which ? pair[1] : pair[0];
#endif
}

LANEC_INLINE void lanec_put_in_window_(unsigned char *share, const unsigned char *from,
                                       uint32_t size) {
    unsigned char *to = share + lanec_skew_(from);
    LANEC_ROLLED_
    while (size) {
        uint32_t step = 1;
        if (size >= LANEC_PAIR_SIZE_ && (uintptr_t)to % LANEC_PAIR_SIZE_ == 0) {
            lanec_pair_ pair = {((const lanec_word_ *)from)[0], ((const lanec_word_ *)from)[1]};
            *(lanec_pair_ *)to = pair;
            step = LANEC_PAIR_SIZE_;
        } else {
            *to = *from;
        }
        to += step, from += step, size -= step;
    }
}

LANEC_INLINE void lanec_take_pairs_(lanec_word_ *to, const lanec_pair_ *from) {
    lanec_pair_ pairs[LANEC_PAIRS_IN_FLIGHT_];
    uint32_t i;
    LANEC_UNROLLED_
    for (i = 0; i < LANEC_PAIRS_IN_FLIGHT_; i++)
        pairs[i] = from[i];
    LANEC_UNROLLED_
    for (i = 0; i < 2 * LANEC_PAIRS_IN_FLIGHT_; i++)
        to[i] = lanec_word_of_(pairs[i / 2], i % 2);
}

LANEC_OUT_OF_LINE_ void lanec_take_from_window_(unsigned char *to, const unsigned char *share,
                                                uint32_t size) {
    const uint32_t batch = LANEC_PAIRS_IN_FLIGHT_ * LANEC_PAIR_SIZE_;
    const lanec_pair_ *from = (const lanec_pair_ *)share;
    uint32_t at = lanec_skew_(to);
    LANEC_ROLLED_
    for (; size; at = 0) {
        if (!at && size >= batch) {
            lanec_take_pairs_((lanec_word_ *)to, from);
            to += batch, from += LANEC_PAIRS_IN_FLIGHT_, size -= batch;
        } else {
            lanec_pair_ pair = *from++;
            LANEC_ROLLED_
            for (; size && at < LANEC_PAIR_SIZE_; at++, size--)
                *to++ = (unsigned char)(lanec_word_of_(pair, at / 8) >> at % 8 * 8);
        }
    }
}

#endif
