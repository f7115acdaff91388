// The allocations behind device.h's memory calls.
#ifndef LOADER_SIM_CORE_MEMORY_H
#define LOADER_SIM_CORE_MEMORY_H

#include "loader/sim/core/device.h"

struct sim_allocation {
    struct sim_range range;
    uint64_t serial;
    uint8_t *bytes;   // NULL once freed; device addresses are never used twice
    uint8_t *touched; // for device memory, a bit for each page that has had its garbage
    bool registered;
};

// The last allocation, live or freed, that starts at or below the address; or NULL.
struct sim_allocation *sim_allocation_near(uint64_t address);
struct sim_allocation *sim_allocation_by_index(size_t index);

// Where part of a live allocation really is.
uint8_t *sim_allocation_bytes(struct sim_allocation *allocation, uint64_t address, uint64_t size);

// The same for a side of a copy, which may be any host pointer; NULL if sim_copy would fail.
uint8_t *sim_bytes_for_copy(uint64_t address, uint64_t size);

// NULL unless the address is in live device memory.
struct sim_device *sim_device_holding(uint64_t address);

#endif
