// fuzz ROUNDS FILE...: loads seeded mutations of the PTX files. Each must load or be refused with a
// message; the sanitizers judge the rest.
#include "loader/sim/core/random.h"
#include "loader/sim/ptx/module.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SPLICE = 48, MOST_EDITS = 3 };

static const char *const fragments[] = {"{",
                                        "}",
                                        "(",
                                        ")",
                                        "[",
                                        "]",
                                        ",",
                                        ";",
                                        ":",
                                        "@",
                                        "!",
                                        "|",
                                        "-",
                                        "<",
                                        "\"",
                                        "\\",
                                        "/*",
                                        "_",
                                        ".",
                                        "\n",
                                        "0",
                                        "4294967295",
                                        "0xffffffffffffffff",
                                        "1e999",
                                        "0f7fc00000",
                                        ".v4",
                                        ".pred",
                                        ".f16x2",
                                        ".b8",
                                        ".s64",
                                        ".align 0",
                                        ".param",
                                        ".extern",
                                        ".entry",
                                        "generic(",
                                        "%tid.",
                                        "ret;",
                                        ".branchtargets",
                                        ".alias"};

static char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, 0, file) < LONGEST_SPLICE) {
        fprintf(stderr, "fuzz: cannot read PTX from %s\n", path);
        exit(2);
    }
    fclose(file);
    return text;
}

// Most edits replace a word by another from the text, which gets furthest into the loader.
static char *edit(const char *text, uint64_t *random) {
    static const char separators[] = " \t\n.,;";
    size_t size = strlen(text), at = sim_random(random) % (size + 1), removed = 0;
    const char *insert = text + sim_random(random) % (size + 1);
    size_t inserted = strnlen(insert, sim_random(random) % LONGEST_SPLICE);
    uint64_t kind = sim_random(random) % 16;
    if (kind < 10) {
        at += strcspn(text + at, separators);
        at += strspn(text + at, separators);
        removed = strcspn(text + at, separators);
        insert += strcspn(insert, separators);
        insert += strspn(insert, separators);
        inserted = strcspn(insert, separators);
    } else if (kind < 13) {
        insert = fragments[sim_random(random) % (sizeof fragments / sizeof *fragments)];
        inserted = strlen(insert);
    } else if (kind < 15) {
        removed = strnlen(text + at, sim_random(random) % LONGEST_SPLICE);
    } else {
        removed = size - at;
    }
    char *result = sim_new(size - removed + inserted + 1, 1);
    memcpy(mempcpy(mempcpy(result, text, at), insert, inserted), text + at + removed,
           size - at - removed);
    return result;
}

// As a whole program, or as a unit beside one that has a weak claim on names of the samples.
static bool loads(struct sim_device *device, const char *text, bool is_linked) {
    const struct ptx_unit units[] = {
        {.name = "first",
         .text = ".version 8.0 .target sm_75 .address_size 64 .weak .global .u8 entry[25];"
                 ".weak .entry test(.param .u64 mem, .param .u64 host) { ret; }"},
        {.name = "second", .text = text}};
    struct ptx_error error = {0};
    struct ptx_module *module =
        is_linked ? ptx_load_linked(device, units, 2, &error) : ptx_load(device, text, &error);
    if (module)
        ptx_unload(module);
    else if (!*error.message)
        abort();
    return module;
}

int main(int argc, char **argv) {
    struct sim_device *device =
        sim_device_create(&(struct sim_device_model){.memory_bytes = 1 << 30});
    unsigned long rounds = argc > 2 ? strtoul(argv[1], NULL, 10) : 0, loaded = 0, refused = 0;
    for (int i = 2; i < argc; i++) {
        char *original = read_file(argv[i]);
        if (!loads(device, original, false) || !loads(device, original, true)) {
            fprintf(stderr, "fuzz: %s does not load as it is\n", argv[i]);
            exit(1);
        }
        for (uint64_t round = 0; round < rounds; round++) {
            uint64_t random = sim_mix(round, (uint64_t)i);
            char *text = edit(original, &random);
            for (uint64_t more = sim_random(&random) % MOST_EDITS; more; more--) {
                char *before = text;
                text = edit(before, &random);
                free(before);
            }
            ++*(loads(device, text, round % 2) ? &loaded : &refused);
            free(text);
        }
        free(original);
    }
    printf("%lu mutations loaded, %lu were refused\n", loaded, refused);
    return !loaded || !refused;
}
