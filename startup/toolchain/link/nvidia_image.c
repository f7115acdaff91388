// Writes PTX, or with -march a cubin through NVIDIA's ptxas and nvlink.
#include "startup/toolchain/link/link.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The back end prints variables before it has seen a frame, so this one is added as text: in
// place of its declaration, or else at the end.
static char *with_image_needs(LLVMModuleRef program, LLVMMemoryBufferRef ptx) {
    struct lanec_image_needs needs = find_image_needs(program);
    uint64_t words[4];
    _Static_assert(sizeof words == sizeof needs, "each word is printed below");
    memcpy(words, &needs, sizeof needs);
    static const char declaration[] = ".extern .global .align 8 .b8 " LANEC_IMAGE_NEEDS "[32];\n";
    const char *text = formatted("%.*s", (int)LLVMGetBufferSize(ptx), LLVMGetBufferStart(ptx));
    const char *declared = strstr(text, declaration);
    return formatted("%.*s.visible .global .align 8 .u64 " LANEC_IMAGE_NEEDS "[4] = {%" PRIu64
                     ", %" PRIu64 ", %" PRIu64 ", %" PRIu64 "};\n%s",
                     (int)(declared ? (size_t)(declared - text) : strlen(text)), text, words[0],
                     words[1], words[2], words[3], declared ? declared + strlen(declaration) : "");
}

// Adds the user's options but for a limit on registers, which it returns. 0 for none.
static unsigned long add_all_but_limit(struct strings *command, struct strings options) {
    unsigned long limit = 0;
    for (size_t i = 0; i < options.count; i++) {
        const char *value =
            after_prefix(options.items[i] + strspn(options.items[i], "-"), "maxrregcount");
        if (!value) {
            add_string(command, options.items[i]);
            continue;
        }
        value = *value == '=' ? value + 1 : i + 1 < options.count ? options.items[++i] : "";
        limit = strtoul(value, NULL, 10);
    }
    return limit;
}

// As relocatable code. Otherwise ptxas copies every function whose address is taken into each
// kernel that calls by pointer, and a large program never finishes.
static const char *assemble(const struct options *options, const char *ptx,
                            enum lanec_ptx_unit unit) {
    const char *name = unit == LANEC_PTX_LIBRARY ? "libc" : "program";
    const char *source = scratch_path(formatted("%s.ptx", name)),
               *object = scratch_path(formatted("%s.o", name));
    char *text = allocate(strlen(ptx) + 1, 1);
    write_file(source, text, lanec_ptx_extract_unit(ptx, unit, text));
    struct strings command = {0};
    ADD(&command, options->ptxas ? options->ptxas : "ptxas", "-c", "-arch", options->processor,
        source, "-o", object);
    if (strstr(text, "\t.loc"))
        ADD(&command, "-lineinfo");
    unsigned long limit = add_all_but_limit(&command, options->ptxas_options);
    limit = limit ? limit : lanec_ptx_registers(ptx);
    if (unit == LANEC_PTX_LIBRARY && (!limit || limit > LANEC_LIBRARY_REGISTERS))
        limit = LANEC_LIBRARY_REGISTERS;
    if (limit)
        add_string(&command, formatted("-maxrregcount=%lu", limit));
    run_program(command);
    return object;
}

static void write_cubin(const struct options *options, const char *ptx) {
    struct strings command = {0};
    ADD(&command, "nvlink", "-arch", options->processor, "-suppress-stack-size-warning", "-o",
        options->image);
    ADD(&command, assemble(options, ptx, LANEC_PTX_PROGRAM));
    ADD(&command, assemble(options, ptx, LANEC_PTX_LIBRARY));
    // Only nvlink knows a kernel's registers and stack with those of its callees.
    if (is_one_of("-v", options->ptxas_options.items, options->ptxas_options.count) ||
        is_one_of("--verbose", options->ptxas_options.items, options->ptxas_options.count))
        ADD(&command, "-v");
    run_program(command);
}

void write_nvidia_image(const struct options *options, LLVMModuleRef program,
                        LLVMTargetMachineRef machine) {
    LLVMMemoryBufferRef code = generate_code(options, program, machine, LLVMAssemblyFile);
    const char *ptx = mark_ptx_units(program, with_image_needs(program, code));
    unsigned registers = nvidia_register_limit(options, program);
    if (registers)
        ptx = formatted(LANEC_PTX_REGISTERS_MARK "%u\n%s", registers, ptx);
    if (options->processor && (options->ptxas || find_on_path("ptxas").count > 0)) {
        write_cubin(options, ptx);
        return;
    }
    if (options->processor)
        warn_of(formatted("no ptxas on PATH, so %s is PTX for %s and not a cubin", options->output,
                          options->processor));
    else if (options->ptxas_options.count > 0)
        warn_of(
            formatted("-Xcuda-ptxas has no effect without -march, as %s is PTX", options->output));
    // A comment to PTX. A shell would take the file for a script, and stops here.
    ptx = formatted(
        "// 2>/dev/null; echo \"$0 is a GPU image: run it with lanec-run, or link it with "
        "-Wl,--executable\" >&2; exit 126\n%s",
        ptx);
    write_file(options->image, ptx, strlen(ptx));
}
