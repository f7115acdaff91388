// The command line is the one that clang builds for ld.lld (AMD) or for nvlink (NVIDIA).
#include "startup/toolchain/link/link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct parser {
    struct options options;
    struct strings words;
    size_t next;
    bool whole_archive, wants_start_up, prints_version;
    uint64_t saved_states; // a stack of bits, each a whole_archive
    unsigned shared_flags;
    const char *soname;
};

static const char *take_value(struct parser *parser, const char *flag) {
    if (parser->next == parser->words.count)
        fatal("linker option -%s needs a value", flag);
    return parser->words.items[parser->next++];
}

// The value of "-NAME VALUE", or of "-NAMEVALUE" where `joined`. NULL for another flag.
static const char *value_of(struct parser *parser, const char *flag, const char *name,
                            bool joined) {
    const char *rest = after_prefix(flag, name);
    if (rest && !*rest)
        return take_value(parser, flag);
    return joined ? rest : NULL;
}

// The value of "-NAME VALUE" or "-NAME=VALUE". NULL for another flag.
static const char *setting_of(struct parser *parser, const char *flag, const char *name) {
    const char *value = after_prefix(flag, formatted("%s=", name));
    return value ? value : value_of(parser, flag, name, false);
}

static void add_input(struct parser *parser, const char *name, bool is_library) {
    struct options *options = &parser->options;
    options->inputs = grow(options->inputs, options->input_count, sizeof *options->inputs);
    options->inputs[options->input_count++] =
        (struct input){name, is_library, parser->whole_archive};
}

static bool is_copy_of_own_file(const struct options *options, const char *path, const char *name) {
    if (strcmp(basename(path), name) != 0)
        return false;
    size_t size, own_size;
    const char *bytes = read_file(path, &size);
    const char *own = read_file(
        formatted("%s/%s/%s", folder_above_executable(2), options->vendor->architecture, name),
        &own_size);
    return bytes && own && size == own_size && memcmp(bytes, own, size) == 0;
}

// The files that -print-file-name gives stand for what a link takes by default.
static void add_file(struct parser *parser, const char *path) {
    if (is_copy_of_own_file(&parser->options, path, "crt1.o"))
        parser->wants_start_up = true;
    else if (is_copy_of_own_file(&parser->options, path, "libc.a") ||
             is_copy_of_own_file(&parser->options, path, "libc++.a"))
        add_input(parser, "c", true);
    else
        add_input(parser, path, false);
}

static bool read_switch(struct parser *parser, const char *flag) {
    struct options *options = &parser->options;
    const struct {
        const char *name;
        bool *setting, value;
    } switches[] = {{"nostdlib", &options->no_startup, true},
                    {"nostdlib", &options->no_libraries, true},
                    {"nostartfiles", &options->no_startup, true},
                    {"nodefaultlibs", &options->no_libraries, true},
                    {"nolibc", &options->no_libraries, true},
                    {"startfiles", &parser->wants_start_up, true},
                    {"fatal-warnings", &warnings_are_fatal, true},
                    {"no-fatal-warnings", &warnings_are_fatal, false},
                    {"lto-emit-llvm", &options->emits_bitcode, true},
                    {"plugin-opt=emit-llvm", &options->emits_bitcode, true},
                    {"plugin-opt=save-temps", &options->save_temps, true},
                    {"s", &options->strips, true},
                    {"S", &options->strips, true},
                    {"strip-all", &options->strips, true},
                    {"strip-debug", &options->strips, true},
                    {"v", &parser->prints_version, true},
                    {"no-rewrites", &options->no_rewrites, true},
                    {"executable", &options->executable, true},
                    {"no-executable", &options->executable, false},
                    {"for-nvcc", &options->for_nvcc, true},
                    {"remarks", &options->remarks, true},
                    {"save-temps", &options->save_temps, true},
                    {"r", &options->relocatable, true},
                    {"whole-archive", &parser->whole_archive, true},
                    {"no-whole-archive", &parser->whole_archive, false}};
    bool known = false;
    for (size_t i = 0; i < COUNT(switches); i++) {
        if (strcmp(flag, switches[i].name) == 0) {
            *switches[i].setting = switches[i].value;
            known = true;
        }
    }
    return known;
}

static enum lanec_mode mode_named(const char *name) {
    const char *known = "";
    for (enum lanec_mode mode = 0; mode < LANEC_MODE_COUNT; mode++) {
        if (strcmp(name, lanec_mode_name(mode)) == 0)
            return mode;
        known = formatted("%s%s%s", known, mode ? ", " : "", lanec_mode_name(mode));
    }
    fatal("--mode: there is no mode '%s'; choose from %s", name, known);
}

