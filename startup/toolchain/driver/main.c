// lanec-clang and lanec-clang++: run clang with the flags that make it compile to bitcode against
// lanec's headers, and link through lanec's link step. Commands for other targets pass through
// untouched.
#include "startup/toolchain/common/base.h"
#include "startup/toolchain/common/inlining.h"
#include "startup/toolchain/common/vendor.h"
#include "startup/toolchain/driver/clang.h"
#include "startup/toolchain/driver/inputs.h"
#include "startup/toolchain/driver/instrumentation.h"
#include "startup/toolchain/driver/other_targets.h"
#include "startup/toolchain/driver/processor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What the user's arguments ask for.
struct request {
    const struct vendor *vendor; // NULL for a target that is not ours
    const char *processor, *offload_flag, *cuda_folder;
    bool debug_info, openmp, openmp_simd;
    struct strings flags;      // without their values
    struct strings for_clang;  // all the words that the driver does not take for itself
    struct strings link_flags; // for the link step
};

// clang's GPU toolchains keep these from the linker.
static const char *const link_step_flags[] = {
    "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-nolibc", "-shared", "-s", "-t"};
static const char *const link_step_flags_with_value[] = {"-T", "-u"};
static const char *const offload_flags[] = {"--offload-arch", "-fopenmp-targets",
                                            "-Xoffload-linker", "-Xopenmp-target"};
static const char *const debug_flags[] = {"-g", "-g1", "-g2", "-g3", "-gmlt", "-gline-tables-only"};

// For GPUs, clang refuses these builtins or makes invalid code of them. Programs use the current
// frame's address to measure their stack; other frames are unknown, so null.
static const char *const builtin_macros[] = {
    "-D__builtin_frame_address(level)=__extension__((void *)((level) ? 0 : &(char){0}))",
    "-D__builtin_setjmp(buffer)=__extension__({ __attribute__((__returns_twice__)) int "
    "__lanec_setjmp(void *); __lanec_setjmp(buffer); })",
    "-D__builtin_longjmp(buffer,value)=__extension__({ __attribute__((__noreturn__)) void "
    "__lanec_longjmp(void *, int); __lanec_longjmp(buffer, value); })",
    NULL};

// A small integer is read as the eight bytes that the link step makes of it.
#define SAMPLE "*(__typeof__(type) *)0"
#define IS_SMALL_INTEGER                                                                           \
    "sizeof(type) < 8 && (__builtin_classify_type(" SAMPLE ") < 5 || "                             \
    "__builtin_classify_type(" SAMPLE ") == 18)"
static const char va_arg_macro[] =
    "-D__builtin_va_arg(list,type)=__extension__ __builtin_choose_expr(" IS_SMALL_INTEGER
    ", (__typeof__(__builtin_choose_expr(" IS_SMALL_INTEGER ", " SAMPLE
    ", 0)))__builtin_va_arg(list, unsigned long), __builtin_va_arg(list, type))";

static bool asks_for_debug_info(const char *flag) {
    return is_one_of(flag, debug_flags, COUNT(debug_flags)) || after_prefix(flag, "-ggdb") ||
           after_prefix(flag, "-gdwarf");
}

static bool is_for_offloading(const char *flag) {
    for (size_t i = 0; i < COUNT(offload_flags); i++)
        if (after_prefix(flag, offload_flags[i]))
            return true;
    return false;
}

// `next` is the word that is the flag's value, or NULL.
static void note_flag(struct request *request, const char *flag, const char *next) {
    const char *value;
    if ((value = after_prefix(flag, "--target=")))
        request->vendor = vendor_of_triple(value);
    else if (strcmp(flag, "-target") == 0 && next)
        request->vendor = vendor_of_triple(next);
    else if (strcmp(flag, "-g0") == 0 || strcmp(flag, "-ggdb0") == 0)
        request->debug_info = false;
    else if (asks_for_debug_info(flag))
        request->debug_info = true;
    else if (strcmp(flag, "-fopenmp") == 0 || after_prefix(flag, "-fopenmp=") ||
             strcmp(flag, "-fno-openmp") == 0)
        request->openmp = !after_prefix(flag, "-fno-");
    else if (strcmp(flag, "-fopenmp-simd") == 0 || strcmp(flag, "-fno-openmp-simd") == 0)
        request->openmp_simd = !after_prefix(flag, "-fno-");
    else if (is_for_offloading(flag))
        request->offload_flag = flag;
    else if ((value = after_prefix(flag, "--cuda-path=")))
        request->cuda_folder = value;
    else if (is_one_of(flag, link_step_flags, COUNT(link_step_flags)))
        add_string(&request->link_flags, formatted("-Wl,%s", flag));
    else if (is_one_of(flag, link_step_flags_with_value, COUNT(link_step_flags_with_value)) && next)
        ADD(&request->link_flags, "-Xlinker", flag, "-Xlinker", next);
    else if (strcmp(flag, "-Xcuda-ptxas") == 0 && next)
        ADD(&request->link_flags, "-Xlinker", formatted("--ptxas-option=%s", next));
}

// Whether it is one that clang must not see.
static bool take_flag(struct request *request, const char *flag) {
    const char *value;
    if ((value = after_prefix(flag, "-march=")) || (value = after_prefix(flag, "-mcpu=")))
        request->processor = value;
    else if (after_prefix(flag, "--ptxas-path="))
        ADD(&request->link_flags, "-Xlinker", flag);
    else if (strcmp(flag, "-startfiles") == 0)
        ADD(&request->link_flags, "-Wl,-startfiles");
    else
        return false;
    return true;
}

