#include "loader/sim/core/names.h"
#include "loader/sim/ptx/warp.h"

#include <inttypes.h>

enum { INNERMOST_FRAMES = 12, OUTERMOST_FRAMES = 4 };

const struct ptx_function *ptx_function_of(const struct ptx_module *module,
                                           const struct ptx_op *op) {
    struct ptx_function *const *function = module->functions.items;
    while ((uintptr_t)op - (uintptr_t)(*function)->ops >= (*function)->op_count * sizeof *op)
        function++;
    return *function;
}

static void print_frame(const struct ptx_module *module, const struct ptx_op *op, FILE *out) {
    const struct ptx_function *function = ptx_function_of(module, op);
    fputs("lanec-sim:     in ", out);
    sim_print_function_name(function->name, out);
    for (uint32_t i = 0; i < module->files.count && op->line; i++) {
        if (module->files.items[i].unit == function->unit &&
            module->files.items[i].number == op->file) {
            fprintf(out, " at %s:%" PRIu32, module->files.items[i].path, op->line);
            break;
        }
    }
    fputc('\n', out);
}

void ptx_print_backtrace(const struct sim_warp *core, unsigned lane, FILE *out) {
    const struct ptx_warp *warp = (const struct ptx_warp *)core;
    struct ptx_group group = *ptx_group_of(warp, lane);
    for (uint32_t shown = 0;; group = ptx_caller(warp, &group), shown++) {
        if (shown < INNERMOST_FRAMES || group.depth < OUTERMOST_FRAMES)
            print_frame(warp->launch->kernel->module, group.op, out);
        else if (shown == INNERMOST_FRAMES)
            fprintf(out, "lanec-sim:     ... %" PRIu32 " more calls\n",
                    group.depth + 1 - OUTERMOST_FRAMES);
        if (!group.depth)
            return;
    }
}
