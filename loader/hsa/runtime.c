#include "loader/hsa/runtime.h"

#include "loader/failure.h"
#include "loader/library.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_ROCM "/opt/rocm"

struct hsa_runtime hsa;

#define FUNCTION_ROW(name) {#name, &hsa.name},

static bool is_on_library_path(const char *library) {
    char path[PATH_MAX];
    for (const char *folder = getenv("LD_LIBRARY_PATH"); folder && *folder;) {
        size_t length = strcspn(folder, ":;");
        snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, library);
        if (length && !access(path, F_OK))
            return true;
        folder += length + (folder[length] != '\0');
    }
    return false;
}

static bool is_in_rocm(const char *rocm, const char *library, char path[PATH_MAX]) {
    return rocm && *rocm && snprintf(path, PATH_MAX, "%s/lib/%s", rocm, library) < PATH_MAX &&
           !access(path, F_OK);
}

bool bind_hsa(const char *library) {
    static const struct library_function functions[] = {HSA_FUNCTIONS(FUNCTION_ROW){}};
    return open_library(library, functions);
}

// A distribution's runtime comes last, because it is often too old to know the GPU.
bool open_hsa(const char *library) {
    if (strchr(library, '/') || is_on_library_path(library))
        return bind_hsa(library);
    char path[PATH_MAX];
    if (is_in_rocm(getenv("ROCM_PATH"), library, path) || is_in_rocm(DEFAULT_ROCM, library, path))
        return bind_hsa(path);
    return bind_hsa(library) ||
           fail("%s, and there is none in $ROCM_PATH/lib or " DEFAULT_ROCM "/lib", failure());
}

bool check_hsa(const char *call, hsa_status_t status) {
    if (status == HSA_STATUS_SUCCESS)
        return true;
    if (status == HSA_STATUS_ERROR_OUT_OF_RESOURCES)
        note_shortage();
    const char *meaning;
    if (hsa.hsa_status_string(status, &meaning) != HSA_STATUS_SUCCESS)
        return fail("%s: HSA status %#x", call, status);
    return fail("%s: %s", call, meaning);
}
