// Each fault and deadlock has its error, which sticks, and a report that says what and where.
#include "test/sim/host/harness.h"

#include <string.h>

struct test_case {
    const char *name, *body;
    CUresult error;
    const char *phrases[3];
};

static const char declarations[] =
    ".const .u32 fixed = 1; .global .u32 word; .shared .u32 tile[4];\n"
    ".extern .func (.param .b64 result) malloc(.param .b64 size); .extern .func free(.param .b64 "
    "block);\n"
    ".func inner() { .reg .b64 %a; .loc 1 20 1\n mov.u64 %a, 8; st.u32 [%a], 1; ret; }\n"
    ".func outer() { .loc 1 10 1\n call inner; ret; }\n"
    ".func endless() { .local .b8 room[64]; st.local.u8 [room], 1; call endless; ret; }\n"
    ".func (.param .b64 out) escape() { .local .u32 gone; .reg .b64 %a; cvta.local.u64 %a, gone;"
    " st.param.b64 [out], %a; ret; }\n"
    ".file 1 \"caf\\303\\251 au lait.c\"\n";

#define ONLY(thread) "setp.ne.u32 %p1, %t, " #thread "; @%p1 ret; setp.ne.u32 %p1, %b, 1; @%p1 ret;"
#define AWAIT_WORD(pause)                                                                          \
    "again: " pause "ld.volatile.u32 %r1, [word]; setp.eq.u32 %p1, %r1, 0; @%p1 bra again;"

static const struct test_case cases[] = {
    {"a null pointer, with a backtrace",
     ONLY(37) "call outer;",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"store of 4 bytes at address 0x8: null pointer",
      "block 1, thread 37\nlanec-sim:     in inner at caf\xc3\xa9 au lait.c:20\n"
      "lanec-sim:     in outer at caf\xc3\xa9 au lait.c:10\nlanec-sim:     in test\n",
      "seed "}},
    {"past the end",
     "st.u8 [%mem+4096], 1;",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"past the end of the 4096 bytes"}},
    {"past the end of a variable",
     "ld.global.u32 %r1, [word+4];",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"past the end of the 4 bytes"}},
    {"before the start",
     "ld.u32 %r1, [%mem+-2048];",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"no memory is mapped there"}},
    {"use after free",
     "ld.u64 %d1, [%host]; ld.u32 %r1, [%d1];",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"use after free of the 100 bytes"}},
    {"host memory that is not pinned",
     "ld.u64 %d1, [%host+8]; ld.u32 %r1, [%d1];",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"no memory is mapped there"}},
    {"misaligned",
     "ld.v2.u32 {%r1, %r2}, [%mem+4];",
     CUDA_ERROR_MISALIGNED_ADDRESS,
     {"misaligned access of 8 bytes"}},
    {"a store to constant memory",
     "cvta.const.u64 %d1, fixed; st.u32 [%d1], 2;",
     CUDA_ERROR_INVALID_ADDRESS_SPACE,
     {"constant"}},
    {"an atomic on host memory",
     "red.add.u32 [%host], 1;",
     CUDA_ERROR_INVALID_ADDRESS_SPACE,
     {"host memory"}},
    {"an atomic on the stack",
     ".local .u32 x; cvta.local.u64 %d1, x; red.add.u32 [%d1], 1;",
     CUDA_ERROR_INVALID_ADDRESS_SPACE,
     {"stack has no atomics"}},
    {"past the end of shared memory",
     "st.shared.u32 [tile+80], 1;",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"shared address 0x50"}},
    {"a finished call's variable",
     "{ .param .b64 y; call (y), escape; ld.param.b64 %d1, [y]; } ld.u32 %r1, [%d1];",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"below the stack pointer"}},
    {"endless recursion",
     "call endless;",
     CUDA_ERROR_HARDWARE_STACK_ERROR,
     {"stack overflow", "the stack has 1024", "in endless"}},
    {"a huge alloca", "alloca.u64 %d1, -8;", CUDA_ERROR_HARDWARE_STACK_ERROR, {"stack overflow"}},
    {"a call through a null pointer",
     "mov.u64 %d1, 0; type: .callprototype _ (); call %d1, (), type;",
     CUDA_ERROR_INVALID_PC,
     {"null pointer"}},
    {"a jump past a table",
     "list: .branchtargets a; brx.idx %t, list; a:",
     CUDA_ERROR_INVALID_PC,
     {"of a table of 1"}},
    {"trap", "trap;", CUDA_ERROR_LAUNCH_FAILED, {"trap", "in test"}},
    {"a lane outside its mask",
     "bar.warp.sync 1;",
     CUDA_ERROR_ILLEGAL_INSTRUCTION,
     {"not in its own"}},
    {"CUDA's free, twice",
     ONLY(0) "{ .param .b64 x; .param .b64 y; st.param.b64 [x], 8; call (y), malloc, (x); "
             "ld.param.b64 %d1, [y]; }"
             "{ .param .b64 x; st.param.b64 [x], %d1; call free, (x); } { .param .b64 x; "
             "st.param.b64 [x], %d1; call free, (x); }",
     CUDA_ERROR_ILLEGAL_ADDRESS,
     {"not a block in use"}},
    {"deadlock: spinning",
     AWAIT_WORD(""),
     CUDA_ERROR_LAUNCH_TIMEOUT,
     {"deadlock", "waits for a change at 0x", "3 more at the same place"}},
    {"deadlock: sleeping, with others at a barrier",
     "setp.ge.u32 %p1, %t, 32; @%p1 bra wait;" AWAIT_WORD(
         "nanosleep.u32 100;") "wait: .loc 1 5 1\n barrier.sync 3;",
     CUDA_ERROR_LAUNCH_TIMEOUT,
     {"waits for a change", "waits at barrier 3", "lait.c:5"}},
    {"deadlock: lanes at a barrier and a warp operation",
     "setp.eq.u32 %p1, %t, 0; @%p1 bar.warp.sync -1; barrier.sync 0;",
     CUDA_ERROR_LAUNCH_TIMEOUT,
     {"waits for other lanes"}},
};

static void fails_for_good(const void *argument) {
    const struct test_case *test = argument;
    CUdeviceptr pointers[2] = {0, (uintptr_t)&test}, other;
    open_gpu();
    CUfunction kernel = load_kernel(declarations, test->body);
    MUST(cuMemAlloc(&pointers[0], 100));
    MUST(cuMemFree(pointers[0]));
    memcpy(host_words, pointers, sizeof pointers);
    launch(kernel, 2, 64, NULL);
    EXPECT(cuStreamSynchronize(NULL) == test->error);
    EXPECT(cuStreamQuery(NULL) == test->error);
    EXPECT(cuMemAlloc(&other, 1) == test->error);
    EXPECT(!memcmp(host_words, pointers, sizeof pointers));
    MUST(cuDevicePrimaryCtxReset(0));
    MUST(cuMemAlloc(&other, 1));
}

void test_faults(void) {
    for (const struct test_case *test = cases; test < cases + COUNT(cases); test++) {
        bool passed = true;
        for (unsigned seed = 0; seed < 2 && passed; seed++) {
            passed = in_process(seed, fails_for_good, test);
            for (size_t i = 0; i < COUNT(test->phrases) && test->phrases[i]; i++)
                passed &= strstr(output, test->phrases[i]) != NULL;
        }
        report(passed, test->name);
    }
}
