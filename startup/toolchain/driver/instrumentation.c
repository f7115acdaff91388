#include "startup/toolchain/driver/instrumentation.h"

#include "startup/toolchain/driver/clang.h"

#include <stdlib.h>
#include <string.h>

// Their code needs a runtime of the host's, or a machine whose code can be patched.
static const char *const refused_flags[] = {"--coverage",
                                            "-coverage",
                                            "-fcoverage-mapping",
                                            "-fcoverage-mcdc",
                                            "-fcs-profile-generate",
                                            "-fexperimental-sanitize-metadata",
                                            "-fmemory-profile",
                                            "-fprofile-arcs",
                                            "-fprofile-generate",
                                            "-fprofile-generate-cold-function-coverage",
                                            "-fprofile-instr-generate",
                                            "-fsanitize-coverage",
                                            "-fsanitize-minimal-runtime",
                                            "-fsanitize-stats",
                                            "-ftest-coverage",
                                            "-fxray-instrument",
                                            "-mfentry",
                                            "-p",
                                            "-pg"};

// What libc/sanitizer can report.
static const char *const working_checks[] = {"alignment",
                                             "array-bounds",
                                             "bool",
                                             "builtin",
                                             "enum",
                                             "float-cast-overflow",
                                             "float-divide-by-zero",
                                             "implicit-bitfield-conversion",
                                             "implicit-integer-sign-change",
                                             "implicit-signed-integer-truncation",
                                             "implicit-unsigned-integer-truncation",
                                             "integer-divide-by-zero",
                                             "local-bounds",
                                             "nonnull-attribute",
                                             "null",
                                             "nullability-arg",
                                             "nullability-assign",
                                             "nullability-return",
                                             "object-size",
                                             "pointer-overflow",
                                             "return",
                                             "returns-nonnull-attribute",
                                             "shift-base",
                                             "shift-exponent",
                                             "signed-integer-overflow",
                                             "unreachable",
                                             "unsigned-integer-overflow",
                                             "unsigned-shift-base",
                                             "vla-bound"};

// They change what a group of checks stands for.
static const char *const meaning_flags[] = {"-fwrapv",           "-fno-wrapv",
                                            "-fwrapv-pointer",   "-fno-wrapv-pointer",
                                            "-fstrict-overflow", "-fno-strict-overflow"};

static const char *without_value(const char *flag) {
    return formatted("%.*s", (int)strcspn(flag, "="), flag);
}

static bool is_cancelled(struct strings flags, size_t index) {
    const char *negation = formatted("-fno-%s", without_value(flags.items[index]) + 2);
    for (size_t later = index + 1; later < flags.count; later++)
        if (strcmp(flags.items[later], negation) == 0)
            return true;
    return false;
}

static void refuse_counters(struct strings flags) {
    for (size_t i = 0; i < flags.count; i++)
        if (is_one_of(without_value(flags.items[i]), refused_flags, COUNT(refused_flags)) &&
            !is_cancelled(flags, i))
            fatal("%s is not supported: of clang's instrumentation, only -fsanitize=undefined and "
                  "its relatives run on a GPU",
                  flags.items[i]);
}

static void refuse_other_sanitizers(const char *list) {
    char *rest = formatted("%s", list);
    for (const char *check; (check = strsep(&rest, ","));)
        if (!is_one_of(check, working_checks, COUNT(working_checks)))
            fatal("-fsanitize=%s is not supported: of the sanitizers, only -fsanitize=undefined "
                  "and its relatives run on a GPU",
                  check);
}

static bool is_sanitizer_flag(const char *flag) {
    return after_prefix(flag, "-fsanitize") || after_prefix(flag, "-fno-sanitize");
}

// -### puts each word in quotes, and a backslash before a quote or a backslash.
static struct strings quoted_words(FILE *text) {
    struct strings words = {0};
    for (int next; (next = getc(text)) != EOF;) {
        if (next != '"')
            continue;
        char *word = NULL;
        size_t length = 0;
        FILE *letters = open_memstream(&word, &length);
        if (!letters)
            fatal("out of memory");
        while ((next = getc(text)) != EOF && next != '"')
            putc(next == '\\' ? getc(text) : next, letters);
        fclose(letters);
        add_string(&words, word);
    }
    return words;
}

// clang's GPU toolchains drop these flags. So it is asked what they come to for a CPU.
static struct strings front_end_flags(struct strings flags) {
    struct strings command = {0};
    ADD(&command, CLANG, "--target=x86_64-linux-gnu", "-###", "-fsyntax-only", "-xc", "/dev/null");
    bool names_function = false;
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (is_sanitizer_flag(flag) || after_prefix(flag, "-O") ||
            is_one_of(flag, meaning_flags, COUNT(meaning_flags)))
            add_string(&command, flag);
        names_function |= after_prefix(flag, "-fsanitize=") && strstr(flag, "function");
    }
    // That member of `undefined` reads the bytes before a function's code.
    if (!names_function)
        add_string(&command, "-fno-sanitize=function");
    FILE *text;
    if (ask_program(command, BOTH_STREAMS, &text))
        return quoted_words(text);
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, text) > 0;)
        if (strstr(line, "error: "))
            fputs(line, stderr);
    exit(EXIT_FAILURE);
}

void add_instrumentation(struct strings *command, struct strings flags) {
    refuse_counters(flags);
    bool has_sanitizer = false;
    for (size_t i = 0; i < flags.count; i++)
        has_sanitizer |= after_prefix(flags.items[i], "-fsanitize=") != NULL;
    if (!has_sanitizer)
        return;
    add_string(command, "-fno-sanitize=all");
    struct strings words = front_end_flags(flags);
    for (size_t i = 0; i < words.count; i++) {
        const char *checks = after_prefix(words.items[i], "-fsanitize=");
        if (checks)
            refuse_other_sanitizers(checks);
        if (is_sanitizer_flag(words.items[i]))
            ADD(command, "-Xclang", words.items[i]);
    }
}
