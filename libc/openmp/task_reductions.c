// A group's tasks run one after another on one thread, so they can all use that thread's variable.
#include "libc/openmp/state.h"

struct task_reduction_item {
    char *own, *original; // they differ under a reduction clause with the task modifier
    size_t size;
    void *initialise, *finish, *combine;
    uint32_t flags;
};

void *__kmpc_taskred_init(int32_t caller UNUSED, int32_t count UNUSED,
                          const struct task_reduction_item *items UNUSED) {
    return NULL;
}

void *__kmpc_taskred_modifier_init(CALL_SITE, int32_t is_worksharing UNUSED, int32_t count,
                                   const struct task_reduction_item *items) {
    __lanec_omp_task_reductions = (struct task_reductions){items, (uint32_t)count};
    return NULL;
}

void __kmpc_task_reduction_modifier_fini(CALL_SITE, int32_t is_worksharing UNUSED) {
    __lanec_omp_task_reductions.count = 0;
}

// A task in another function may name the original, which the whole team shares.
void *__kmpc_task_reduction_get_th_data(int32_t caller UNUSED, void *group UNUSED, char *variable) {
    struct task_reductions reductions = __lanec_omp_task_reductions;
    for (uint32_t i = 0; i < reductions.count; i++)
        if (variable == reductions.items[i].original)
            return reductions.items[i].own;
    return variable;
}
