// What every entry point of the simulated HSA runtime shares.
#ifndef LOADER_SIM_HSA_RUNTIME_H
#define LOADER_SIM_HSA_RUNTIME_H

#include "loader/sim/core/config.h"
#include "loader/sim/core/returns.h"

#pragma GCC visibility push(default)
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#pragma GCC visibility pop

#include <string.h>

enum { TIMESTAMP_HERTZ = 1000 * 1000 * 1000 };

// Success, unless the runtime is not running or this is the call that is to fail.
hsa_status_t begin_call(void);

// One row of what a get_info call can answer. Numbers are little-endian.
struct attribute {
    unsigned id;
    size_t size;
    uint64_t number;
    const void *bytes; // instead of the number
};

#define ANSWER(attributes, id, value)                                                              \
    answer(attributes, sizeof(attributes) / sizeof *(attributes), (unsigned)(id), value)
hsa_status_t answer(const struct attribute *attributes, size_t count, unsigned id, void *value);

// A handle is the address of a record. The runtime lists the live ones, so that a stale or stray
// handle is an error and not a crash.
enum handle_kind { HANDLE_SIGNAL, HANDLE_QUEUE, HANDLE_READER, HANDLE_EXECUTABLE, HANDLE_SYMBOL };

uint64_t open_handle(enum handle_kind kind, void *record);
void close_handle(void *record);

// Returns NULL unless the handle is open and of that kind.
void *handle_record(enum handle_kind kind, uint64_t handle);

// Tells the application's handler. With none, ends the process as the real runtime does.
void raise_memory_fault(hsa_agent_t agent, uint64_t address);

#endif
