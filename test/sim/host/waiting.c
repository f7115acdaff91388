// Kernels that wait: what that costs, and that a wait is never taken for a deadlock.
#include "test/sim/host/harness.h"

#include <stdlib.h>
#include <string.h>

#define UNUSED __attribute__((unused))
#define POLL(word) "ld.relaxed.sys.u32 %r1, " word "; setp.ne.u32 %p1, %r1, 0; @%p1 bra over;"
#define BACK_OFF(word)                                                                             \
    "mov.u32 %r2, 32; again:" POLL(                                                                \
        word) "nanosleep.u32 %r2; shl.b32 %r2, %r2, 1; min.u32 %r2, %r2, 4096; bra again; over:"
#define ANNOUNCE "st.relaxed.sys.u32 [%host+64], 1;"

static void await_announcement(void) {
    while (!read_host_word(16))
        sleep_ms(1);
}

// One thread waits for the host, and all the others for it.
static void waiting_is_free(const void *body) {
    open_gpu();
    launch(load_kernel("", body), 4, 64, NULL);
    await_announcement();
    for (uint64_t before = 0; before != read_counters().instructions; sleep_ms(300)) {
        before = read_counters().instructions;
        EXPECT(cuStreamQuery(NULL) == CUDA_ERROR_NOT_READY && before < 100000);
    }
    EXPECT(read_counters().bus_reads < 1000);
    write_host_word(0, 1);
    MUST(cuStreamSynchronize(NULL));
}

#define LEADER_THEN_OTHERS(leader, others)                                                         \
    "or.b32 %r1, %t, %b; setp.ne.u32 %p1, %r1, 0; @%p1 bra others; {" ANNOUNCE leader "}"          \
    "st.relaxed.gpu.u32 [%mem], 1; ret; others: {" others "}"

static void finishes(const void *body) {
    open_gpu();
    EXPECT(run(load_kernel("", body), 2, 33)[1] == 1);
}

static void later_copy_ends_wait(UNUSED const void *argument) {
    CUstream kernels, copies;
    open_gpu();
    CUfunction kernel = load_kernel("", ANNOUNCE BACK_OFF("[%mem]"));
    MUST(cuStreamCreate(&kernels, CU_STREAM_NON_BLOCKING));
    MUST(cuStreamCreate(&copies, CU_STREAM_NON_BLOCKING));
    launch(kernel, 1, 1, kernels);
    await_announcement();
    sleep_ms(400);
    MUST(cuMemsetD32Async(device_words, 1, 1, copies));
    MUST(cuCtxSynchronize());
}

static void block_waits_for_last(const void *resident_blocks) {
    setenv("LANEC_SIM_RESIDENT_BLOCKS", resident_blocks, true);
    open_gpu();
    launch(load_kernel(
               "", "setp.eq.u32 %p1, %b, 2; @%p1 st.relaxed.gpu.u32 [%mem], 1;" BACK_OFF("[%mem]")),
           3, 1, NULL);
    EXPECT(cuStreamSynchronize(NULL) ==
           (atoi(resident_blocks) < 3 ? CUDA_ERROR_LAUNCH_TIMEOUT : CUDA_SUCCESS));
}

static void allocation_is_refused(UNUSED const void *argument) {
    CUdeviceptr memory;
    open_gpu();
    launch(load_kernel("", BACK_OFF("[%host]")), 1, 1, NULL);
    EXPECT(cuMemAlloc(&memory, 1) == CUDA_ERROR_NOT_PERMITTED);
    write_host_word(0, 1);
    MUST(cuMemAlloc(&memory, 1));
}

void test_waiting(void) {
    check_seeds("sleeping pollers cost nothing", 1, waiting_is_free,
                LEADER_THEN_OTHERS(BACK_OFF("[%host]"), BACK_OFF("[%mem]")));
    check_seeds("spinning pollers cost nothing", 1, waiting_is_free,
                LEADER_THEN_OTHERS("again:" POLL("[%host]") "bra again; over:",
                                   "again:" POLL("[%mem]") "bra again; over:"));
#define GIVES_UP(word, pause)                                                                      \
    "mov.u32 %r2, 0; again:" POLL(word) pause "add.u32 %r2, %r2, 1; setp.lt.u32 %p1, %r2, 20000; " \
                                              "@%p1 bra again; st.u32 [%mem+4], 1; over:"
    check_seeds("a poll of the host that gives up", 1, finishes,
                GIVES_UP("[%host]", "nanosleep.u32 100;"));
    check_seeds("a poll of the device that gives up", 1, finishes,
                GIVES_UP("[%mem]", "nanosleep.u32 100;"));
    check_seeds("a spin that gives up", 1, finishes, GIVES_UP("[%mem]", ""));
    check_seeds("a poll with a deadline", 1, finishes,
                "mov.u64 %d1, %globaltimer; add.u64 %d1, %d1, 400000000; again:" POLL(
                    "[%mem]") "nanosleep.u32 1000000; { .reg .b64 %now; mov.u64 %now, "
                              "%globaltimer; setp.lt.u64 %p1, %now, %d1; }"
                              "@%p1 bra again; st.u32 [%mem+4], 1; over:");
    check_seeds("a copy in another stream ends a wait", 1, later_copy_ends_wait, NULL);
    check_seeds("resident blocks may wait for each other", 1, block_waits_for_last, "3");
    report(in_process(0, block_waits_for_last, "2") &&
               strstr(output, "cannot start until others finish: 1"),
           "waiting for a block that is not resident is a deadlock");
    report(in_process(0, allocation_is_refused, NULL) && strstr(output, "cuMemAlloc refused"),
           "allocating is refused while a kernel waits for the host");
}
