// The allocations behind device.h's memory calls.
#ifndef SIM_CORE_MEMORY_H
#define SIM_CORE_MEMORY_H

#include "loader/sim/core/device.h"

typedef struct {
    SimRange range;
    uint64_t serial;
    uint8_t *bytes;   // NULL once freed; device addresses are never used twice
    uint8_t *touched; // for device memory, a bit for each page that has had its garbage
    bool registered;
} SimAllocation;

// The last allocation, live or freed, that starts at or below the address; or NULL.
SimAllocation *sim_allocation_near(uint64_t address);
SimAllocation *sim_allocation_by_index(size_t index);

// Where part of a live allocation really is.
uint8_t *sim_allocation_bytes(SimAllocation *allocation, uint64_t address, uint64_t size);

// The same for a side of a copy, which may be any host pointer; NULL if sim_copy would fail.
uint8_t *sim_bytes_for_copy(uint64_t address, uint64_t size);

// NULL unless the address is in live device memory.
SimDevice *sim_device_holding(uint64_t address);

#endif
