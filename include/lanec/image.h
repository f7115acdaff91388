// What the link step has found out about an image, for whoever loads it. The image exports it as
// the variable LANEC_IMAGE_NEEDS. An image without that variable may need everything.
#ifndef LANEC_IMAGE_H
#define LANEC_IMAGE_H

#include <stdint.h>

#define LANEC_IMAGE_NEEDS "lanec_image_needs"

enum lanec_image_flag {
    LANEC_IMAGE_USES_HEAP = 1,
    // It can recurse, or allocates on the stack at run time, so it needs more than counted_stack.
    LANEC_IMAGE_STACK_GROWS = 2,
};

struct lanec_image_needs {
    uint32_t size;  // of this struct, which later releases may extend
    uint32_t flags; // enum lanec_image_flag
    // Bytes for one thread, in the deepest chain of calls of any kernel that repeats no function.
    // A driver's own figure may be lower, since it cannot follow recursion or calls by pointer.
    uint64_t counted_stack;
};

// An AMD image exports this uint64_t for lanec_nanoseconds: a tick of the GPU's real-time
// counter, in units of 2^-32 ns. It starts as that of 100 MHz, and the host stores the GPU's own.
#define LANEC_TICK_LENGTH "lanec_tick_length"
#define LANEC_TICK_LENGTH_AT(hertz) ((UINT64_C(1000000000) << 32) / (hertz))

#endif
