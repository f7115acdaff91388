// The stack that a kernel is known to need, which a driver provides whatever the limit is. As in
// ptxas, only recursion spoils the count; a call by pointer adds nothing here.
#include "loader/sim/ptx/program.h"

#include <stdlib.h>

enum { DEEPEST_CHAIN = 1000 };

#define UNBOUNDED UINT32_MAX

struct need {
    bool visited;
    uint32_t bytes;
};

static uint32_t own_bytes(const struct ptx_function *function) {
    return function->frame_bytes + function->frame_alignment - 8;
}

// A function counts as unbounded while it is being visited, which is what recursion then finds.
static uint32_t need_of(const struct ptx_function *function, struct need *needs, unsigned depth) {
    if (!function || depth > DEEPEST_CHAIN)
        return UNBOUNDED;
    struct need *need = &needs[ptx_function_index(function)];
    if (need->visited)
        return need->bytes;
    *need = (struct need){true, UNBOUNDED};
    uint64_t deepest = 0;
    for (uint32_t i = 0; i < function->op_count && deepest != UNBOUNDED; i++) {
        const struct ptx_op *op = &function->ops[i];
        bool is_direct = op->is_call && op->call->callee;
        uint32_t callee = is_direct ? need_of(op->call->callee, needs, depth + 1) : 0;
        deepest = callee > deepest ? callee : deepest;
    }
    uint64_t total = deepest + (function->ops ? own_bytes(function) : 0);
    return need->bytes = total < UNBOUNDED ? (uint32_t)total : UNBOUNDED;
}

void ptx_bound_stacks(struct ptx_module *module) {
    struct need *needs = sim_new(module->functions.count, sizeof *needs);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        struct ptx_function *kernel = module->functions.items[i];
        if (!kernel->is_kernel)
            continue;
        uint32_t need = need_of(kernel, needs, 0);
        kernel->stack_bytes =
            (need == UNBOUNDED ? own_bytes(kernel) : need) - kernel->parameter_bytes;
    }
    free(needs);
}
