// What warp operations and block barriers share.
#ifndef SIM_PTX_COLLECTIVE_H
#define SIM_PTX_COLLECTIVE_H

#include "loader/sim/ptx/decode.h"
#include "loader/sim/ptx/warp.h"

// Leaves the running group waiting at the operation. The handler must then return.
void ptx_block_running_group(PtxWarp *warp, const PtxOp *op);

// Moves these blocked lanes past their operations.
void ptx_unblock(PtxWarp *warp, uint32_t lanes);

void ptx_decode_block_barrier(PtxInstruction *instruction);

#endif
