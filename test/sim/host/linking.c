// Two units of relocatable PTX link, or are refused, as nvlink has it.
#include "test/sim/host/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The kernel stores %r after the body.
#define KERNEL(body)                                                                               \
    ".visible .entry test(.param .u64 mem, .param .u64 host) { .reg .b32 %r; .reg .b64 %d;"        \
    "mov.u32 %r, 0;" body "ld.param.u64 %d, [mem]; st.u32 [%d], %r; }"
#define HEADING(name) ".func (.param .b32 out) " #name "()"
#define RETURNS(name, value) HEADING(name) "{ st.param.b32 [out], " #value "; ret; }"
#define RETURNS_V(name, space)                                                                     \
    HEADING(name) "{ .reg .b32 %r; ld." #space ".u32 %r, [v]; st.param.b32 [out], %r; ret; }"
#define CALL(name) "{ .param .b32 got; call (got), " #name "; ld.param.b32 %r, [got]; }"
#define CALLS_F ".extern " HEADING(f) ";" KERNEL(CALL(f))

struct link_case {
    const char *name, *units[2];
    uint32_t result;
    const char *refusal;
};

static const struct link_case cases[] = {
    {"a function of another unit", {CALLS_F, ".visible " RETURNS(f, 7)}, .result = 7},
    {"a strong function before a weak one",
     {".weak " RETURNS(f, 1) KERNEL(CALL(f)), ".visible " RETURNS(f, 2)},
     .result = 2},
    {"the first of two weak functions",
     {".weak " RETURNS(f, 1), ".weak " RETURNS(f, 2) KERNEL(CALL(f))},
     .result = 1},
    {"local functions of one name",
     {".visible " RETURNS(f, 1), RETURNS(f, 2) KERNEL(CALL(f))},
     .result = 2},
    {"local variables of one name",
     {".global .u32 v = 1; .visible " RETURNS_V(f, global), ".global .u32 v = 2;" CALLS_F},
     .result = 1},
    {"a global of a later unit",
     {".extern .global .u32 v[];" KERNEL("ld.global.u32 %r, [v+4];"),
      ".visible .global .u32 v[] = {3, 4};"},
     .result = 4},
    {"a constant of a later unit",
     {".extern .const .u32 v;" KERNEL("ld.const.u32 %r, [v];"), ".visible .const .u32 v = 5;"},
     .result = 5},
    {"a strong variable before a weak one",
     {".visible .global .u32 v = 2;", ".weak .global .u32 v = 1;" KERNEL("ld.global.u32 %r, [v];")},
     .result = 2},
    {"common variables of two sizes",
     {".common .global .u32 v[1];",
      ".common .global .u32 v[4];" KERNEL("ld.global.u32 %r, [v+12];")},
     .result = 0},
    {"shared memory of another unit",
     {".extern .shared .u32 v[1]; .visible " RETURNS_V(f, shared),
      ".shared .u32 before; .visible .shared .u32 v[1]; .extern " HEADING(f) ";" KERNEL(
          "st.shared.u32 [v], 6;" CALL(f))},
     .result = 6},
    {"shared memory that the launch adds",
     {".extern .shared .u32 v[]; .visible " RETURNS_V(f, shared),
      ".extern .shared .u32 w[]; .extern " HEADING(f) ";" KERNEL("st.shared.u32 [w], 8;" CALL(f))},
     .result = 8},
    {"a pointer to another unit's function",
     {".extern " HEADING(f) "; .global .u64 p = f;" KERNEL(
          "ld.global.u64 %d, [p]; { .param .b32 got; kind: .callprototype (.param .b32 _) _ ();"
          "call (got), %d, (), kind; ld.param.b32 %r, [got]; }"),
      ".visible " RETURNS(f, 9)},
     .result = 9},
    {"an undefined function that no kernel reaches",
     {".extern .func g(); .visible .func f() { call g; /* } */ }", KERNEL("")},
     .result = 0},

    {"an undefined function", {CALLS_F, RETURNS(f, 1)}, .refusal = "function 'f' is not defined"},
    {"an undefined variable",
     {".extern .global .u32 v;" KERNEL(""), ".global .u32 v;"},
     .refusal = "variable 'v' is not defined"},
    {"undefined shared memory",
     {".extern .shared .u32 v[4];" KERNEL("ld.shared.u32 %r, [v];"), ""},
     .refusal = "variable 'v' is not defined"},
    {"a function twice",
     {".visible " RETURNS(f, 1) KERNEL(CALL(f)), ".visible " RETURNS(f, 2)},
     .refusal = "second: line 4: 'f' is also defined in first"},
    {"a variable twice",
     {".visible .global .u32 v;" KERNEL(""), ".visible .global .u32 v;"},
     .refusal = "'v' is also defined"},
    {"another result",
     {CALLS_F, ".visible .func (.param .f32 out) f() { ret; }"},
     .refusal = "'f' has another prototype"},
    {"a parameter for the result",
     {CALLS_F, ".visible .func f(.param .b32 in) { ret; }"},
     .refusal = "'f' has another prototype"},
    {"another size",
     {".extern .global .u32 v[2];" KERNEL("ld.global.u32 %r, [v];"), ".visible .global .u32 v[4];"},
     .refusal = "'v' has another size"},
    {"another space",
     {".extern .const .u32 v;" KERNEL("ld.const.u32 %r, [v];"), ".visible .global .u32 v;"},
     .refusal = "'v' has another memory space"},
    {"a variable for a function",
     {CALLS_F, ".visible .global .u32 f;"},
     .refusal = "'f' has another memory space"},
    {"a declaration that is not .extern",
     {".visible " HEADING(f) ";" KERNEL(CALL(f)), ".visible " RETURNS(f, 1)},
     .refusal = "first: the function 'f' is not defined"},
    {"a unit that is not PTX", {KERNEL(""), "nonsense"}, .refusal = "second: line 4: expected"},
};

