// Generates the code and writes the image: PTX, a cubin through ptxas, or a code object through
// lld.
#include "startup/toolchain/link/link.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_code(int file, LLVMMemoryBufferRef code, const char *path) {
    FILE *stream = file < 0 ? NULL : fdopen(dup(file), "wb");
    size_t size = LLVMGetBufferSize(code);
    if (!stream || fwrite(LLVMGetBufferStart(code), 1, size, stream) != size || fclose(stream) != 0)
        fatal("cannot write %s: %s", path, strerror(errno));
}

// A path to the code, for a child process, that leaves nothing to clean up.
static const char *as_file(LLVMMemoryBufferRef code) {
    int file = memfd_create("lanec", 0);
    write_code(file, code, "a temporary file");
    return formatted("/proc/self/fd/%d", file);
}

static void run(const char *const *command) {
    pid_t child;
    int status,
        error = posix_spawnp(&child, command[0], NULL, NULL, (char *const *)command, environ);
    if (error)
        fatal("cannot run %s: %s", command[0], strerror(error));
    if (waitpid(child, &status, 0) < 0 || status != 0)
        fatal("%s failed", command[0]);
}

static void write_nvidia_image(const struct options *options, LLVMMemoryBufferRef ptx) {
    if (options->processor && find_on_path("ptxas").count > 0) {
        bool has_lines = memmem(LLVMGetBufferStart(ptx), LLVMGetBufferSize(ptx), "\t.loc", 5);
        run((const char *[]){"ptxas", "-arch", options->processor, "-suppress-stack-size-warning",
                             as_file(ptx), "-o", options->output, has_lines ? "-lineinfo" : NULL,
                             NULL});
        return;
    }
    if (options->processor)
        fprintf(stderr, "lanec: warning: no ptxas on PATH, so %s is PTX for %s and not a cubin\n",
                options->output, options->processor);
    // Executable, because build systems look for that in what a link produces.
    write_code(open(options->output, O_WRONLY | O_CREAT | O_TRUNC, 0777), ptx, options->output);
}

static void write_amd_image(const struct options *options, LLVMMemoryBufferRef object) {
    run((const char *[]){LLVM_PROGRAMS "ld.lld", "-shared", "--no-undefined", "--threads=1",
                         as_file(object), "-o", options->output, NULL});
}

void write_image(const struct options *options, LLVMModuleRef program,
                 LLVMTargetMachineRef machine) {
    static const struct format {
        LLVMCodeGenFileType code;
        void (*write)(const struct options *, LLVMMemoryBufferRef);
    } formats[] = {[NVIDIA] = {LLVMAssemblyFile, write_nvidia_image},
                   [AMD] = {LLVMObjectFile, write_amd_image}};
    const struct format *format = &formats[options->vendor->id];
    format->write(options, generate_code(options, program, machine, format->code));
}
