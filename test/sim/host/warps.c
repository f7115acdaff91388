// Lanes and warps together: each case leaves a known value in every thread's %r0.
#include "test/sim/host/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 72, ANY_SEED = 6, CALM_ONLY = 0 };

static uint32_t live_lanes(uint32_t t) {
    return t < 64 ? UINT32_MAX : 0xff;
}

#define VALUE(name, expression)                                                                    \
    static uint32_t name(__attribute__((unused)) uint32_t t) {                                     \
        return expression;                                                                         \
    }

VALUE(neighbour, t ^ 1)
VALUE(two_below_in_eight, t % 8 < 2 ? t + 100 : t - 2)
VALUE(one_above_in_four, t % 4 == 3 ? t : t + 1)
VALUE(third_of_warp, t / 32 * 32 + 3)
VALUE(odd_lanes, live_lanes(t) & 0xaaaaaaaa)
VALUE(same_parity, live_lanes(t) & 0x55555555U << t % 2)
VALUE(sum_of_warp, t < 32 ? 496 : t < 64 ? 1520 : 540)
VALUE(mirrored, THREADS - 1 - t)
VALUE(ten, 10)
VALUE(thread_total, THREADS)
VALUE(itself, t)
VALUE(triangle, (t * (t + 1)) / 2)
VALUE(by_case, 10 * (t % 3 + 1))

static const char functions[] =
    ".func (.param .b32 mask) active() { .reg .b32 %a; activemask.b32 %a;"
    " st.param.b32 [mask], %a; ret; }\n"
    ".func (.param .b32 out) sum(.param .b32 in) { .reg .b32 %a<3>; .reg .pred %q;"
    " ld.param.b32 %a0, [in]; mov.b32 %a1, 0; setp.eq.u32 %q, %a0, 0; @%q bra done;"
    " sub.u32 %a2, %a0, 1; { .param .b32 x; .param .b32 y; st.param.b32 [x], %a2;"
    " call (y), sum, (x); ld.param.b32 %a1, [y]; }"
    " done: add.u32 %a1, %a1, %a0; st.param.b32 [out], %a1; ret; }\n"
    ".func (.param .b32 out) f10() { st.param.b32 [out], 10; ret; }\n"
    ".func (.param .b32 out) f20() { st.param.b32 [out], 20; ret; }\n"
    ".func (.param .b32 out) f30() { st.param.b32 [out], 30; ret; }\n"
    ".global .u64 table[3] = {f10, f20, f30};\n"
    ".global .u32 numbers[] = {7, 10}; .global .u64 pointer = generic(numbers) + 4;\n"
    ".shared .align 4 .b8 tile[512]; .extern .shared .align 4 .b8 dynamic[];\n"
    ".global .u32 lock, counter, serving;\n";

#define ODD "and.b32 %r1, %t, 1; setp.ne.u32 %p1, %r1, 0;"
#define COUNT_AND_READ_AFTER(take, give)                                                           \
    take "fence.acquire.gpu; ld.u32 %r2, [counter]; add.u32 %r2, %r2, 1; st.u32 [counter], %r2;"   \
         "fence.release.gpu;" give "barrier.sync 0; ld.u32 %r0, [counter];"
#define SPIN(pause)                                                                                \
    "again: atom.cas.b32 %r1, [lock], 0, 1; setp.eq.u32 %p1, %r1, 0; @%p1 bra in;" pause           \
    "bra again; in:"

struct test_case {
    const char *name, *body;
    uint32_t (*value)(uint32_t thread);
    unsigned last_seed;
};

