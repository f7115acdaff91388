#include "loader/conformance/folders.h"

#include "loader/failure.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_STEM = 200, OPEN_FOLDERS = 16 };

char *make_scratch_folder(const char *parent) {
    char *pattern = format("%s/lanec-test-XXXXXX", parent);
    char *folder = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!folder)
        fail("cannot make a folder in %s: %s", parent, strerror(errno));
    free(pattern);
    return folder;
}

char *make_keep_folder(const char *path) {
    char *partial = format("%s/.", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(partial, 0777);
        *slash = '/';
    }
    char *folder = *path && !access(partial, W_OK) ? realpath(path, NULL) : NULL;
    if (!folder)
        fail("--keep '%s': not a folder that can be written to", path);
    free(partial);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

char *kept_stem(const struct test *test) {
    size_t length = strlen(test->stem);
    const char *tail = test->stem + (length > LONGEST_STEM ? length - LONGEST_STEM : 0);
    char *stem = format("%s", tail + strspn(tail, "./-"));
    for (char *slash = stem; (slash = strchr(slash, '/'));)
        *slash = '-';
    return stem;
}

// Writes under another name first: an earlier copy may be in use.
static bool write_file(const char *path, const char *heading, const struct bytes *bytes) {
    char *partial = format("%s.partial", path);
    FILE *file = fopen(partial, "wbe");
    if (file) {
        fputs(heading, file);
        fwrite(bytes->data, 1, bytes->size, file);
    }
    bool written = file && !(ferror(file) | fclose(file)) && !rename(partial, path);
    free(partial);
    return written || fail("%s: %s", path, strerror(errno));
}

// Frees both paths. What is missing from the test is removed from the folder too.
static bool keep_file(char *from, char *to, const char *heading) {
    struct bytes bytes;
    bool kept = true;
    if (access(from, F_OK)) {
        unlink(to);
    } else if ((kept = read_file(from, &bytes))) {
        if (*heading)
            normalise_text(&bytes);
        kept = write_file(to, heading, &bytes);
        free(bytes.data);
    }
    free(from);
    free(to);
    return kept;
}

// Above all, the copy must never land on a user's own source.
static bool may_replace(const char *stem, const struct test *test) {
    char *path = format("%s.c", stem), *origin = format("// kept-from: %s\n", test->name);
    struct bytes present;
    bool replaceable = true;
    if (read_file(path, &present)) {
        replaceable = !strncmp(present.data, origin, strlen(origin)) ||
                      fail("cannot keep %s: %s is another test's file", test->name, path);
        free(present.data);
    }
    free(path);
    free(origin);
    return replaceable;
}

static bool keep_test(const struct test *test, const struct settings *settings,
                      const char *folder) {
    struct bytes heading;
    FILE *stream = open_bytes(&heading);
    fprintf(stream, "// kept-from: %s\n// opt: ", test->name);
    print_command(stream, settings->levels.count ? &settings->levels : &test->levels);
    fputc('\n', stream);
    fclose(stream);

    char *name = kept_stem(test), *stem = format("%s/%s", folder, name);
    bool kept = may_replace(stem, test) &&
                keep_file(format("%s.c", test->stem), format("%s.c", stem), heading.data) &&
                keep_file(format("%s.stdin", test->stem), format("%s.stdin", stem), "") &&
                keep_file(format("%s.stdout", test->stem), format("%s.stdout", stem), "");
    for (size_t i = 0; kept && i < test->plugins.count; i++)
        kept = keep_file(plugin_path(test, settings->plugins, test->plugins.at[i]),
                         format("%s/%s.so", folder, test->plugins.at[i]), "");
    free(name);
    free(stem);
    free(heading.data);
    return kept;
}

bool keep_sources(const struct suite *suite, const struct settings *settings, const char *folder) {
    for (const struct test *test = suite->tests; test < suite->tests + suite->count; test++) {
        bool wanted = !test->kept_from && (test->seeds || !settings->only_seeded);
        if (wanted && !keep_test(test, settings, folder))
            return false;
    }
    return true;
}
