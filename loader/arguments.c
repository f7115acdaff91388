#include "loader/arguments.h"

#include "loader/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t count_strings(char *const *strings) {
    size_t count = 0;
    while (strings[count])
        count++;
    return count;
}

// One block: the pointers, then the text that they point to.
static void *copy_strings(const struct lanec_device *device, char *const *strings) {
    size_t count = count_strings(strings);
    size_t offset = (count + 1) * sizeof(char *), size = offset;
    for (size_t i = 0; i < count; i++)
        size += strlen(strings[i]) + 1;

    char *there = device->allocate_device(device->context, size);
    if (!there)
        return NULL;
    char **here = calloc(size, 1);
    if (!here) {
        fail("%s", strerror(errno));
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(strings[i]) + 1;
        memcpy((char *)here + offset, strings[i], length);
        here[i] = there + offset;
        offset += length;
    }
    bool copied = device->copy_to_device(device->context, there, here, size);
    free(here);
    return copied ? there : NULL;
}

bool copy_main_arguments(const struct lanec_device *device, char *const *argv, char *const *envp,
                         struct main_arguments *arguments) {
    arguments->argc = (int32_t)count_strings(argv);
    return (arguments->argv = copy_strings(device, argv)) &&
           (arguments->envp = copy_strings(device, envp));
}

char **snapshot_environment(void) {
    size_t size = (count_strings(environ) + 1) * sizeof *environ;
    char **copy = malloc(size);
    if (!copy)
        fail("%s", strerror(errno));
    return copy ? memcpy(copy, environ, size) : NULL;
}
