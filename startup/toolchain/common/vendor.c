#include "startup/toolchain/common/vendor.h"

#include "startup/toolchain/common/base.h"
#include "startup/toolchain/workarounds/opencl_names.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The oldest GPU and PTX version that lanec's code needs; a driver compiles them for any newer GPU.
#define NVPTX_BASE_PROCESSOR "sm_75"
#define NVPTX_BASE_FEATURE "--cuda-feature=+ptx78"

enum { KIB = 1024 };

unsigned generation_of(const char *processor) {
    const char *number = processor + strcspn(processor, "0123456789");
    // AMD's names end in one character each for the minor version and the stepping.
    bool ends_in_stepping = after_prefix(processor, "gfx") && !strchr(processor, '-');
    int length = (int)strlen(number) - (ends_in_stepping ? 2 : 0);
    return (unsigned)strtoul(formatted("%.*s", length, number), NULL, 10);
}

// The oldest PTX version that knows the processor.
static const char *const *ptx_version_flags(const char *processor) {
    static const struct {
        const char *prefix, *flags[2];
    } versions[] = {{"sm_88", {"--cuda-feature=+ptx90"}}, {"sm_90a", {"--cuda-feature=+ptx80"}},
                    {"sm_10", {"--cuda-feature=+ptx88"}}, {"sm_11", {"--cuda-feature=+ptx90"}},
                    {"sm_12", {"--cuda-feature=+ptx88"}}, {"", {NVPTX_BASE_FEATURE}}};
    // Not -march, which the link step takes as the request for a cubin.
    static const char *const portable[] = {
        NVPTX_BASE_FEATURE, "-Xclang", "-target-cpu", "-Xclang", NVPTX_BASE_PROCESSOR, NULL};
    for (size_t i = 0; processor && i < COUNT(versions); i++)
        if (after_prefix(processor, versions[i].prefix))
            return versions[i].flags;
    return portable;
}

static const char *const *no_flags(const char *processor) {
    (void)processor;
    return NULL;
}

static const char *nvidia_base_processor(void) {
    return NVPTX_BASE_PROCESSOR;
}

// The GPU that AMD's runtime will report. The kernel driver gives each GPU's version as
// major * 10000 + minor * 100 + stepping.
static const char *installed_amd_processor(void) {
    const char *override = getenv("HSA_OVERRIDE_GFX_VERSION");
    unsigned major, minor, stepping;
    if (override && sscanf(override, "%u.%u.%u", &major, &minor, &stepping) == 3)
        return formatted("gfx%u%x%x", major, minor, stepping);
    static const char key[] = "gfx_target_version ";
    glob_t nodes = {0};
    glob("/sys/class/kfd/kfd/topology/nodes/*/properties", 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++) {
        const char *text = read_file(nodes.gl_pathv[i], &(size_t){0});
        const char *line = text ? strstr(text, key) : NULL;
        unsigned long version = line ? strtoul(line + strlen(key), NULL, 10) : 0;
        if (version)
            return formatted("gfx%lu%lx%lx", version / 10000, version / 100 % 100, version % 100);
    }
    return "gfx942";
}

static const char *features_as_asked(const char *processor, const char *asked) {
    (void)processor;
    return asked;
}

static const char *amd_features(const char *processor, const char *asked) {
    // libc and the loader tell AMD's families apart by their lane count.
    if (generation_of(processor) >= 10 && strstr(asked, "+wavefrontsize64"))
        fatal("lanec runs %s with 32 lanes only; leave out -mwavefrontsize64", processor);
    // With 16-bit registers, LLVM 22 sometimes copies only half of a 32-bit value.
    if (generation_of(processor) >= 11)
        return formatted("%s%s-real-true16", asked, *asked ? "," : "");
    return asked;
}

// Of the 512 KiB of local memory, the driver keeps some.
static struct gpu_limits nvidia_limits(const char *processor) {
    (void)processor;
    return (struct gpu_limits){508 * KIB, 48 * KIB};
}

