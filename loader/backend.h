// What the loader needs of a driver. A back end runs one image on one device for the life of the
// process. Functions that return false or NULL have called fail().
#ifndef LOADER_BACKEND_H
#define LOADER_BACKEND_H

#include "loader/grid.h"
#include "loader/image.h"

#include <lanec/image.h>
#include <lanec/server.h>

// The defaults leave a display one part in this many of the GPU's memory, and of AMD's waves.
enum { DISPLAY_SHARE = 4 };

struct device_info {
    char name[128];
    char gpu[GPU_NAME_SIZE];            // as the compiler names it
    char generic_target[GPU_NAME_SIZE]; // of an AMD GPU's family, if the runtime offers one
    uint64_t identity;                  // of the card, whatever its number is in this process
    uint32_t other_ranks;               // that have taken it too; the loader counts them
    bool drives_display;
    bool is_integrated;
    uint64_t memory;
    uint32_t resident_warps;
    uint32_t most_threads; // in a block, over all axes
    struct grid largest;
};

// The memory that a driver takes for all stacks.
struct stack_cost {
    uint64_t full;  // for as many threads at once as the device can run
    uint64_t least; // for as few as the driver will make do with
};

enum kernel { KERNEL_BEGIN, KERNEL_START, KERNEL_END, KERNEL_COUNT };
#define KERNEL_NAMES {"_begin", "_start", "_end"}

struct kernel_usage {
    uint32_t registers, stack_bytes; // of a thread
    uint32_t shared_bytes;           // of a block
};

// What is known once the image is on the device.
struct load_info {
    void *module; // for find_symbol
    uint32_t lanes;
    uint32_t most_threads;   // in a block of _start, given the registers it uses
    uint64_t free_memory;    // before stacks and heap are taken
    uint64_t left_to_others; // of that, for the other ranks on the card
    bool runs_beside_others; // its kernels do not take turns with those of other processes
    bool uses_host_memory;
    bool stack_is_fixed;  // the kernels take least_stack at most, whatever they are offered
    uint64_t least_stack; // the frames that the driver could count
    uint64_t most_stack;
    uint64_t most_for_stacks; // of all threads together
    struct stack_cost (*cost_of_stack)(const struct grid *grid, uint64_t stack);
};

#define NO_KERNEL_FORMAT "%s: no kernel %s: the image has no main, or was not linked with lanec"

// Laid out as the arguments of _begin and _start are.
struct main_arguments {
    int32_t argc;
    void *argv;
    void *envp;
};

enum kernel_result { KERNEL_FINISHED, KERNEL_FAULTED, KERNEL_TOOK_TOO_LONG, KERNEL_FAILED };

// Copies beside a running kernel. Any thread may call the engine, which uses no context.
struct copier {
    // Optional: why the engine must not even be tried here, or NULL.
    const char *(*objection)(void);
    // Drivers may wait for running kernels in this, so it comes before the first launch.
    bool (*open_channels)(void);
    // Runs LANEC_TRIAL_KERNEL to its end. NULL where kernels and copies share one cache.
    bool (*run_trial_kernel)(struct lanec_copy_trial *trial);
    struct lanec_copy_engine engine; // all but size and passes_trial
};

static inline bool lies_within(uint64_t address, uint64_t size, uint64_t first, uint64_t length) {
    return address - first < length && size <= length - (address - first);
}

struct backend {
    const char *vendor;
    const char *library;
    const char *device_list; // the variable that hides all other devices

    bool (*start)(const char *library, uint32_t *device_count);
    bool (*describe)(uint32_t device, struct device_info *info);
    // If not, the failure names both GPUs and the flag to link with.
    bool (*runs)(const struct device_info *info, const struct image *image);

    // Drivers may wait for running kernels in these, so all come before the first launch.
    bool (*load)(uint32_t device, const struct image *image, const struct grid *grid,
                 struct load_info *info);
    // Gives NULL, and succeeds, if the image exports no such variable.
    bool (*find_variable)(const char *name, void **address);
    // How many blocks of _start, of that many threads, run at once, if their stacks fit.
    bool (*count_resident_blocks)(uint32_t threads, uint32_t *blocks);
    bool (*find_usage)(enum kernel kernel, struct kernel_usage *usage);
    // May be called again, with other sizes.
    bool (*set_stack)(uint64_t each, uint64_t all);
    // After that. NULL where kernels find the end of their stack themselves.
    bool (*set_stack_floor)(void *module, const struct lanec_image_needs *needs);
    const struct lanec_device *memory; // once an image is loaded
    const struct copier *copier;

    // Launches and waits; may be called from any one thread.
    enum kernel_result (*run)(enum kernel kernel, const struct grid *grid,
                              struct main_arguments *arguments);
};

extern const struct backend cuda_backend, hsa_backend;

#endif
