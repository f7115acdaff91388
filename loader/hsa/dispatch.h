// Launching kernels through an AQL queue, and learning how they ended.
#ifndef LOADER_HSA_DISPATCH_H
#define LOADER_HSA_DISPATCH_H

#include "loader/hsa/agents.h"

struct dispatch {
    uint64_t kernel_object;
    uint32_t group_segment_size, private_segment_size;
    const struct grid *grid;
    const void *arguments;
    size_t argument_size;
};

bool create_queue(const struct gpu *gpu);
enum kernel_result dispatch_and_wait(const struct dispatch *dispatch);

// Whether a kernel has died. Any thread may ask.
bool queue_has_failed(void);

#endif
