#ifndef STARTUP_TOOLCHAIN_WORKAROUNDS_WHOLE_WAVE_SPILLS_H
#define STARTUP_TOOLCHAIN_WORKAROUNDS_WHOLE_WAVE_SPILLS_H

#include <llvm/CodeGen/MachineInstr.h>

// A store or a load of a vector register that holds scalar ones, with every lane on.
bool is_whole_wave_spill(const llvm::MachineInstr &instruction);

#endif
