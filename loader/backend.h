// What the loader needs of a driver. A back end runs one image on one device for the life of the
// process. Functions that return false or NULL have called fail().
#ifndef LOADER_BACKEND_H
#define LOADER_BACKEND_H

#include "loader/grid.h"
#include "loader/image.h"

#include <lanec/server.h>

struct device_info {
    char name[128];
    char gpu[GPU_NAME_SIZE]; // as the compiler names it
    uint64_t memory;
    uint32_t resident_warps;
    uint32_t most_threads; // in a block, over all axes
    struct grid largest;
};

// What is known once the image is on the device.
struct load_info {
    uint32_t lanes;
    uint32_t most_threads;  // in a block of _start, given the registers it uses
    uint64_t free_memory;   // before stacks and heap are taken
    uint64_t stack_holders; // how many threads' stacks the driver reserves
    uint64_t least_stack;   // the frames that the compiler could count
    uint64_t most_stack;
};

enum kernel { KERNEL_BEGIN, KERNEL_START, KERNEL_END, KERNEL_COUNT };
#define KERNEL_NAMES {"_begin", "_start", "_end"}
#define NO_KERNEL_FORMAT "%s: no kernel %s: the image has no main, or was not linked with lanec"

// Laid out as the arguments of _begin and _start are.
struct main_arguments {
    int32_t argc;
    void *argv;
    void *envp;
};

enum kernel_result { KERNEL_FINISHED, KERNEL_FAULTED, KERNEL_FAILED };

struct backend {
    const char *vendor;
    const char *library;

    bool (*start)(const char *library, uint32_t *device_count);
    bool (*describe)(uint32_t device, struct device_info *info);
    // If not, the failure names both GPUs and the flag to link with.
    bool (*runs)(const struct device_info *info, const struct image *image);

    // Drivers may wait for running kernels in these, so all come before the first launch.
    bool (*load)(uint32_t device, const struct image *image, const struct grid *grid,
                 struct load_info *info);
    bool (*set_stack)(uint64_t bytes);
    struct lanec_device memory; // all but lane_count; context and module are not used

    // Launches and waits; may be called from any one thread.
    enum kernel_result (*run)(enum kernel kernel, const struct grid *grid,
                              struct main_arguments *arguments);
};

extern const struct backend cuda_backend, hsa_backend;

#endif
