// The ways round faults of LLVM's that work inside its back ends. Each file says which fault.
#ifndef STARTUP_TOOLCHAIN_WORKAROUNDS_WORKAROUNDS_H
#define STARTUP_TOOLCHAIN_WORKAROUNDS_WORKAROUNDS_H

#include "startup/toolchain/ir/ir.h"
#include "startup/toolchain/ir/selection.h"

void keep_loads_before_restores(LLVMModuleRef program);
void keep_subnormals_in_atomics(LLVMModuleRef object);
void forgo_three_input_logic(LLVMModuleRef program);
void spell_out_vector_initializers(LLVMModuleRef program);

// optimiser_guards.h runs these before each round of the pass that is at fault.
void hide_constant_pointers(LLVMValueRef function);
void convert_after_selects(LLVMValueRef function);
void turn_nested_selects(LLVMValueRef outer);

void hide_float_atomics(LLVMValueRef function);
void reveal_float_atomics(LLVMValueRef function);
void keep_idle_atomics(LLVMValueRef function);
void hide_wrapping_offsets(LLVMValueRef function);
void hide_extended_indexes(LLVMValueRef function);
void keep_fractions_of_infinity(LLVMValueRef function);
void keep_selects_of_zeros(LLVMValueRef function);
void compare_for_one_bit(LLVMValueRef function);
void keep_large_loads(LLVMValueRef function);

extern const char divide_in_selection[], sub_word_pass[], reserve_nothing_for_branches[],
    restore_every_mask[];
void forgo_glued_carries(struct target_lowering *target);
bool may_read_private_stack(struct node node);
node_fix widen_narrow_division, keep_masks_of_products, forgo_dot_products, forgo_byte_permutes,
    keep_carries_apart, keep_constant_for_nan, keep_subtraction_from_zero,
    keep_product_apart_from_rounding, keep_shift_to_sign, copy_signs_one_by_one, keep_bits_of_nans,
    clear_upper_halves, keep_medians_of_nans, keep_negative_zero_in_pair;

#endif
