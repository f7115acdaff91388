// The host and the simulated GPUs.
#ifndef LOADER_SIM_HSA_AGENT_H
#define LOADER_SIM_HSA_AGENT_H

#include "loader/sim/amdgpu/gpu_model.h"
#include "loader/sim/core/card.h"
#include "loader/sim/core/device.h"
#include "loader/sim/hsa/runtime.h"

enum { MIN_QUEUE_SIZE = 64, MAX_QUEUE_SIZE = 1 << 17 };

// The runtime maps this much scratch for itself on each GPU, before any dispatch.
enum { SCRATCH_RESERVE = 140 << 20 };

struct agent {
    hsa_agent_t handle;
    struct sim_device *device;   // NULL for the host
    const struct gpu_model *gpu; // likewise
    const struct sim_card *card; // likewise
    uint32_t usable_units;       // of the card's, under HSA_CU_MASK
    unsigned number;             // among all GPUs, hidden ones too
};

// Does its work once. Returns false, after a report, if the environment names an unknown GPU.
bool create_agents(void);

uint64_t host_memory(void);

// Returns NULL if there is none.
const struct agent *find_agent(hsa_agent_t handle);

#endif
