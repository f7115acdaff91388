// Runs a JavaScript file, which has print() to speak with.
#include <duktape.h>

#include "read_file.h"

static duk_ret_t print(duk_context *context) {
    duk_push_string(context, " ");
    duk_insert(context, 0);
    duk_join(context, duk_get_top(context) - 1);
    puts(duk_to_string(context, -1));
    return 0;
}

int main(int argc, char **argv) {
    assert(argc == 2);
    size_t size;
    const char *script = read_file(argv[1], &size);
    duk_context *context = duk_create_heap_default();
    assert(context);
    duk_push_c_function(context, print, DUK_VARARGS);
    duk_put_global_string(context, "print");
    int failed = duk_peval_lstring(context, script, size);
    if (failed)
        fprintf(stderr, "%s\n", duk_safe_to_string(context, -1));
    duk_destroy_heap(context);
    return failed;
}
