// The linker's options that cannot change what an image does. They concern dynamic linking, ELF
// layout, search order or the link's own speed.
#include "startup/toolchain/link/link.h"

#include <string.h>

// In these lists a name that ends in * is a prefix.
static const char *const options[] = {
    "(", ")", "Bdynamic", "Bstatic", "Bsymbolic*", "E", "O*", "X", "allow-shlib-undefined",
    "as-needed", "build-id*", "color-diagnostics*", "disable-new-dtags", "discard-all",
    "discard-locals", "dynamic-list=*", "eh-frame-hdr", "enable-new-dtags", "end-group",
    "exclude-libs=*", "export-dynamic", "g", "gc-sections", "hash-style=*", "icf=*",
    "lto-partitions=*", "no-as-needed", "no-gc-sections", "no-pie", "no-undefined", "pie", "relax",
    "rpath-link=*", "rpath=*", "sort-common", "start-group", "static", "sysroot=*", "threads=*",
    "version-script=*", "warn-common", "x",
    // clang adds these by itself.
    "cuda-path=*", "lto-CGO*"};

static const char *const options_with_value[] = {"dynamic-list", "exclude-libs", "plugin",
                                                 "rpath",        "rpath-link",   "version-script"};

static const char *const z_keywords[] = {"combreloc",
                                         "common-page-size=*",
                                         "defs",
                                         "execstack",
                                         "ibt",
                                         "lazy",
                                         "max-page-size=*",
                                         "nocombreloc",
                                         "nodelete",
                                         "nodlopen",
                                         "noexecstack",
                                         "norelro",
                                         "noseparate-code",
                                         "notext",
                                         "now",
                                         "origin",
                                         "pack-relative-relocs",
                                         "relro",
                                         "separate-code",
                                         "shstk",
                                         "text",
                                         "undefs"};

// clang repeats some of the compiler's flags for the linker. They have had their effect by then.
static const char *const plugin_options[] = {"-data-sections=*",
                                             "-debugger-tune=*",
                                             "-emulated-tls*",
                                             "-function-sections=*",
                                             "-generate-arange-section",
                                             "-pass-remarks*",
                                             "-stack-size-section",
                                             "-time-passes",
                                             "O*",
                                             "dwo_dir=*",
                                             "jobs=*",
                                             "opt-remarks-*",
                                             "sample-profile=*",
                                             "stats-file=*",
                                             "thinlto"};

static bool is_listed(const char *text, const char *const *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(list[i], "*");
        if (strncmp(text, list[i], length) == 0 && (list[i][length] || !text[length]))
            return true;
    }
    return false;
}

bool is_ignored_option(const char *flag) {
    const char *value;
    if ((value = after_prefix(flag, "plugin-opt=")))
        return is_listed(value, plugin_options, COUNT(plugin_options));
    if ((value = after_prefix(flag, "z")))
        return is_listed(value, z_keywords, COUNT(z_keywords));
    return is_listed(flag, options, COUNT(options));
}

bool is_ignored_with_value(const char *flag) {
    return is_listed(flag, options_with_value, COUNT(options_with_value));
}
