// What the driver's functions read their arguments with, by generic address.
#ifndef LOADER_SIM_PTX_SYSCALL_H
#define LOADER_SIM_PTX_SYSCALL_H

#include "loader/sim/ptx/program.h"

uint64_t ptx_read_value(struct ptx_warp *warp, unsigned lane, uint64_t address, unsigned size);

// A longer string is cut short.
void ptx_read_string(struct ptx_warp *warp, unsigned lane, uint64_t address, char *text,
                     size_t room);

ptx_syscall ptx_vprintf;

#endif