static const struct test_case cases[] = {
    {"shfl.bfly", "shfl.sync.bfly.b32 %r0, %t, 1, 31, -1;", neighbour, ANY_SEED},
    {"shfl.up in segments, with its predicate",
     "shfl.sync.up.b32 %r0|%p1, %t, 2, 0x1800, -1; @!%p1 add.u32 %r0, %r0, 100;",
     two_below_in_eight, ANY_SEED},
    {"shfl.down in segments", "shfl.sync.down.b32 %r0, %t, 1, 0x1c1f, -1;", one_above_in_four,
     ANY_SEED},
    {"shfl.idx from two branches",
     ODD "@%p1 bra odd; shfl.sync.idx.b32 %r0, %t, 3, 31, -1; bra end;"
         "odd: shfl.sync.idx.b32 %r0, %t, 3, 31, -1; end:",
     third_of_warp, ANY_SEED},
    {"vote.ballot", ODD "vote.sync.ballot.b32 %r0, %p1, -1;", odd_lanes, ANY_SEED},
    {"vote.all, .any and .uni",
     ODD "vote.sync.all.pred %p2, %p1, -1; vote.sync.any.pred %p3, !%p1, -1;"
         "vote.sync.uni.pred %p4, %p1, -1; selp.u32 %r0, 10, 0, %p3; @%p2 trap; @%p4 trap;",
     ten, ANY_SEED},
    {"match.any", ODD "match.any.sync.b32 %r0, %r1, -1;", same_parity, ANY_SEED},
    {"match.all, in two masks at once",
     ODD "shl.b32 %r2, 0x55555555, %r1; match.all.sync.b32 %r0|%p2, %r1, %r2; @!%p2 trap;",
     same_parity, ANY_SEED},
    {"redux", "redux.sync.add.u32 %r0, %t, -1;", sum_of_warp, ANY_SEED},
    {"shared memory across a barrier",
     "mov.u32 %r1, tile; mad.lo.u32 %r2, %t, 4, %r1; st.shared.u32 [%r2], %t; bar.sync 0;"
     "mad.lo.s32 %r2, %t, -4, %r1; ld.shared.u32 %r0, [%r2+284];",
     mirrored, ANY_SEED},
    {"dynamic shared memory lies after the static",
     "st.shared.u32 [dynamic], 10; st.shared.u32 [tile], 11; bar.sync 0; ld.shared.u32 %r0, "
     "[dynamic];",
     ten, ANY_SEED},
    {"bar.red", "setp.lt.u32 %p1, %t, 10; bar.red.popc.u32 %r0, 1, %p1;", ten, ANY_SEED},
    {"a barrier does not wait for threads that have exited",
     "mov.u32 %r0, 10; st.u32 [%own], %r0; setp.gt.u32 %p1, %t, 40; @%p1 exit; barrier.sync 0;",
     ten, ANY_SEED},
    {"one local address is a different word in each thread",
     ".local .u32 mine; cvta.local.u64 %d1, mine; st.u32 [%d1], %t; cvt.u32.u64 %r1, %d1;"
     "shfl.sync.bfly.b32 %r2, %r1, 1, 31, -1; setp.ne.u32 %p1, %r1, %r2; @%p1 trap;"
     "bar.sync 0; ld.u32 %r0, [%d1];",
     itself, ANY_SEED},
    {"alloca of a different size in each lane, given back in a loop",
     "mov.u32 %r1, 0; mul.wide.u32 %d2, %t, 8; add.u64 %d2, %d2, 8; loop: stacksave.u64 %d1; "
     "alloca.u64 %d3, %d2, 16;"
     "st.local.u32 [%d3], %t; ld.local.u32 %r0, [%d3]; stackrestore.u64 %d1;"
     "add.u32 %r1, %r1, 1; setp.lt.u32 %p1, %r1, 50; @%p1 bra loop;",
     itself, ANY_SEED},
    {"recursion to a different depth in each lane",
     "{ .param .b32 x; .param .b32 y; st.param.b32 [x], %t; call (y), sum, (x); ld.param.b32 %r0, "
     "[y]; }",
     triangle, ANY_SEED},
    {"calls through different pointers",
     "rem.u32 %r1, %t, 3; mov.u64 %d1, table; mad.wide.u32 %d1, %r1, 8, %d1; ld.global.u64 %d2, "
     "[%d1];"
     "{ .param .b32 y; type: .callprototype (.param .b32 _) _ (); call (y), %d2, (), type; "
     "ld.param.b32 %r0, [y]; }",
     by_case, ANY_SEED},
    {"brx.idx",
     "rem.u32 %r1, %t, 3; list: .branchtargets a, b, c; brx.idx %r1, list;"
     "c: mov.u32 %r0, 30; bra end; a: mov.u32 %r0, 10; bra end; b: mov.u32 %r0, 20; end:",
     by_case, ANY_SEED},
    {"initialisers hold addresses", "ld.global.u64 %d1, [pointer]; ld.u32 %r0, [%d1];", ten,
     CALM_ONLY},
    {"labels are local to their braces",
     "mov.u32 %r0, 0; { bra x; trap; x: add.u32 %r0, %r0, 3; } { bra x; trap; x: add.u32 %r0, %r0, "
     "7; }",
     ten, CALM_ONLY},
    {"lanes part at a branch",
     ODD "@%p1 bra odd; activemask.b32 %r0; bra end; odd: activemask.b32 %r0; end:", same_parity,
     CALM_ONLY},
    {"lanes meet after a branch that lies further on",
     ODD "@%p1 bra cold; end: activemask.b32 %r0; st.u32 [%own], %r0; ret; cold: add.u32 %r1, %r1, "
         "1; bra end;",
     live_lanes, CALM_ONLY},
    {"lanes meet after a loop whose exit comes first",
     "mov.u32 %r1, %t; bra loop; end: activemask.b32 %r0; st.u32 [%own], %r0; ret;"
     "loop: setp.eq.u32 %p1, %r1, 0; @%p1 bra end; sub.u32 %r1, %r1, 1; bra loop;",
     live_lanes, CALM_ONLY},
    {"lanes meet at the head of a loop with two ways back",
     "mov.u32 %r2, 0; mov.u32 %r0, -1;" ODD
     "loop: activemask.b32 %r3; and.b32 %r0, %r0, %r3; add.u32 %r2, %r2, 1;"
     "setp.eq.u32 %p2, %r2, 5; @%p2 bra end; @%p1 bra loop; add.u32 %r4, %r2, 1; bra loop; end:",
     live_lanes, CALM_ONLY},
    {"lanes meet after recursion",
     "{ .param .b32 x; .param .b32 y; st.param.b32 [x], %t; call (y), sum, (x); }"
     "{ .param .b32 y; call (y), active, (); ld.param.b32 %r0, [y]; }",
     live_lanes, CALM_ONLY},
    {"a spin lock contended within warps",
     COUNT_AND_READ_AFTER(SPIN(""), "st.relaxed.gpu.u32 [lock], 0;"), thread_total, ANY_SEED},
    {"the same with sleeps",
     COUNT_AND_READ_AFTER(SPIN("nanosleep.u32 50;"), "atom.exch.b32 %r1, [lock], 0;"), thread_total,
     ANY_SEED},
    {"the same while counting attempts",
     COUNT_AND_READ_AFTER(SPIN("red.add.u32 [serving], 1;"), "st.relaxed.gpu.u32 [lock], 0;"),
     thread_total, 1},
    {"a ticket lock contended within warps",
     COUNT_AND_READ_AFTER(
         "atom.add.u32 %r1, [lock], 1; again: nanosleep.u32 20; ld.relaxed.gpu.u32 %r3, [serving];"
         "setp.ne.u32 %p1, %r1, %r3; @%p1 bra again;",
         "red.add.u32 [serving], 1;"),
     thread_total, ANY_SEED},
    {"atom.inc wraps and atom.max is signed",
     "atom.inc.u32 %r1, [counter], 30; sub.s32 %r2, 10, %t; red.max.s32 [lock], %r2; bar.sync 0;"
     "ld.u32 %r0, [counter]; ld.u32 %r1, [lock]; setp.ne.u32 %p1, %r0, %r1; @%p1 trap;",
     ten, ANY_SEED},
    {"atom.add.f32",
     "red.add.f32 [counter], 1.0; bar.sync 0; ld.f32 %r1, [counter]; cvt.rzi.u32.f32 %r0, %r1;",
     thread_total, ANY_SEED},
};

