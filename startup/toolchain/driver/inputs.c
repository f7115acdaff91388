#include "startup/toolchain/driver/inputs.h"

#include "startup/toolchain/driver/clang.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

static const char *const preprocessor_flags[] = {"-D",       "-U",      "-I",        "-include",
                                                 "-isystem", "-iquote", "-idirafter"};

bool takes_value(const char *flag) {
    static const char *const flags[] = {"-o",  "-Xclang", "-Xlinker", "-mllvm",       "-MF", "-MT",
                                        "-MQ", "-x",      "-target",  "-Xcuda-ptxas", "-T",  "-u"};
    return is_one_of(flag, flags, COUNT(flags)) ||
           is_one_of(flag, preprocessor_flags, COUNT(preprocessor_flags));
}

static struct strings preprocessing(const struct vendor *vendor, const char **arguments,
                                    const char *path) {
    struct strings command = {0};
    add_string(&command, CLANG);
    ADD(&command, formatted("--target=%s", vendor->triple), PLATFORM_MACROS, "-E", "-P", "-w",
        "-nogpulib", "-nostdlibinc", "-isystem",
        formatted("%s/lib/lanec/include", folder_above_executable(2)));
    for (; *arguments; arguments++) {
        bool has_value = takes_value(*arguments) && arguments[1];
        for (size_t i = 0; i < COUNT(preprocessor_flags); i++)
            if (after_prefix(*arguments, preprocessor_flags[i]))
                ADD(&command, *arguments, has_value ? arguments[1] : NULL);
        arguments += has_value;
    }
    ADD(&command, "-x", "assembler-with-cpp", path);
    return command;
}

// Whether nothing is left of it but comments, and directives that define nothing.
static bool is_empty_assembly(struct strings command) {
    FILE *text;
    if (!ask_program(command, STDOUT_ALONE, &text))
        fatal("cannot preprocess %s", command.items[command.count - 1]);
    regex_t nothing;
    regcomp(
        &nothing,
        "^[[:space:]]*($|[#;]|\\.(text|data|section|previous|file|ident|end)([[:space:]][^;]*)?$)",
        REG_EXTENDED | REG_NOSUB);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;)
        if (regexec(&nothing, line, 0, NULL, 0) != 0)
            return false;
    return true;
}

// Portable projects build their assembly for every target, and let #if empty it. It then becomes an
// empty C file, under its own name so that outputs and dependencies keep theirs.
static void add_input(struct strings *command, const struct vendor *vendor, const char **arguments,
                      const char *path) {
    const char *suffix = strrchr(path, '.');
    bool is_only_preprocessed = false;
    for (const char **flag = arguments; *flag; flag++)
        is_only_preprocessed |= strcmp(*flag, "-E") == 0;
    bool is_assembly =
        suffix && strcmp(suffix, ".S") == 0 && !is_only_preprocessed && access(path, R_OK) == 0;
    if (!is_assembly || !is_empty_assembly(preprocessing(vendor, arguments, path))) {
        if (is_assembly)
            fprintf(stderr,
                    "lanec: warning: %s holds assembly, and only C and C++ can be linked into an "
                    "image\n",
                    path);
        add_string(command, path);
        return;
    }
    ADD(command, "-x", "c", path, "-x", "none", "-Wno-empty-translation-unit",
        "-Wno-unused-command-line-argument");
    if (!strchr(path, ';')) // which this flag cannot spell
        ADD(command, "-Xclang", "-remap-file", "-Xclang", formatted("%s;/dev/null", path));
}

void add_users_arguments(struct strings *command, const struct vendor *vendor,
                         const char **arguments) {
    bool only_inputs = false;
    for (const char **next = arguments; *next; next++) {
        const char *word = *next;
        bool looks_like_flag = word[0] == '-' && word[1];
        if (!only_inputs && strcmp(word, "--") == 0)
            only_inputs = true;
        else if (only_inputs || !looks_like_flag)
            add_input(command, vendor, arguments, looks_like_flag ? formatted("./%s", word) : word);
        else if (takes_value(word) && next[1])
            ADD(command, word, *++next);
        else
            add_string(command, word);
    }
}
