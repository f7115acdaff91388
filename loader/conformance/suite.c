#include "loader/conformance/suite.h"

#include "loader/failure.h"

#include <errno.h>
#include <fts.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_c_file(const FTSENT *entry) {
    size_t length = strlen(entry->fts_name);
    return length > 2 && !strcmp(entry->fts_name + length - 2, ".c");
}

static void add_test(struct suite *suite, const char *path) {
    while (!strncmp(path, "./", 2) && path[2] != '-' && path[2] != '/')
        path += 2;
    for (size_t i = 0; i < suite->count; i++)
        if (!strcmp(suite->tests[i].path, path))
            return;
    suite->tests = resize(suite->tests, suite->count + 1, sizeof *suite->tests);
    struct test *test = &suite->tests[suite->count++];
    *test = (struct test){.path = format("%s%s", *path == '-' ? "./" : "", path)};
    test->stem = format("%.*s", (int)strlen(test->path) - 2, test->path);
    if (!read_directives(test))
        test->problem = format("%s", failure());
    test->name = test->kept_from ? test->kept_from : test->path;
}

static bool visit(FTS *walk, FTSENT *entry, struct suite *suite) {
    bool named = entry->fts_level == FTS_ROOTLEVEL;
    if (!named && entry->fts_name[0] == '.')
        fts_set(walk, entry, FTS_SKIP);
    else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
        return fail("%s: %s", entry->fts_path, strerror(entry->fts_errno));
    else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) && is_c_file(entry))
        add_test(suite, entry->fts_path);
    else if (named && entry->fts_info != FTS_D && entry->fts_info != FTS_DP)
        return fail("%s: not a folder or a .c file", entry->fts_path);
    return true;
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool search(char *path, struct suite *suite) {
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk)
        return fail("%s: %s", path, strerror(errno));
    bool readable = true;
    for (FTSENT *entry; readable && (entry = fts_read(walk));)
        readable = visit(walk, entry, suite);
    fts_close(walk);
    return readable;
}

bool find_tests(const struct words *paths, struct suite *suite) {
    for (size_t i = 0; i < paths->count; i++)
        if (!search(paths->at[i], suite))
            return false;
    return true;
}

char *absolute_path(const char *path) {
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = here ? format("%s/%s", here, path) : format("%s", path);
    free(here);
    return absolute;
}

char *plugin_path(const struct test *test, const char *folder, const char *name) {
    char *place = absolute_path(folder ? folder : test->path);
    char *path = format("%s/%s.so", folder ? place : dirname(place), name);
    free(place);
    return path;
}
