// Decides how the image runs. libc, the later passes and the loader only read the answer.
#include "startup/toolchain/ir/library.h"
#include "startup/toolchain/link/link.h"
#include "startup/toolchain/runtime/loop_passes.h"

#include <string.h>

static const char *const need_workers[] = {
    SHARED_NAME(__lanec_start_thread), SHARED_NAME(__lanec_omp_start_team),
    SHARED_NAME(__lanec_omp_stand_for_team), SHARED_NAME(__lanec_omp_stand_for_league),
    PARALLEL_FOR_FUNCTION};

bool needs_workers(const char *name) {
    return is_one_of(name, need_workers, COUNT(need_workers));
}

// Says where the program's own code sets out for that function of libc. NULL if it nowhere does.
static const char *describe_use(LLVMModuleRef program, const char *name) {
    struct values way = way_to(LLVMGetNamedFunction(program, name));
    for (size_t i = way.count; i-- > 1;) {
        const char *user = name_of(way.items[i - 1]), *used = name_of(way.items[i]);
        if (i > 1 && LLVMIsAFunction(way.items[i - 1]) && is_library_function(way.items[i - 1]))
            continue;
        // clang adds a dot and more to the name of the function that a region was in.
        if (after_prefix(used, "__lanec_omp_") || after_prefix(used, "__kmpc_"))
            return formatted("'%s' has an OpenMP region",
                             readable_name(formatted("%.*s", (int)strcspn(user, "."), user)));
        return formatted("'%s' uses %s", readable_name(user), used);
    }
    return NULL;
}

static const char *why_workers(LLVMModuleRef program) {
    const char *reason = NULL;
    for (size_t i = 0; !reason && i < COUNT(need_workers); i++)
        reason = describe_use(program, need_workers[i]);
    return reason;
}

bool is_own_kernel(LLVMValueRef function) {
    return is_kernel(function) && !is_startup_kernel(function) &&
           !after_prefix(name_of(function), MODE_PREFIX);
}

static const char *own_kernel_of(LLVMModuleRef program) {
    struct values functions = definitions_of(program);
    for (size_t i = 0; i < functions.count; i++)
        if (is_own_kernel(functions.items[i]))
            return readable_name(name_of(functions.items[i]));
    return NULL;
}

// An instance is one lane, so its regions and loops run serially.
static void check_ensemble(const struct options *options, LLVMModuleRef program) {
    static const char refusal[] = "--mode=ensemble cannot work";
    const char *threads = describe_use(program, SHARED_NAME(__lanec_start_thread)),
               *barrier = describe_use(program, SHARED_NAME(__lanec_sync_grid)),
               *mpi = describe_use(program, "MPI_Init_thread"), *kernel = own_kernel_of(program);
    if (threads)
        fatal("%s: %s, and an instance has only one thread", refusal, threads);
    if (mpi)
        fatal("%s: %s, and an instance cannot be a rank", refusal, mpi);
    if (barrier)
        fatal("%s: %s, which needs --mode=grid", refusal, barrier);
    if (kernel)
        fatal("%s: the program has a kernel of its own, '%s', which needs --mode=kernels", refusal,
              kernel);
    if (options->no_startup)
        fatal("%s: -nostartfiles leaves out the kernel that runs the instances", refusal);
}

static enum lanec_mode decide_mode(const struct options *options, LLVMModuleRef program) {
    if (options->mode == LANEC_MODE_ENSEMBLE) {
        check_ensemble(options, program);
        return options->mode;
    }
    const char *threads = why_workers(program), *kernel = own_kernel_of(program);
    // A kernel that an application launches has no workers, and its threads no contexts.
    if (threads && kernel)
        fatal("%s, which needs a program that starts at main, and this one has a kernel of its "
              "own, '%s'",
              threads, kernel);
    enum lanec_mode natural = threads                       ? LANEC_MODE_WORKERS
                              : kernel || options->for_nvcc ? LANEC_MODE_KERNELS
                                                            : LANEC_MODE_GRID;
    enum lanec_mode mode = options->gives_mode ? options->mode : natural;
    if (mode == LANEC_MODE_WORKERS && options->no_startup)
        fatal("%s, and -nostartfiles leaves out the kernel that starts them",
              threads ? formatted("%s, which needs workers", threads) : "workers were asked for");
    if (mode == natural)
        return mode;
    const char *refusal = formatted("--mode=%s cannot work", lanec_mode_name(mode));
    if (threads)
        fatal("%s: %s, which needs --mode=workers", refusal, threads);
    if (kernel)
        fatal("%s: the program has a kernel of its own, '%s', which needs --mode=kernels", refusal,
              kernel);
    if (mode == LANEC_MODE_KERNELS)
        fatal("%s: the program has no kernel of its own", refusal);
    const char *barrier = describe_use(program, SHARED_NAME(__lanec_sync_grid));
    if (barrier)
        fatal("%s: %s, which needs --mode=grid", refusal, barrier);
    return mode;
}

void expect_wide_loops(const struct options *options, LLVMModuleRef program) {
    if (options->gives_mode ? options->mode == LANEC_MODE_WORKERS : why_workers(program) != NULL)
        keep_for_wide_loops(program);
}

void settle_mode(const struct options *options, LLVMModuleRef program) {
    enum lanec_mode mode = decide_mode(options, program);
    record_mode(program, mode);
    choose_start_up(program, mode);
    define_constant(program, SHARED_NAME(__lanec_mode), integer(32, mode));
}
