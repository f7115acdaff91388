// Work on a function's machine code, inside the back end.
#ifndef STARTUP_TOOLCHAIN_WORKAROUNDS_MACHINE_CODE_H
#define STARTUP_TOOLCHAIN_WORKAROUNDS_MACHINE_CODE_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

struct machine_function; // an llvm::MachineFunction
struct live_ranges;      // an llvm::LiveIntervals

LLVMValueRef source_function(struct machine_function *function);
// The frame as LLVM lays it out, with room to align it.
uint64_t frame_bytes(struct machine_function *function);
unsigned register_named(struct machine_function *function, const char *name);

void compute_stack_addresses_apart(struct machine_function *function);
// Around the pass that lays out the frame: the second fails if that has changed a condition.
void note_conditions(struct machine_function *function);
void check_conditions(struct machine_function *function);

void fold_counts_of_callees(struct machine_function *function);
void keep_ordering_waits(struct machine_function *function);
void hide_values_after_loops(struct machine_function *function);
void reveal_values_after_loops(struct machine_function *function);
void keep_base_pointer(struct machine_function *function);
void keep_live_conditions(struct machine_function *function);
void keep_tuples_short(struct machine_function *function);
void spill_while_live(struct machine_function *function);
void check_spills(struct machine_function *function, struct live_ranges *ranges);
void keep_spills_across_rounds(struct machine_function *function, struct live_ranges *ranges);
void keep_whole_wave_spills_apart(struct machine_function *function, struct live_ranges *ranges);

LLVM_C_EXTERN_C_END

#endif
