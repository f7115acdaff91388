// What warp operations and block barriers share.
#ifndef LOADER_SIM_PTX_COLLECTIVE_H
#define LOADER_SIM_PTX_COLLECTIVE_H

#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/warp.h"

// Leaves the running group waiting at the operation. The handler must then return.
void ptx_block_running_group(struct ptx_warp *warp, const struct ptx_op *op);

// Moves these blocked lanes past their operations.
void ptx_unblock(struct ptx_warp *warp, uint32_t lanes);

void ptx_decode_block_barrier(struct ptx_instruction *instruction);

#endif
