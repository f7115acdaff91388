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

struct dispatcher {
    hsa_queue_t *queue;
    hsa_signal_t completion;
    char *argument_block;
    // Set by the runtime's own thread. A kernel that dies never signals its completion.
    _Atomic hsa_status_t queue_error;
    _Atomic bool memory_faulted;
    _Atomic uint64_t fault_address;
};

// The dispatcher starts as zeros, and stays where it is.
bool create_dispatcher(const struct gpu *gpu, struct dispatcher *dispatcher);
void destroy_dispatcher(struct dispatcher *dispatcher);
// Takes every memory fault of the process for this dispatcher's, for good.
bool watch_memory_faults(struct dispatcher *dispatcher);
enum kernel_result dispatch_and_wait(struct dispatcher *dispatcher,
                                     const struct dispatch *dispatch);

// Whether a kernel has died. Any thread may ask.
bool has_failed(const struct dispatcher *dispatcher);

#endif
