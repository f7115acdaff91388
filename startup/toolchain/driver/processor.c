#include "startup/toolchain/driver/processor.h"

#include "startup/toolchain/driver/clang.h"

#include <string.h>

// LLVM's tool asks the driver, and prints a line for each GPU.
static const char *installed_nvidia_processor(void) {
    struct strings command = {0};
    ADD(&command, LLVM_PROGRAMS "nvptx-arch");
    FILE *text;
    ask_program(command, BOTH_STREAMS, &text);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;)
        if (after_prefix(line, "sm_"))
            return strsep(&line, "\n");
    return NULL;
}

void add_processor_flags(struct strings *command, const struct vendor *vendor, const char *name) {
    if (name && strcmp(name, "native") == 0)
        name = vendor->id == NVIDIA ? installed_nvidia_processor() : vendor->default_processor();
    add_all(command, vendor->instruction_set_flags(name));
    if (name)
        ADD(command, formatted(vendor->id == NVIDIA ? "-march=%s" : "-mcpu=%s", name));
}