static unsigned register_count(const char *text) {
    unsigned long count = text[strspn(text, "0123456789")] ? 0 : strtoul(text, NULL, 10);
    if (count < LANEC_FEWEST_REGISTERS || count > LANEC_MOST_REGISTERS)
        fatal("--registers: expected a whole number from %d to %d, not '%s'",
              LANEC_FEWEST_REGISTERS, LANEC_MOST_REGISTERS, text);
    return (unsigned)count;
}

// Build systems pick their linker flags by these words.
static void print_version(void) {
    puts("LLD 22.1 interface of lanec-link (compatible with GNU linkers)");
    fflush(stdout);
}

static void read_flag(struct parser *parser, const char *word) {
    struct options *options = &parser->options;
    bool is_long = word[1] == '-';
    const char *flag = word + 1 + is_long, *value;
    if (strcmp(flag, "version") == 0) {
        print_version();
        exit(0);
    } else if (strcmp(flag, "verbose") == 0) {
        options->map = options->map ? options->map : "/dev/stderr";
    } else if (strcmp(flag, "push-state") == 0) {
        parser->saved_states = parser->saved_states << 1 | parser->whole_archive;
    } else if (strcmp(flag, "pop-state") == 0) {
        parser->whole_archive = parser->saved_states & 1;
        parser->saved_states >>= 1;
    } else if (strcmp(flag, "z") == 0) {
        value = take_value(parser, flag);
        if (!is_ignored_option(formatted("z%s", value)))
            fatal("linker option -z %s is not supported for GPU images", value);
    } else if (is_ignored_with_value(flag)) {
        take_value(parser, flag);
    } else if ((value = after_prefix(flag, "ptxas-path="))) {
        options->ptxas = value;
    } else if (strcmp(flag, "shared") == 0) {
        parser->shared_flags++;
    } else if ((value = after_prefix(flag, "plugin-opt=mcpu=")) ||
               (value = value_of(parser, flag, "arch", false))) {
        options->processor = value;
    } else if ((value = after_prefix(flag, "plugin-opt=-mattr="))) {
        options->features = value;
    } else if ((value = value_of(parser, flag, "o", false))) {
        options->output = value;
    } else if ((value = after_prefix(flag, "ptxas-option="))) {
        add_string(&options->ptxas_options, value);
    } else if ((value = setting_of(parser, flag, "Map"))) {
        options->map = value;
    } else if ((value = setting_of(parser, flag, "mode"))) {
        options->mode = mode_named(value);
        options->gives_mode = true;
    } else if ((value = setting_of(parser, flag, "registers"))) {
        options->registers = register_count(value);
    } else if ((value = setting_of(parser, flag, "wrap"))) {
        add_string(&options->wrapped, value);
    } else if ((value = setting_of(parser, flag, "soname")) ||
               (value = value_of(parser, flag, "h", false))) {
        parser->soname = value;
    } else if ((value = after_prefix(flag, "skip-pass="))) {
        if (!is_pass(value))
            fatal("--skip-pass: the link step has no pass '%s'", value);
        add_string(&options->skipped_passes, value);
    } else if ((value = after_prefix(flag, "undefined=")) ||
               (value = value_of(parser, flag, "u", false))) {
        add_string(&options->required, value);
    } else if (!is_long && (value = value_of(parser, flag, "L", true))) {
        add_string(&options->folders, value);
    } else if (!is_long && (value = value_of(parser, flag, "l", true))) {
        add_input(parser, value, true);
    } else if (!read_switch(parser, flag) && !is_ignored_option(flag)) {
        fatal("linker option %s is not supported for GPU images", word);
    }
}

struct options read_options(int argc, char **argv) {
    struct parser parser = {.words = expand_response_files(argc, argv)};
    struct options *options = &parser.options;
    options->vendor = &vendors[strstr(basename(argv[0]), "nvlink") ? NVIDIA : AMD];
    options->output = "a.out";
    while (parser.next < parser.words.count) {
        const char *word = parser.words.items[parser.next++];
        if (word[0] == '-')
            read_flag(&parser, word);
        else
            add_file(&parser, word);
    }
    if (parser.prints_version)
        print_version();
    if (parser.prints_version && !options->input_count)
        exit(0);
    options->no_startup &= !parser.wants_start_up;
    if (parser.shared_flags > options->vendor->own_shared_flags) {
        options->soname = parser.soname ? parser.soname : basename(options->output);
        options->relocatable = true;
    }
    options->image = options->output;
    if (options->relocatable)
        options->no_startup = options->no_libraries = true;
    return parser.options;
}