static CUresult add_unit(CUlinkState link, const struct link_case *test, unsigned index) {
    char *text;
    CUjit_option name = CU_JIT_MAX_REGISTERS;
    void *value = (void *)32;
    EXPECT(asprintf(&text, ".version 8.0\n.target sm_75\n.address_size 64\n%s",
                    test->units[index]) > 0);
    keep_for_ptxas(text, test->refusal ? "unlinkable" : "linkable");
    CUresult result = cuLinkAddData(link, CU_JIT_INPUT_PTX, text, strlen(text) + 1,
                                    index ? "second" : "first", index, &name, &value);
    free(text);
    return result;
}

static void links_or_is_refused(const void *argument) {
    const struct link_case *test = argument;
    char log[256] = "";
    CUjit_option names[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log}, *image = NULL;
    CUlinkState link;
    open_gpu();
    MUST(cuLinkCreate(COUNT(names), names, values, &link));
    CUresult first = add_unit(link, test, 0), second = add_unit(link, test, 1);
    bool linked = !first && !second && !cuLinkComplete(link, &image, NULL);
    fprintf(stderr, "%s\n", log);
    EXPECT(test->refusal ? !linked && strstr(log, test->refusal) : linked);
    CUmodule module = NULL;
    CUfunction kernel;
    if (linked)
        MUST(cuModuleLoadData(&module, image));
    MUST(cuLinkDestroy(link));
    EXPECT(cuLinkDestroy(link) == CUDA_ERROR_INVALID_HANDLE);
    if (linked) {
        MUST(cuModuleGetFunction(&kernel, module, "test"));
        EXPECT(*run(kernel, 1, 1) == test->result);
    }
}

void test_linking(void) {
    for (const struct link_case *test = cases; test < cases + COUNT(cases); test++) {
        char title[128];
        snprintf(title, sizeof title, "%s: %s", test->refusal ? "refused" : "linked", test->name);
        check_seeds(title, 0, links_or_is_refused, test);
    }
}
