#include "startup/toolchain/driver/other_targets.h"

#include "startup/toolchain/common/vendor.h"
#include "startup/toolchain/driver/clang.h"

#include <stdlib.h>
#include <string.h>

// The variable stops wrappers from calling each other for ever.
const char *shadowed_clang(void) {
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

void refuse_lost_offloading(const char *clang, struct strings arguments, const char *flag) {
    static const char *const silencers[] = {"-w", "-Qunused-arguments",
                                            "-Wno-unused-command-line-argument"};
    struct strings command = {0};
    ADD(&command, clang, "-###");
    for (size_t i = 0; i < arguments.count; i++)
        if (!is_one_of(arguments.items[i], silencers, COUNT(silencers)))
            add_string(&command, arguments.items[i]);
    FILE *text;
    ask_program(command, BOTH_STREAMS, &text);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;)
        if (strstr(line, "unused during compilation: '--offload-arch"))
            fatal("%s ignores %s, and would build for the CPU alone; to run the whole program on "
                  "the GPU, give --target=%s in its place",
                  clang, flag, vendors[strstr(flag, "gfx") ? AMD : NVIDIA].architecture);
}
