#include "loader/hsa/runtime.h"

#include "loader/failure.h"
#include "loader/library.h"

struct hsa_runtime hsa;

#define FUNCTION_ROW(name) {#name, &hsa.name},

bool open_hsa(const char *library) {
    static const struct library_function functions[] = {HSA_FUNCTIONS(FUNCTION_ROW){}};
    return open_library(library, functions);
}

bool check_hsa(const char *call, hsa_status_t status) {
    if (status == HSA_STATUS_SUCCESS)
        return true;
    const char *meaning;
    if (hsa.hsa_status_string(status, &meaning) != HSA_STATUS_SUCCESS)
        return fail("%s: HSA status %#x", call, status);
    return fail("%s: %s", call, meaning);
}