// A stack is the most scratch that a wave can be given, divided among its lanes.
const struct amd_family *amd_family(const char *processor) {
    static const struct amd_family families[] = {
        {"gfx90a", {131056, 64 * KIB}, false, true}, {"gfx94", {131056, 64 * KIB}, true, true},
        {"gfx9-4", {131056, 64 * KIB}, true, true},  {"gfx95", {131056, 160 * KIB}, true, true},
        {"gfx9", {131056, 64 * KIB}, false, false},  {"gfx10", {262112, 64 * KIB}, false, false},
        {"gfx11", {262136, 64 * KIB}, true, false},  {"", {2097144, 64 * KIB}, true, false}};
    const struct amd_family *family = families;
    while (!after_prefix(processor, family->prefix))
        family++;
    return family;
}

static struct gpu_limits amd_limits(const char *processor) {
    return amd_family(processor)->limits;
}

const struct vendor vendors[VENDOR_COUNT] = {
    {
        .id = NVIDIA,
        .architecture = "nvptx64",
        .triple = "nvptx64-nvidia-cuda",
        .compile_flags = (const char *const[]){"-Wno-unknown-cuda-version", NULL},
        .linker_flag = "-B",
        .linker = "bin",
        // ptxas refuses full debug information beside optimised code, such as libc's.
        .debug_flag = "-gline-directives-only",
        .instruction_set_flags = ptx_version_flags,
        .own_shared_flags = 0,
        .default_processor = nvidia_base_processor,
        .portable_processor = NVPTX_BASE_PROCESSOR,
        .oldest_processor = NVPTX_BASE_PROCESSOR,
        .features = features_as_asked,
        .limits = nvidia_limits,
        .longest_function = 2000,
        .stack_space = 0,
        .is_stack_address = "llvm.nvvm.isspacep.local",
        .thread_id = "llvm.nvvm.read.ptx.sreg.tid",
        .block_id = "llvm.nvvm.read.ptx.sreg.ctaid",
        .constraints = {"r", "l", "f", "d"},
        // A statement ends in punctuation.
        .assembly_start = "//|/\\*|[{.@]|[^;:]*:|[a-z0-9]+\\.[^;]*;|"
                          "(exit|trap|ret|brkpt|bra|call|pmevent)\\b[^;]*;",
    },
    {
        .id = AMD,
        .architecture = "amdgcn",
        .triple = "amdgcn-amd-amdhsa",
        .compile_flags =
            (const char *const[]){"-nogpulib", "-mcode-object-version=5",
                                  "-Wno-error=atomic-alignment", IGNORE_OPENCL_NAMES, NULL},
        .linker_flag = "--ld-path=",
        .linker = "bin/lanec-link",
        .debug_flag = NULL,
        .instruction_set_flags = no_flags,
        .own_shared_flags = 1, // a code object is itself a shared object
        .default_processor = installed_amd_processor,
        .portable_processor = "",
        .oldest_processor = "gfx900",
        .features = amd_features,
        .limits = amd_limits,
        .longest_function = 600,
        .stack_space = 5,
        .is_stack_address = "llvm.amdgcn.is.private",
        .thread_id = "llvm.amdgcn.workitem.id",
        .block_id = "llvm.amdgcn.workgroup.id",
        .constraints = {"v", "v", "v", "v"},
        // A statement starts with its unit, as in s_nop or v_mov_b32.
        .assembly_start = ";|//|/\\*|\\.|[^[:space:]]*:|[a-z]+_[a-z]",
    },
};

const struct vendor *vendor_of_triple(const char *triple) {
    const char *architecture = formatted("%.*s", (int)strcspn(triple, "-"), triple);
    bool is_for_graphics = strstr(triple, "-amdpal") || strstr(triple, "-mesa3d");
    for (size_t i = 0; !is_for_graphics && i < VENDOR_COUNT; i++)
        if (strcmp(architecture, vendors[i].architecture) == 0)
            return &vendors[i];
    return NULL;
}
