// build: compact
#define _GNU_SOURCE 1
#include "libc/internal/link_step/exceptions.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

CALLS_THE_PROGRAM;
TIDIES_AFTER_EXCEPTIONS;

struct listing {
    struct dirent **entries;
    size_t count, capacity;
    int (*compare)(const struct dirent **, const struct dirent **);
};

static bool add_entry(struct listing *listing, const struct dirent *entry) {
    if (listing->count == listing->capacity) {
        listing->capacity = 2 * listing->capacity + 16;
        void *larger = reallocarray(listing->entries, listing->capacity, sizeof(struct dirent *));
        if (!larger)
            return false;
        listing->entries = larger;
    }
    struct dirent *copy = malloc(sizeof *copy);
    if (copy)
        listing->entries[listing->count++] = memcpy(copy, entry, sizeof *copy);
    return copy != NULL;
}

__attribute__((always_inline)) static int discard(struct listing *listing) {
    while (listing->count)
        free(listing->entries[--listing->count]);
    free(listing->entries);
    return -1;
}

static int compare_entries(const void *left, const void *right, void *listing) {
    return ((struct listing *)listing)
        ->compare((const struct dirent **)left, (const struct dirent **)right);
}

int scandir(const char *path, struct dirent ***entries, int (*is_wanted)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **)) {
    int saved_errno = errno;
    DIR *directory = opendir(path);
    if (!directory)
        return -1;
    struct listing listing = {.compare = compare};
    for (const struct dirent *entry; errno = 0, entry = readdir(directory);)
        if (((!is_wanted || is_wanted(entry)) && !add_entry(&listing, entry)) || is_throwing())
            break;
    int error = errno;
    closedir(directory);
    errno = error ? error : saved_errno;
    if (error || is_throwing())
        return discard(&listing);
    if (compare)
        qsort_r(listing.entries, listing.count, sizeof(struct dirent *), compare_entries, &listing);
    if (is_throwing())
        return discard(&listing);
    *entries = listing.entries;
    return (int)listing.count;
}

int alphasort(const struct dirent **left, const struct dirent **right) {
    return strcmp((*left)->d_name, (*right)->d_name);
}

int versionsort(const struct dirent **left, const struct dirent **right) {
    return strverscmp((*left)->d_name, (*right)->d_name);
}