static struct request read_request(struct strings arguments) {
    struct request request = {0};
    size_t i = 0;
    for (; i < arguments.count && strcmp(arguments.items[i], "--") != 0; i++) {
        const char *flag = arguments.items[i];
        const char *next =
            takes_value(flag) && i + 1 < arguments.count ? arguments.items[++i] : NULL;
        add_string(&request.flags, flag);
        note_flag(&request, flag, next);
        if (!take_flag(&request, flag))
            ADD(&request.for_clang, flag, next);
    }
    add_all(&request.for_clang, arguments.items ? arguments.items + i : NULL);
    return request;
}

static bool has_flag(struct request request, const char *flag) {
    return is_one_of(flag, request.flags.items, request.flags.count);
}

static void refuse_flags_without_effect(struct request request) {
    if (request.offload_flag)
        fatal("%s is not supported: the whole program runs on the GPU, and its target regions "
              "where they are",
              request.offload_flag);
    for (size_t i = 0; i < request.flags.count; i++) {
        const char *flag = request.flags.items[i];
        if (after_prefix(flag, "-mcode-object-version=") && !strpbrk(flag, "56"))
            fatal("%s is not supported: an image has version 5, or 6 for a generic target", flag);
    }
}

// clang refuses OpenMP for a GPU, or takes it for the target of an offload. The plugin turns on the
// host's form.
static void add_openmp_flags(struct strings *command, struct request request) {
    ADD(command, "-fno-openmp", "-fno-openmp-simd");
    if (request.openmp)
        ADD(command, "-D_OPENMP=201511");
    if (request.openmp || request.openmp_simd)
        ADD(command, "-Xclang", "-plugin-arg-lanec-openmp", "-Xclang",
            request.openmp ? "all" : "simd");
}

// libc++'s headers wrap C's, and so come before them.
static void add_header_folders(struct strings *command, struct request request, const char *home) {
    if (has_flag(request, "-nostdinc") || has_flag(request, "-nostdlibinc"))
        return;
    const char *libc = formatted("%s/include", home);
    ADD(command, "-Xclang", "-c-isystem", "-Xclang", libc);
    if (!has_flag(request, "-nostdinc++"))
        ADD(command, "-cxx-isystem", formatted("%s/c++", libc), "-cxx-isystem", CXX_HEADERS);
    ADD(command, "-cxx-isystem", libc);
}

// The link step takes NVIDIA's tools from PATH.
static void prefer_tools_in(const char *cuda_folder) {
    const char *path = getenv("PATH");
    setenv("PATH", formatted("%s/bin%s%s", cuda_folder, path ? ":" : "", path ? path : ""), 1);
}

static struct strings gpu_command(struct request request) {
    refuse_flags_without_effect(request);
    if (request.cuda_folder)
        prefer_tools_in(request.cuda_folder);
    const char *home = formatted("%s/lib/lanec", folder_above_executable(2));
    const struct vendor *vendor = request.vendor;
    struct strings command = {0};
    // Flags such as -pthread and -static mean nothing here, and must not trip -Werror.
    ADD(&command, formatted("%s%s", CLANG, language_suffix()), "-Qunused-arguments",
        "-fmath-errno");
    static const char *const llvm_options[] = {INLINING_OPTIONS};
    for (size_t i = 0; i < COUNT(llvm_options); i++)
        ADD(&command, "-Xclang", "-mllvm", "-Xclang", llvm_options[i]);
    add_processor_flags(&command, vendor, request.processor);
    ADD(&command, PLATFORM_MACROS);
    // To ask for remarks, of no pass, has clang keep source lines without -g. Ours name them.
    ADD(&command, "-Xclang", "-Rpass-analysis=^$");
    // For AMD the default is hidden, and clang refuses a target update of a hidden variable.
    if (request.openmp)
        ADD(&command, "-fvisibility=default");
    add_users_arguments(&command, vendor, request.for_clang.items);
    add_all(&command, request.link_flags.items);
    // As a builtin, printf would become the vendor's own.
    ADD(&command, "-flto", "-fno-builtin-printf", "-fno-stack-protector", "-nostdlibinc");
    // As builtins these could not throw, which a cookie stream's function may.
    ADD(&command, "-fno-builtin-fprintf", "-fno-builtin-vfprintf");
    add_all(&command, builtin_macros);
    ADD(&command, va_arg_macro);
    add_openmp_flags(&command, request);
    add_instrumentation(&command, request.flags);
    add_header_folders(&command, request, home);
    ADD(&command, formatted("-fplugin=%s/language.so", home),
        formatted("-fpass-plugin=%s/language.so", home));
    // The link step finishes the loops, so clang cannot tell whether a pragma has had its effect.
    ADD(&command, "-Xclang", "-mllvm", "-Xclang", "-lanec-hold-loops", "-Wno-pass-failed");
    ADD(&command, formatted("--target=%s", vendor->triple));
    ADD(&command, formatted("%s%s/%s", vendor->linker_flag, home, vendor->linker));
    ADD(&command, formatted("-B%s/%s", home, vendor->architecture)); // for -print-file-name
    add_all(&command, vendor->compile_flags);
    if (request.debug_info)
        ADD(&command, vendor->debug_flag);
    return command;
}

int main(int argc, char **argv) {
    struct strings arguments = expand_response_files(argc, argv);
    struct request request = read_request(arguments);
    if (request.vendor)
        return run_clang(gpu_command(request));
    argv[0] = (char *)shadowed_clang();
    if (request.openmp && request.offload_flag)
        refuse_lost_offloading(argv[0], arguments, request.offload_flag);
    execvp(argv[0], argv);
    fatal("cannot run %s: %s", argv[0], strerror(errno));
}
