// PTX modules: loading them and launching their kernels.
#ifndef LOADER_SIM_PTX_MODULE_H
#define LOADER_SIM_PTX_MODULE_H

#include "loader/sim/core/device.h"

struct ptx_module;
struct ptx_function;

enum { PTX_WARP_SIZE = 32, PTX_NEWEST_VERSION = 90 };

enum ptx_error_kind { PTX_INVALID, PTX_UNLINKABLE, PTX_TOO_NEW, PTX_OUT_OF_MEMORY };

struct ptx_error {
    enum ptx_error_kind kind;
    char message[384];
};

// The text ends with a zero byte. Returns NULL and fills in the error if it cannot be loaded.
struct ptx_module *ptx_load(struct sim_device *device, const char *text, struct ptx_error *error);
void ptx_unload(struct ptx_module *module);

// One text of relocatable code.
struct ptx_unit {
    const char *name, *text;
    uint32_t most_registers; // zero if not limited
};

// Whether the unit is valid by itself, and whether the units together make a module.
bool ptx_check_unit(const struct ptx_unit *unit, struct ptx_error *error);
bool ptx_check_link(const struct ptx_unit *units, uint32_t count, struct ptx_error *error);

struct ptx_module *ptx_load_linked(struct sim_device *device, const struct ptx_unit *units,
                                   uint32_t count, struct ptx_error *error);

const struct ptx_function *ptx_find_kernel(const struct ptx_module *module, const char *name);
bool ptx_find_variable(const struct ptx_module *module, const char *name, struct sim_range *range);

struct ptx_parameter {
    uint32_t offset, size;
};

struct ptx_kernel_facts {
    const struct ptx_parameter *parameters;
    uint32_t parameter_count, parameter_bytes;
    uint32_t shared_bytes;
    uint32_t stack_bytes; // all that it needs, unless it recurses or calls through pointers
    uint32_t registers;
    uint32_t most_threads;      // zero if not limited
    uint32_t required_block[3]; // zeros if free
    unsigned target;
    bool uses_heap;
};

struct ptx_kernel_facts ptx_kernel_facts(const struct ptx_function *kernel);

// The heap behind CUDA's own malloc and free.
struct ptx_heap {
    uint64_t address, size, used;
    struct ptx_heap_index *index;
};

void ptx_heap_forget(struct ptx_heap *heap);

// The `kernel` of a sim_launch.
struct ptx_launch {
    const struct ptx_function *kernel;
    struct ptx_heap *heap;
    uint32_t stack_limit, dynamic_shared_bytes, processors;
    uint8_t arguments[];
};

extern const struct sim_instruction_set ptx_instruction_set;

#endif
