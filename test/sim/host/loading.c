// A module that cannot be loaded gets the driver's error, and a log that says why.
#include "test/sim/host/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD ".version 8.0\n.target sm_75\n.address_size 64\n"
#define KERNEL(body) HEAD ".entry k() {\n.reg .b32 %r<2>;\n" body "\n}"

struct test_case {
    const char *text;
    CUresult error;
    const char *phrase;
};

static const struct test_case cases[] = {
    {"", CUDA_ERROR_INVALID_IMAGE, "not PTX"},
    {"\177ELF\2\1\1", CUDA_ERROR_NO_BINARY_FOR_GPU, "not a cubin"},
    {".version 99.0\n", CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "version 99.0"},
    {".version 8.0\n.target sm_120\n", CUDA_ERROR_INVALID_PTX, "sm_120"},
    {".version 8.0\n.target sm_75\n.address_size 32", CUDA_ERROR_INVALID_PTX, ".address_size 64"},
    {KERNEL("wgmma.fence.sync.aligned;"), CUDA_ERROR_INVALID_PTX,
     "line 6: unknown instruction 'wgmma.fence.sync.aligned'"},
    {KERNEL("add.twice.u32 %r0, %r0, 1;"), CUDA_ERROR_INVALID_PTX,
     "unknown instruction 'add.twice.u32'"},
    {KERNEL("add.u32 %r2, %r0, 1;"), CUDA_ERROR_INVALID_PTX, "a declared register, not '%r2'"},
    {KERNEL("add.u32 %r0, %r0;"), CUDA_ERROR_INVALID_PTX, "expected ','"},
    {KERNEL("mov.u32 %r0, %envreg3;"), CUDA_ERROR_INVALID_PTX, "'%envreg3' is not declared"},
    {KERNEL("bra nowhere;\n\n"), CUDA_ERROR_INVALID_PTX,
     "line 6: the label 'nowhere' is not defined"},
    {KERNEL("mov.u32 %r0, 99999999999999999999;"), CUDA_ERROR_INVALID_PTX,
     "does not fit in 64 bits"},
    {KERNEL(".reg .b32 %s<4000000000>;"), CUDA_ERROR_INVALID_PTX, "more than the 8388608"},
    {KERNEL("call k;"), CUDA_ERROR_INVALID_PTX, "called like a function"},
    {HEAD ".entry k() {\n ret;", CUDA_ERROR_INVALID_PTX, "the text ends"},
    {HEAD "/* open", CUDA_ERROR_INVALID_PTX, "a comment does not end"},
    {HEAD ".extern .func f(); .entry k() { call f; }", CUDA_ERROR_INVALID_PTX,
     "'f' is not defined"},
    {HEAD ".extern .global .u32 v; .global .u64 p = v;", CUDA_ERROR_INVALID_PTX,
     "'v' is not defined"},
    {HEAD ".global .u32 a[1] = {1, 2};", CUDA_ERROR_INVALID_PTX, "too many initial values"},
    {HEAD ".global .u8 a[99999999999];", CUDA_ERROR_OUT_OF_MEMORY, "no room"},
    {"\xef\xbb\xbf.version 8.0\r\n.target sm_75\r\n.address_size 64\r\n", CUDA_SUCCESS, ""},
};

static void gets_its_error(const void *argument) {
    const struct test_case *test = argument;
    char log[256] = "";
    CUjit_option names[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    CUmodule module;
    open_gpu();
    CUresult result = cuModuleLoadDataEx(&module, test->text, 2, names, values);
    fprintf(stderr, "%d: %s\n", result, log);
    EXPECT(result == test->error && strstr(log, test->phrase));
}

static void check_nesting(const char *start, char opener, const char *phrase) {
    enum { DEPTH = 1000000 };
    char *text = calloc(strlen(start) + DEPTH + 1, 1);
    memset(stpcpy(text, start), opener, DEPTH);
    check_seeds(phrase, 0, gets_its_error,
                &(struct test_case){text, CUDA_ERROR_INVALID_PTX, phrase});
    free(text);
}

static void follows_rule(const void *argument) {
    keep_for_ptxas(((const struct test_case *)argument)->text,
                   ((const struct test_case *)argument)->error ? "refused" : "ptx");
    gets_its_error(argument);
}

static void check_rule(char *line) {
    static const char kernel[] =
        ".entry k(.param .u64 kp) { .reg .b32 %r<4>; .reg .b64 %d<4>; .reg .pred %p0;";
    char *module = strstr(line, " | "), *text;
    EXPECT(module);
    *module = 0;
    module += strlen(" | ");
    const char *opening = strstr(module, "K{");
    EXPECT(asprintf(&text, HEAD "%.*s%s%s", (int)(opening ? opening - module : INT32_MAX), module,
                    opening ? kernel : "", opening ? opening + strlen("K{") : "") > 0);
    bool is_valid = !strcmp(line, "ok");
    check_seeds(module, 0, follows_rule,
                &(struct test_case){text, is_valid ? CUDA_SUCCESS : CUDA_ERROR_INVALID_PTX,
                                    is_valid ? "" : line});
    free(text);
}

// The file is read at one go, since each test's process would move a shared position in it.
void test_rules(void) {
    static char rules[16384];
    FILE *file = fopen("test/sim/rules.txt", "r");
    EXPECT(file && fread(rules, 1, sizeof rules - 1, file) && feof(file) && !fclose(file));
    for (char *rest = rules, *line; (line = strsep(&rest, "\n"));)
        if (*line && *line != '#')
            check_rule(line);
}

void test_loading(void) {
    for (const struct test_case *test = cases; test < cases + COUNT(cases); test++)
        check_seeds(test->error ? test->phrase : "a byte order mark and CRLF load", 0,
                    gets_its_error, test);
    check_nesting(HEAD ".entry k()", '{', "braces nest more than 256 deep");
    check_nesting(HEAD ".global .u32 a = ", '(', "nests more than 64 deep");
}
