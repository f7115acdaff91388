// lanec-clang and lanec-clang++: run clang with the flags that make it compile to bitcode against
// lanec's headers, and link through lanec's link step. Commands for other targets pass through
// untouched.
#include "startup/toolchain/common/base.h"
#include "startup/toolchain/common/inlining.h"
#include "startup/toolchain/common/vendor.h"
#include "startup/toolchain/driver/clang.h"
#include "startup/toolchain/driver/inputs.h"
#include "startup/toolchain/driver/instrumentation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What the user's arguments ask for.
struct request {
    const struct vendor *vendor; // NULL for a target that is not ours
    const char *march;
    bool debug_info, openmp, openmp_simd;
    const char *offload_flag;
    struct strings flags, link_flags;
};

// clang's GPU toolchains keep these from the linker.
static const char *const link_step_flags[] = {"-nostdlib", "-nostartfiles", "-nodefaultlibs",
                                              "-nolibc", "-shared"};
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

static struct request read_request(struct strings arguments) {
    struct request request = {0};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *flag = arguments.items[i], *value;
        if (strcmp(flag, "--") == 0)
            break;
        add_string(&request.flags, flag);
        if ((value = after_prefix(flag, "--target=")))
            request.vendor = vendor_of_triple(value);
        else if (strcmp(flag, "-target") == 0 && i + 1 < arguments.count)
            request.vendor = vendor_of_triple(arguments.items[++i]);
        else if ((value = after_prefix(flag, "-march=")))
            request.march = value;
        else if (strcmp(flag, "-g0") == 0 || strcmp(flag, "-ggdb0") == 0)
            request.debug_info = false;
        else if (asks_for_debug_info(flag))
            request.debug_info = true;
        else if (strcmp(flag, "-fopenmp") == 0 || after_prefix(flag, "-fopenmp=") ||
                 strcmp(flag, "-fno-openmp") == 0)
            request.openmp = !after_prefix(flag, "-fno-");
        else if (strcmp(flag, "-fopenmp-simd") == 0 || strcmp(flag, "-fno-openmp-simd") == 0)
            request.openmp_simd = !after_prefix(flag, "-fno-");
        else if (after_prefix(flag, "-fopenmp-targets") || after_prefix(flag, "--offload-arch"))
            request.offload_flag = flag;
        else if (is_one_of(flag, link_step_flags, COUNT(link_step_flags)))
            add_string(&request.link_flags, formatted("-Wl,%s", flag));
        else if (strcmp(flag, "-Xcuda-ptxas") == 0 && i + 1 < arguments.count)
            ADD(&request.link_flags, "-Xlinker",
                formatted("--ptxas-option=%s", arguments.items[++i]));
        else if (takes_value(flag))
            i++;
    }
    return request;
}

// clang refuses OpenMP for a GPU, or takes it for the target of an offload. The plugin turns on the
// host's form.
static void add_openmp_flags(struct strings *command, struct request request) {
    ADD(command, "-fno-openmp", "-fno-openmp-simd");
    if (request.openmp && request.offload_flag)
        fatal("%s is not supported: the whole program runs on the GPU, and its target regions "
              "where they are",
              request.offload_flag);
    if (request.openmp)
        ADD(command, "-D_OPENMP=201511");
    if (request.openmp || request.openmp_simd)
        ADD(command, "-Xclang", "-plugin-arg-lanec-openmp", "-Xclang",
            request.openmp ? "all" : "simd");
}

// libc++'s headers wrap C's, and so come before them.
static void add_header_folders(struct strings *command, struct request request, const char *home) {
    const char *libc = formatted("%s/include", home);
    ADD(command, "-Xclang", "-c-isystem", "-Xclang", libc);
    if (!is_one_of("-nostdinc++", request.flags.items, request.flags.count))
        ADD(command, "-cxx-isystem", formatted("%s/c++", libc), "-cxx-isystem", CXX_HEADERS);
    ADD(command, "-cxx-isystem", libc);
}

// As clang does, the driver takes its language from its name.
static const char *language_suffix(void) {
    return strstr(program_invocation_short_name, "++") ? "++" : "";
}

static struct strings gpu_command(struct request request, char **arguments) {
    const char *home = formatted("%s/lib/lanec", folder_above_executable(2));
    const struct vendor *vendor = request.vendor;
    struct strings command = {0};
    // Flags such as -pthread and -static mean nothing here, and must not trip -Werror.
    ADD(&command, formatted("%s%s", CLANG, language_suffix()), "-Qunused-arguments",
        "-fmath-errno");
    static const char *const llvm_options[] = {INLINING_OPTIONS};
    for (size_t i = 0; i < COUNT(llvm_options); i++)
        ADD(&command, "-Xclang", "-mllvm", "-Xclang", llvm_options[i]);
    add_all(&command, vendor->instruction_set_flags(request.march));
    ADD(&command, PLATFORM_MACROS);
    // To ask for remarks, of no pass, has clang keep source lines without -g. Ours name them.
    ADD(&command, "-Xclang", "-Rpass-analysis=^$");
    // For AMD the default is hidden, and clang refuses a target update of a hidden variable.
    if (request.openmp)
        ADD(&command, "-fvisibility=default");
    add_users_arguments(&command, vendor, arguments);
    add_all(&command, request.link_flags.items);
    // As a builtin, printf would become the vendor's own.
    ADD(&command, "-flto", "-fno-builtin-printf", "-fno-stack-protector", "-nostdlibinc");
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
    add_all(&command, vendor->compile_flags);
    if (request.debug_info)
        ADD(&command, vendor->debug_flag);
    return command;
}

// The clang that this driver shadows. The variable stops wrappers from calling each other for ever.
static const char *shadowed_clang(void) {
    const char *own_clang = formatted("%s%s", CLANG, language_suffix());
    if (getenv("LANEC_CLANG_FORWARDED"))
        return own_clang;
    setenv("LANEC_CLANG_FORWARDED", "1", 1);
    static const char *const own_names[] = {"clang", "clang++", "lanec-clang", "lanec-clang++"};
    const char *own_folder = formatted("%s/", folder_above_executable(1));
    struct strings candidates = find_on_path(formatted("clang%s", language_suffix()));
    for (size_t i = 0; i < candidates.count; i++) {
        const char *path = realpath(candidates.items[i], NULL);
        const char *name = path ? after_prefix(path, own_folder) : NULL;
        if (!name || !is_one_of(name, own_names, COUNT(own_names)))
            return candidates.items[i];
    }
    return own_clang;
}

int main(int argc, char **argv) {
    struct request request = read_request(expand_response_files(argc, argv));
    struct strings command = {0};
    if (!request.vendor) {
        add_string(&command, shadowed_clang());
        add_all(&command, (const char *const *)argv + 1);
    } else {
        command = gpu_command(request, argv + 1);
    }
    execvp(command.items[0], (char *const *)command.items);
    fatal("cannot run %s: %s", command.items[0], strerror(errno));
}
