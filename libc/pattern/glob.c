// Each part of the pattern in turn takes the paths found so far one level deeper.
#include "libc/internal/link_step/exceptions.h"
#include "libc/pattern/home.h"
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

CALLS_THE_PROGRAM;
TIDIES_AFTER_EXCEPTIONS;

struct paths {
    char **items;
    size_t count, capacity;
};

struct search {
    int flags, error;
    int (*on_error)(const char *, int);
    char *part;          // of the pattern
    const char *slashes; // that follow it
    size_t slash_count;
    bool is_last;
    struct paths found;
};

static void free_paths(struct paths *paths) {
    while (paths->count)
        free(paths->items[--paths->count]);
    free(paths->items);
    *paths = (struct paths){0};
}

// With room for one more slash. NULL for lack of memory.
__attribute__((noinline)) static char *add_path(struct search *search, const char *folder,
                                                const char *name) {
    struct paths *paths = &search->found;
    if (paths->count == paths->capacity) {
        char **larger = reallocarray(paths->items, 2 * paths->capacity + 8, sizeof(char *));
        paths->items = larger ? larger : paths->items;
        paths->capacity += larger ? paths->capacity + 8 : 0;
    }
    char *path = paths->count < paths->capacity
                     ? malloc(strlen(folder) + strlen(name) + search->slash_count + sizeof "/")
                     : NULL;
    if (!path) {
        search->error = GLOB_NOSPACE;
        return NULL;
    }
    *(char *)mempcpy(stpcpy(stpcpy(path, folder), name), search->slashes, search->slash_count) =
        '\0';
    return paths->items[paths->count++] = path;
}

// A path that ends in a slash exists only if it is a folder.
__attribute__((noinline)) static void consider(struct search *search, const char *folder,
                                               const char *name, bool is_listed) {
    char *path = add_path(search, folder, name);
    if (!path)
        return;
    struct stat status;
    bool must_look = is_listed ? search->slash_count : search->is_last;
    if (must_look && lstat(path, &status) < 0)
        free(search->found.items[--search->found.count]);
    else if (search->flags & GLOB_MARK && !search->slash_count && stat(path, &status) == 0 &&
             S_ISDIR(status.st_mode))
        memcpy(strchr(path, '\0'), "/", sizeof "/");
}

static void report(struct search *search, char *folder) {
    if (errno == ENOTDIR)
        return;
    size_t length = strlen(folder);
    if (length > 1)
        folder[length - 1] = '\0';
    if ((search->on_error && search->on_error(length ? folder : ".", errno)) ||
        search->flags & GLOB_ERR || is_throwing())
        search->error = GLOB_ABORTED;
}

static void list_folder(struct search *search, char *folder) {
    DIR *directory = opendir(*folder ? folder : ".");
    if (!directory) {
        report(search, folder);
        return;
    }
    int flags = (search->flags & GLOB_NOESCAPE ? FNM_NOESCAPE : 0) |
                (search->flags & GLOB_PERIOD && !search->slash_count ? 0 : FNM_PERIOD);
    for (const struct dirent *entry; !search->error && (entry = readdir(directory));)
        if (!(search->slash_count && entry->d_type == DT_REG) &&
            fnmatch(search->part, entry->d_name, flags) == 0)
            consider(search, folder, entry->d_name, true);
    closedir(directory);
}

// If so, drops its escapes.
static bool make_literal(char *part, bool has_escapes) {
    for (const char *next = part; *next; next++) {
        if (*next == '*' || *next == '?' || (*next == '[' && strchr(next, ']')))
            return false;
        next += has_escapes && *next == '\\' && next[1];
    }
    for (const char *next = part; (*part = *next); part++, next++)
        if (has_escapes && *next == '\\' && next[1])
            *part = *++next;
    return true;
}

static void expand(struct search *search, const char *pattern) {
    size_t tilde = search->flags & GLOB_TILDE && *pattern == '~' ? strcspn(pattern, "/") : 0;
    char *home = tilde ? __lanec_home_folder(pattern + 1, tilde - 1) : NULL;
    bool has_start = *pattern && add_path(search, home ? home : "", "");
    pattern += home ? tilde : 0;
    free(home);
    if (!has_start)
        return;
    do {
        size_t length = strcspn(pattern, "/");
        if (!(search->part = strndup(pattern, length)))
            search->error = GLOB_NOSPACE;
        search->slashes = pattern + length;
        search->slash_count = strspn(search->slashes, "/");
        pattern = search->slashes + search->slash_count;
        search->is_last = !*pattern;
        bool is_literal =
            search->part && make_literal(search->part, !(search->flags & GLOB_NOESCAPE));
        struct paths folders = search->found;
        search->found = (struct paths){0};
        for (size_t i = 0; i < folders.count && !search->error; i++)
            if (is_literal)
                consider(search, folders.items[i], search->part, false);
            else
                list_folder(search, folders.items[i]);
        free_paths(&folders);
        free(search->part);
    } while (*pattern && !search->error);
    if (*pattern)
        free_paths(&search->found);
}

static int compare_paths(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool hand_over(struct paths *found, glob_t *result) {
    size_t used = result->gl_offs + result->gl_pathc;
    char **list = used < SIZE_MAX / 2
                      ? reallocarray(result->gl_pathv, used + found->count + 1, sizeof *list)
                      : NULL;
    if (!list)
        return false;
    if (!result->gl_pathv)
        memset(list, 0, result->gl_offs * sizeof *list);
    for (size_t i = 0; i < found->count; i++)
        list[used++] = found->items[i];
    list[used] = NULL;
    result->gl_pathv = list;
    result->gl_pathc += found->count;
    found->count = 0;
    return true;
}

int glob(const char *restrict pattern, int flags, int (*on_error)(const char *, int),
         glob_t *restrict result) {
    if (!(flags & GLOB_APPEND))
        *result = (glob_t){.gl_offs = flags & GLOB_DOOFFS ? result->gl_offs : 0};
    struct search search = {flags, .on_error = on_error, .slashes = ""};
    expand(&search, pattern);
    if (is_throwing()) {
        free_paths(&search.found);
        return GLOB_ABORTED;
    }
    search.slash_count = 0;
    if (!search.found.count && !search.error && flags & GLOB_NOCHECK)
        add_path(&search, pattern, "");
    if (!search.found.count && !search.error)
        search.error = GLOB_NOMATCH;
    if (!(flags & GLOB_NOSORT) && search.found.count)
        qsort(search.found.items, search.found.count, sizeof(char *), compare_paths);
    if (!hand_over(&search.found, result))
        search.error = GLOB_NOSPACE;
    free_paths(&search.found);
    return search.error;
}

void globfree(glob_t *result) {
    for (size_t i = 0; i < result->gl_pathc; i++)
        free(result->gl_pathv[result->gl_offs + i]);
    free(result->gl_pathv);
    result->gl_pathv = NULL;
    result->gl_pathc = 0;
}