static void leaves_its_values(const void *argument) {
    const struct test_case *test = argument;
    char *body;
    EXPECT(asprintf(&body, "%s st.u32 [%%own], %%r0;", test->body) > 0);
    open_gpu();
    MUST(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 8192));
    const uint32_t *words = run(load_kernel(functions, body), 1, THREADS);
    free(body);
    for (uint32_t t = 0; t < THREADS; t++) {
        if (words[t] != test->value(t))
            fprintf(stderr, "thread %u has 0x%x, not 0x%x\n", t, words[t], test->value(t));
        EXPECT(words[t] == test->value(t));
    }
}

// Prints the order in which threads reached an atomic, and the masks that they saw.
static void print_schedule(__attribute__((unused)) const void *argument) {
    open_gpu();
    const uint32_t *words =
        run(load_kernel(".global .u32 next;", "mov.u32 %r3, 0; loop: activemask.b32 %r2; "
                                              "atom.add.u32 %r1, [next], 1; xor.b32 %r1, %r1, %r2;"
                                              "red.add.u32 [%own], %r1; add.u32 %r3, %r3, 1; "
                                              "setp.lt.u32 %p1, %r3, 9; @%p1 bra loop;"),
            1, 128);
    for (unsigned t = 0; t < 128; t++)
        printf("%x ", words[t]);
    struct counters counters = read_counters();
    EXPECT(counters.atomics == 128 * 9 * 2 && counters.bus_reads == 0);
    // Five instructions of prologue, one before the loop, seven in it, and the return.
    EXPECT(atoi(getenv("LANEC_SIM_SEED")) || counters.instructions == 4 * (5 + 1 + 9 * 7 + 1));
}

static void test_replay(void) {
    char *schedules[4];
    bool ran = true;
    for (unsigned i = 0; i < COUNT(schedules); i++) {
        ran &= in_process((unsigned[]){0, 7, 8, 7}[i], print_schedule, NULL);
        schedules[i] = strdup(output);
    }
    report(ran, "the counters count warps' instructions and lanes' atomics");
    report(!strcmp(schedules[1], schedules[3]), "a seed replays its schedule");
    report(strcmp(schedules[0], schedules[1]) != 0 && strcmp(schedules[1], schedules[2]) != 0,
           "seeds differ");
    for (unsigned i = 0; i < COUNT(schedules); i++)
        free(schedules[i]);
}

static void lanes_split_and_rejoin(__attribute__((unused)) const void *argument) {
    open_gpu();
    const uint32_t *words = run(
        load_kernel(
            "",
            "mov.u32 %r3, 0; mov.u32 %r4, 0; loop: activemask.b32 %r1; setp.eq.u32 %p1, %r1, -1;"
            "@%p1 add.u32 %r4, %r4, 1; bar.warp.sync -1; add.u32 %r3, %r3, 1;"
            "setp.lt.u32 %p1, %r3, 200; @%p1 bra loop; st.u32 [%own], %r4;"),
        1, 32);
    EXPECT(words[0] > 20 && words[0] < 190);
}

void test_warps(void) {
    for (size_t i = 0; i < COUNT(cases); i++)
        check_seeds(cases[i].name, cases[i].last_seed, leaves_its_values, &cases[i]);
    test_replay();
    report(in_process(1, lanes_split_and_rejoin, NULL), "under a seed lanes split and rejoin");
}
