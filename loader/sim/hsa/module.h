// A code object that has been loaded on to a GPU.
#ifndef LOADER_SIM_HSA_MODULE_H
#define LOADER_SIM_HSA_MODULE_H

#include "loader/sim/amdgpu/dispatch.h"
#include "loader/sim/hsa/agent.h"

struct module {
    struct module *next; // among those of the whole process
    const struct agent *agent;
    struct code_object object;
    uint64_t address;
    struct program **programs; // one for each register budget that has been dispatched
    size_t program_count;
};

hsa_status_t load_module(const struct agent *agent, const void *bytes, size_t size,
                         struct module **loaded);
void unload_module(struct module *module);

// Fills in the dispatch's program, descriptor and entry from a packet's kernel object. Returns
// NULL on success, else what is wrong with the kernel.
const char *resolve_kernel(const struct agent *agent, uint64_t kernel_object,
                           struct dispatch *dispatch);

#endif
