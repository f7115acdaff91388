// A loaded module: functions as arrays of decoded operations.
#ifndef SIM_PTX_PROGRAM_H
#define SIM_PTX_PROGRAM_H

#include "loader/sim/core/access.h"
#include "loader/sim/ptx/module.h"
#include "loader/sim/ptx/symbols.h"

typedef struct PtxOp PtxOp;
typedef struct PtxWarp PtxWarp;

// Each operation has code for one active lane and code for several. Each ends by a tail call to
// the next one's, or returns to the lane scheduler.
enum { PTX_ONE_LANE, PTX_MANY_LANES };
typedef void PtxHandler(const PtxOp *op, uint64_t *registers, PtxWarp *warp);
typedef struct {
    PtxHandler *for_lanes[2];
} PtxCode;

// A register is a row of 64-bit cells, one for each lane, of which an operation reads only as many
// low bits as its type has. The spare cell keeps one lane's registers out of the same cache sets.
enum { PTX_ROW = PTX_WARP_SIZE + 1 };

// The registers that begin every frame.
enum {
    PTX_ZERO,
    PTX_SINK,
    PTX_CARRY,
    PTX_FRAME_POINTER, // local addresses, like the stack pointer
    PTX_STACK_POINTER,
    PTX_CALL_SITE,
    PTX_FIXED_REGISTERS,
};

// Every thread has its stack at the same local addresses, below this one.
#define PTX_STACK_TOP UINT64_C(0x1000000)
#define PTX_WINDOW_SIZE UINT64_C(0x100000000)
#define PTX_LOCAL_WINDOW SIM_WINDOWS
#define PTX_SHARED_WINDOW (SIM_WINDOWS + PTX_WINDOW_SIZE)
#define PTX_FIRST_FUNCTION_ADDRESS UINT64_C(0x100000)
enum { PTX_FUNCTION_SPACING = 128 };

typedef enum { PTX_BITS, PTX_UNSIGNED, PTX_SIGNED, PTX_FLOAT, PTX_BFLOAT, PTX_PREDICATE } PtxKind;

typedef struct {
    uint8_t kind;
    uint8_t bits;
    bool is_pair; // two values side by side, as in f16x2
} PtxType;

static inline unsigned ptx_type_bytes(PtxType type) {
    return (type.bits + 7U) / 8 << type.is_pair;
}

typedef enum { PTX_NEAREST, PTX_TOWARDS_ZERO, PTX_DOWN, PTX_UP } PtxRounding;

typedef enum { PTX_FALLS_THROUGH, PTX_JUMPS, PTX_BRANCHES, PTX_SWITCHES, PTX_ENDS } PtxFlow;

// Ranks order a module's operations so that every path leads to higher ones, and lanes that have
// parted meet again if the lowest always runs first. An edge back into a loop ranks after its body.
typedef struct {
    const PtxOp *op;
    uint32_t index; // of the operation in its function
    uint32_t rank;
} PtxEdge;

typedef struct {
    uint32_t count;
    PtxEdge edges[];
} PtxJumpTable;

// Parameters are variables in the frames of caller and callee.
typedef struct {
    const PtxFunction *caller;
    PtxFunction *callee; // NULL if called through a pointer
    PtxParameter result;
    uint32_t argument_count;
    PtxParameter arguments[];
} PtxCall;

enum { PTX_OPERANDS = 6 };

// An operand is a register plus a constant, which covers immediates (PTX_ZERO plus the value),
// addresses, stack variables and negated predicates.
struct PtxOp {
    PtxCode code;
    uint32_t cell[PTX_OPERANDS]; // register numbers; once allocated, their rows' offsets
    uint8_t variant, mode;       // the instruction's own choices
    uint8_t unused_bits;         // 64 less the type's width
    uint8_t count;               // of a vector's elements
    uint32_t ordinal;            // how many of the function's instructions precede this one
    uint64_t constant[PTX_OPERANDS];
    union {
        PtxEdge edge;
        PtxJumpTable *table;
        PtxCall *call;
        const PtxFunction *function; // that a return leaves
    };
    uint32_t rank;
    PtxType type, source_type;
    uint8_t rounding;
    bool flushes, saturates;
    uint8_t flow;
    uint8_t written; // a bit for each operand that is a destination
    bool is_call;
    uint32_t file, line;
};

// A function that the driver provides. It gets the lane's arguments and returns the result.
enum { PTX_SYSCALL_ARGUMENTS = 5 };
typedef uint64_t PtxSyscall(PtxWarp *warp, unsigned lane, const uint64_t *arguments);

struct PtxFunction {
    const PtxModule *module;
    const char *name;
    uint64_t address;
    bool is_kernel, is_address_taken, is_called;
    uint32_t unit;
    uint32_t most_registers; // that its unit was compiled for; zero if not limited
    PtxSyscall *syscall;
    PtxOp *ops; // NULL unless defined; one more follows the last, to hold an ordinal
    uint32_t op_count;
    uint32_t register_count;
    uint32_t frame_bytes, frame_alignment;
    PtxParameter result, *parameters;
    uint32_t parameter_count, parameter_bytes;
    uint32_t stack_bytes;
    uint32_t most_threads, required_block[3];
};

static inline uint64_t ptx_function_index(const PtxFunction *function) {
    return (function->address - PTX_FIRST_FUNCTION_ADDRESS) / PTX_FUNCTION_SPACING;
}

typedef struct {
    uint32_t unit, number;
    const char *path;
} PtxSourceFile;

// A growing array.
#define PTX_LIST(Type)                                                                             \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
#define PTX_APPEND(list)                                                                           \
    ((list).items =                                                                                \
         ptx_make_room((list).items, (list).count, &(list).capacity, sizeof *(list).items),        \
     &(list).items[(list).count++])
// NOLINTEND(bugprone-sizeof-expression)

static inline void *ptx_make_room(void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    *capacity = *capacity * 2 + 16;
    return sim_resize(items, *capacity, size);
}

struct PtxModule {
    SimDevice *device; // NULL if the text is only being checked
    unsigned target;
    PtxSymbols symbols;
    PTX_LIST(PtxFunction *) functions;
    PTX_LIST(PtxSourceFile) files;
    PTX_LIST(uint64_t) variables; // device allocations
    PTX_LIST(void *) owned;       // host allocations
    uint32_t shared_bytes;
    uint32_t rank_count;
    bool uses_heap;
};

// Returns zeroed memory that lasts as long as the module.
void *ptx_own(PtxModule *module, size_t count, size_t size);
const char *ptx_own_text(PtxModule *module, PtxText text);

// Sets each kernel's stack_bytes.
void ptx_bound_stacks(PtxModule *module);

static inline uint64_t ptx_align(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

#endif
