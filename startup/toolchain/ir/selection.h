// Work inside instruction selection, where a block is a graph of nodes. The back end first combines
// nodes into better ones, and lowers those that the GPU lacks; a fix stands before either step.
#ifndef STARTUP_TOOLCHAIN_IR_SELECTION_H
#define STARTUP_TOOLCHAIN_IR_SELECTION_H

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// One result of an llvm::SDNode.
struct node {
    void *pointer;
    unsigned result;
};

#define NO_NODE ((struct node){0})
#define NOT_COMBINED ((struct node){.result = 1})

// Returns what replaces the node, or NO_NODE to leave it to LLVM. NOT_COMBINED switches off the
// back end's own combines for it.
typedef struct node node_fix(struct node node);

struct target_lowering; // an llvm::TargetLowering

// One of these is set.
struct selection_fix {
    node_fix *on_combine, *on_lowering;
    bool (*diverges)(struct node node); // even where its operands do not
    void (*on_target)(struct target_lowering *target);
};

// For the functions that the program has by now.
void add_selection_fix(LLVMTargetMachineRef machine, LLVMModuleRef program,
                       struct selection_fix fix);

// Names are those of llc -debug-only=isel: "add", "setone", "llvm.fabs", "AMDGPUISD::PERM".
bool is_operation(struct node node, const char *name);
// The list ends with NULL.
bool is_any_operation(struct node node, const char *const *names);
// As in "i32" or "v2f16".
bool has_type(struct node node, const char *name);
bool is_vector(struct node node);
// Of a vector's element.
unsigned width_of(struct node node);
struct node operand_of(struct node node, unsigned index);
bool is_used(struct node node);
bool all_users(struct node node, bool (*test)(struct node user));
// Whether the back end has a register for its type.
bool fits_register(struct node node);
bool may_be_nan(struct node node);
// Whether it may differ among a wave's lanes.
bool is_divergent(struct node node);
bool reads_memory(struct node node, unsigned space);
// Whether it is a scalar constant with these bits.
bool has_bits(struct node node, uint64_t bits);
// The fewest bits that LLVM knows to hold the value.
unsigned signed_bits(struct node node);
unsigned unsigned_bits(struct node node);

// The same value, of which LLVM knows nothing. It costs no instruction.
struct node hidden(struct node node);
// The same value, of which LLVM knows only that it fits.
struct node hidden_signed(struct node node, unsigned bits);
struct node with_operand(struct node node, unsigned index, struct node operand);
// Integer logic on each element of a floating-point value, which stays integer logic.
struct node with_bits_flipped(struct node node, uint64_t mask);
struct node with_bits_kept(struct node node, uint64_t mask);
// A vector's operation as one for each element.
struct node unrolled(struct node node);

// What the step would make of a node without any fix; NO_NODE if nothing.
struct node combined_by_llvm(struct node node);
struct node lowered_by_llvm(struct node node);

LLVM_C_EXTERN_C_END

#endif
