// What the driver's functions read their arguments with, by generic address.
#ifndef SIM_PTX_SYSCALL_H
#define SIM_PTX_SYSCALL_H

#include "loader/sim/ptx/program.h"

uint64_t ptx_read_value(PtxWarp *warp, unsigned lane, uint64_t address, unsigned size);

// A longer string is cut short.
void ptx_read_string(PtxWarp *warp, unsigned lane, uint64_t address, char *text, size_t room);

PtxSyscall ptx_vprintf;

#endif
