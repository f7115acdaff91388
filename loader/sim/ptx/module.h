// PTX modules: loading them and launching their kernels.
#ifndef SIM_PTX_MODULE_H
#define SIM_PTX_MODULE_H

#include "loader/sim/core/device.h"

typedef struct PtxModule PtxModule;
typedef struct PtxFunction PtxFunction;

enum { PTX_WARP_SIZE = 32, PTX_NEWEST_VERSION = 90 };

typedef enum { PTX_INVALID, PTX_UNLINKABLE, PTX_TOO_NEW, PTX_OUT_OF_MEMORY } PtxErrorKind;

typedef struct {
    PtxErrorKind kind;
    char message[384];
} PtxError;

// The text ends with a zero byte. Returns NULL and fills in the error if it cannot be loaded.
PtxModule *ptx_load(SimDevice *device, const char *text, PtxError *error);
void ptx_unload(PtxModule *module);

// One text of relocatable code.
struct ptx_unit {
    const char *name, *text;
    uint32_t most_registers; // zero if not limited
};

// Whether the unit is valid by itself, and whether the units together make a module.
bool ptx_check_unit(const struct ptx_unit *unit, PtxError *error);
bool ptx_check_link(const struct ptx_unit *units, uint32_t count, PtxError *error);

PtxModule *ptx_load_linked(SimDevice *device, const struct ptx_unit *units, uint32_t count,
                           PtxError *error);

const PtxFunction *ptx_find_kernel(const PtxModule *module, const char *name);
bool ptx_find_variable(const PtxModule *module, const char *name, SimRange *range);

typedef struct {
    uint32_t offset, size;
} PtxParameter;

typedef struct {
    const PtxParameter *parameters;
    uint32_t parameter_count, parameter_bytes;
    uint32_t shared_bytes;
    uint32_t stack_bytes; // all that it needs, unless it recurses or calls through pointers
    uint32_t registers;
    uint32_t most_threads;      // zero if not limited
    uint32_t required_block[3]; // zeros if free
    unsigned target;
    bool uses_heap;
} PtxKernelFacts;

PtxKernelFacts ptx_kernel_facts(const PtxFunction *kernel);

// The heap behind CUDA's own malloc and free.
typedef struct {
    uint64_t address, size, used;
    struct PtxHeapIndex *index;
} PtxHeap;

void ptx_heap_forget(PtxHeap *heap);

// The `kernel` of a SimLaunch.
typedef struct {
    const PtxFunction *kernel;
    PtxHeap *heap;
    uint32_t stack_limit, dynamic_shared_bytes, processors;
    uint8_t arguments[];
} PtxLaunch;

extern const SimInstructionSet ptx_instruction_set;

#endif
