// LLVM's disassembler, which is all that the simulator knows of instruction encodings.
#ifndef LOADER_SIM_AMDGPU_DISASSEMBLER_H
#define LOADER_SIM_AMDGPU_DISASSEMBLER_H

#include "loader/sim/amdgpu/gpu_model.h"

#include <stddef.h>

enum { INSTRUCTION_TEXT_CAPACITY = 256 };

struct disassembler;

struct disassembler *disassembler_create(const struct gpu_model *gpu, uint32_t lane_count);
void disassembler_destroy(struct disassembler *disassembler);

// Returns the instruction's size, or 0 if the bytes are not an instruction.
uint32_t disassemble(struct disassembler *disassembler, unsigned char *code, size_t available,
                     char text[INSTRUCTION_TEXT_CAPACITY]);

#endif
