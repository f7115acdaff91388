#include "loader/library.h"

#include "loader/failure.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

static bool explain(const char *path, const char *error) {
    bool absent = !strncmp(error, path, strlen(path)) && strstr(error, strerror(ENOENT));
    return absent ? fail("%s was not found", path) : fail("%s", error);
}

bool open_library(const char *path, const struct library_function *functions) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return explain(path, dlerror());
    for (; functions->name; functions++) {
        void *address = dlsym(library, functions->name);
        if (!address)
            return fail("%s has no function %s", path ? path : "the process", functions->name);
        memcpy(functions->pointer, &address, sizeof address);
    }
    return true;
}
