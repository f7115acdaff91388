// Turning one instruction into operations. A decoder takes the modifiers it knows, then parses its
// operands in order; a modifier left over makes the instruction unknown.
#ifndef SIM_PTX_DECODE_H
#define SIM_PTX_DECODE_H

#include "loader/sim/ptx/rules.h"

enum { PTX_MOST_MODIFIERS = 12 };

typedef struct {
    uint32_t reg;
    uint64_t constant;
} PtxOperand;

typedef struct PtxInstruction {
    PtxParser *parser;
    const struct PtxForm *form;
    PtxText name;
    PtxText modifiers[PTX_MOST_MODIFIERS];
    unsigned modifier_count;
    PtxType types[2]; // the destination's and the source's; the same if only one is named
    unsigned type_count;
    unsigned operand_count;
    enum ptx_home home; // that a modifier names
    enum ptx_use use;   // that is made of a variable named as a source
    bool is_guarded;
    PtxOperand guard;
} PtxInstruction;

// Which types a form is for: that of the last one named.
enum {
    PTX_NO_TYPE = 1,
    PTX_INTEGERS = 2,
    PTX_PREDICATES = 4,
    PTX_FLOATS = 8,
    PTX_ANY_TYPE = PTX_INTEGERS | PTX_PREDICATES | PTX_FLOATS,
    PTX_TAKES_GUARD = 16, // the decoder deals with @p itself
};

typedef struct PtxForm {
    const char *name;
    unsigned types;
    void (*decode)(PtxInstruction *instruction);
    const PtxCode *code;        // for decoders that serve several instructions
    const PtxCode *signed_code; // if signed types need their own
    unsigned variant;
} PtxForm;

#define PTX_FORM(opcode, for_types, ...)                                                           \
    {.name = (opcode), .types = (for_types), .decode = __VA_ARGS__}
#define PTX_PLAIN_FORM(opcode, for_types, formula, sources)                                        \
    PTX_FORM(opcode, for_types, ptx_decode_plain, .code = &(formula), .variant = (sources))
#define PTX_SIGNED_FORM(opcode, if_unsigned, if_signed)                                            \
    PTX_FORM(opcode, PTX_INTEGERS, ptx_decode_plain, .code = &(if_unsigned),                       \
             .signed_code = &(if_signed), .variant = 2)

// Each list ends with an empty form.
extern const PtxForm ptx_atomic_forms[], ptx_bit_forms[], ptx_call_forms[], ptx_collective_forms[],
    ptx_comparison_forms[], ptx_control_forms[], ptx_conversion_forms[], ptx_float_forms[],
    ptx_integer_forms[], ptx_memory_forms[], ptx_move_forms[];

_Noreturn void ptx_reject(const PtxInstruction *instruction);

bool ptx_take(PtxInstruction *instruction, const char *modifier);

// Takes one of the modifiers in a list that ends with NULL, and returns its index or the default.
#define PTX_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define PTX_DEFAULT "." // holds a place in the list, and matches nothing
enum { PTX_REQUIRED = -1 };
unsigned ptx_take_one_of(PtxInstruction *instruction, const char *const *names, int otherwise);

// operand.c. Each of these takes the comma before it.
PtxOperand ptx_destination(PtxInstruction *instruction);
PtxOperand ptx_source(PtxInstruction *instruction, PtxType type);
PtxOperand ptx_address(PtxInstruction *instruction, enum ptx_use use); // after ptx_take_space
void ptx_next_operand(PtxInstruction *instruction);

// The predicate after '|', or the sink.
PtxOperand ptx_second_destination(PtxInstruction *instruction);

// Parses up to four operands in braces, or one without, and returns how many.
unsigned ptx_vector(PtxInstruction *instruction, bool written, PtxOperand elements[4]);
PtxOperand ptx_temporary(PtxInstruction *instruction);

// special.c. Emits a read of a special register, if the name is one.
bool ptx_read_special(PtxInstruction *instruction, PtxText name, PtxOperand *value);
PtxOperand ptx_read_dynamic_shared_address(PtxInstruction *instruction);

// Emits an operation of the instruction's types; the first `written` operands are destinations.
// The pointer lasts until the next operand is parsed or operation emitted.
PtxOp *ptx_emit_with(PtxInstruction *instruction, PtxCode code, unsigned written,
                     const PtxOperand *operands, unsigned count);
#define PTX_EMIT(instruction, code, written, ...)                                                  \
    ptx_emit_with(instruction, code, written, (PtxOperand[]){__VA_ARGS__},                         \
                  sizeof(PtxOperand[]){__VA_ARGS__} / sizeof(PtxOperand))

// Parses a destination and this many sources, and emits the operation.
PtxOp *ptx_emit_plain(PtxInstruction *instruction, PtxCode code, unsigned sources);

// The decoder of forms that have no modifiers; their variant is the number of sources.
void ptx_decode_plain(PtxInstruction *instruction);

// counting.c. Counts the instruction as FP64 arithmetic if one of its types is f64.
void ptx_emit_fp64_count(PtxInstruction *instruction);

// control.c. Emits a branch to a label, taken by lanes whose condition is true.
void ptx_emit_branch(PtxInstruction *instruction, PtxOperand condition, uint32_t label);

// The code that decoders build compound instructions from.
extern const PtxCode ptx_move, ptx_select, ptx_and, ptx_or, ptx_xor;

#endif
