// The Driver API's own rules.
#include "test/sim/host/harness.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define TEST(name) static void name(__attribute__((unused)) const void *argument)

static void *allocate_without_context(void *result) {
    *(CUresult *)result = cuMemAlloc(&(CUdeviceptr){0}, 1);
    return NULL;
}

TEST(context_is_per_thread) {
    EXPECT(cuDeviceGetCount(&(int){0}) == CUDA_ERROR_NOT_INITIALIZED);
    open_gpu();
    pthread_t thread;
    CUresult result;
    EXPECT(!pthread_create(&thread, NULL, allocate_without_context, &result) &&
           !pthread_join(thread, NULL));
    EXPECT(result == CUDA_ERROR_INVALID_CONTEXT);
    MUST(cuDevicePrimaryCtxRelease(0));
    EXPECT(cuMemAlloc(&(CUdeviceptr){0}, 1) == CUDA_ERROR_CONTEXT_IS_DESTROYED);
}

TEST(devices_are_apart) {
    setenv("LANEC_SIM_DEVICES", "2", true);
    open_gpu();
    CUcontext second;
    CUdevice device;
    CUfunction first_kernel = load_kernel("", "st.u32 [%mem], 5;");
    EXPECT(cuDeviceGet(&device, 2) == CUDA_ERROR_INVALID_DEVICE);
    MUST(cuDevicePrimaryCtxRetain(&second, 1));
    MUST(cuCtxPushCurrent(second));
    EXPECT(cuCtxGetDevice(&device) == CUDA_SUCCESS && device == 1);
    EXPECT(cuLaunchKernel(first_kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL) ==
           CUDA_ERROR_INVALID_HANDLE);
    launch(load_kernel("", "st.u32 [%host], 7; st.u32 [%mem], 6;"), 1, 1, NULL);
    EXPECT(cuCtxSynchronize() == CUDA_ERROR_ILLEGAL_ADDRESS && read_host_word(0) == 7);
    MUST(cuCtxPopCurrent(NULL));
    EXPECT(run(first_kernel, 1, 1)[0] == 5);
}

TEST(bad_setting_is_named) {
    setenv("LANEC_SIM_DEVICES", "many", true);
    EXPECT(cuInit(0) == CUDA_ERROR_INVALID_VALUE);
}

TEST(chosen_call_fails) {
    setenv("LANEC_SIM_FAIL_CALL", "3", true);
    int count;
    MUST(cuInit(0));
    MUST(cuDeviceGetCount(&count));
    EXPECT(cuDeviceGetCount(&count) == CUDA_ERROR_UNKNOWN);
    MUST(cuDeviceGetCount(&count));
}

TEST(fresh_memory_is_garbage) {
    open_gpu();
    CUdeviceptr memory;
    uint8_t bytes[5000];
    MUST(cuMemAlloc(&memory, sizeof bytes));
    MUST(cuMemcpyDtoH(bytes, memory, sizeof bytes));
    EXPECT(!memchr(bytes, 0, sizeof bytes));
    const uint32_t *words =
        run(load_kernel(".shared .u32 s; .global .u32 g;",
                        ".local .u32 l; ld.shared.u32 %r1, [s]; ld.local.u32 %r2, [l];"
                        "ld.global.u32 %r3, [g]; st.v4.u32 [%mem], {%r1, %r2, %r7, %r3};"),
            1, 1);
    EXPECT(words[0] && words[1] && words[2] && !words[3]);
}

static long peak_kibibytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

TEST(memory_follows_use) {
    open_gpu();
    long before = peak_kibibytes();
    size_t free_before, free_after, total;
    MUST(cuMemGetInfo(&free_before, &total));
    MUST(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 257 << 10));
    MUST(cuMemGetInfo(&free_after, &total));
    EXPECT(free_before - free_after == (size_t)(256 << 10) * 4 * 2048);
    EXPECT(cuMemAlloc(&device_words, free_after + 1) == CUDA_ERROR_OUT_OF_MEMORY);
    EXPECT(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 513 << 10) == CUDA_ERROR_INVALID_VALUE);
    MUST(cuMemAlloc(&device_words, (size_t)8 << 30));
    MUST(cuMemsetD32(device_words, 0, 1));
    EXPECT(run(load_kernel(".global .b8 large[1000000000];", "red.add.u32 [%mem], 1;"), 256,
               256)[0] == 65536);
    EXPECT(peak_kibibytes() - before < 200 << 10);
}

TEST(known_stack_need_is_met) {
    open_gpu();
    int bytes;
    CUfunction kernel =
        load_kernel(".func big() { .local .u32 a[2000]; st.local.u32 [a], 1; ret; }", "call big;");
    MUST(cuFuncGetAttribute(&bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, kernel));
    EXPECT(bytes >= 8000 && bytes < 8100);
    run(kernel, 1, 1);
}

TEST(bad_arguments_are_refused) {
    open_gpu();
    CUfunction kernel = load_kernel("", "");
    void *arguments[] = {&device_words, &host_words};
    uint32_t words[2];
    const unsigned shapes[][4] = {
        {0, 1, 1, 0}, {1, 0, 1, 0}, {1, 1025, 1, 0}, {1, 32, 33, 0}, {1, 1, 1, 49153}};
    for (size_t i = 0; i < COUNT(shapes); i++)
        EXPECT(cuLaunchKernel(kernel, shapes[i][0], 1, 1, shapes[i][1], shapes[i][2], 1,
                              shapes[i][3], NULL, arguments, NULL) == CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL) ==
           CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyDtoH(words, device_words + 4 * WORDS - 4, 8) == CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemcpyHtoD((uintptr_t)words, words, 4) == CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemFree(device_words + 4) == CUDA_ERROR_INVALID_VALUE);
    EXPECT(cuMemFree((uintptr_t)host_words) == CUDA_ERROR_INVALID_VALUE);
    MUST(cuMemFree(device_words));
    EXPECT(cuMemFree(device_words) == CUDA_ERROR_INVALID_VALUE);
}

TEST(streams_keep_their_order) {
    open_gpu();
    CUstream blocking, apart;
    CUevent start, end;
    float milliseconds;
    uint32_t result;
    CUfunction doubler =
        load_kernel("", "ld.u32 %r1, [%mem]; mad.lo.u32 %r1, %r1, 2, 1; st.u32 [%mem], %r1;");
    CUfunction gate = load_kernel("", "again: nanosleep.u32 9; ld.volatile.u32 %r1, [%host]; "
                                      "setp.eq.u32 %p1, %r1, 0; @%p1 bra again; st.u32 [%mem], 5;");
    MUST(cuStreamCreate(&blocking, CU_STREAM_DEFAULT));
    MUST(cuStreamCreate(&apart, CU_STREAM_NON_BLOCKING));
    MUST(cuEventCreate(&start, 0));
    MUST(cuEventCreate(&end, 0));
    MUST(cuEventRecord(start, blocking));
    launch(gate, 1, 1, blocking);
    launch(doubler, 1, 1, NULL);
    launch(doubler, 1, 1, blocking);
    MUST(cuEventRecord(end, blocking));
    MUST(cuStreamWaitEvent(apart, end, 0));
    launch(doubler, 1, 1, apart);
    EXPECT(cuEventQuery(end) == CUDA_ERROR_NOT_READY &&
           cuStreamQuery(NULL) == CUDA_ERROR_NOT_READY);
    write_host_word(0, 1);
    MUST(cuMemcpyDtoHAsync(&result, device_words, 4, apart));
    EXPECT(result == 47);
    EXPECT(cuEventElapsedTime(&milliseconds, start, end) == CUDA_SUCCESS && milliseconds > 0);
    MUST(cuEventDestroy(start));
    MUST(cuEventDestroy(end));
    MUST(cuStreamDestroy(apart));
    EXPECT(cuStreamQuery(apart) == CUDA_ERROR_INVALID_HANDLE);
}

TEST(registered_memory_and_packed_arguments) {
    static _Alignas(uint64_t) uint32_t own[4];
    open_gpu();
    MUST(cuMemHostRegister(own, sizeof own, CU_MEMHOSTREGISTER_DEVICEMAP));
    EXPECT(cuMemHostRegister(own + 1, 4, 0) == CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED);
    CUdeviceptr packed[2] = {0};
    size_t size = sizeof packed;
    MUST(cuMemHostGetDevicePointer(&packed[1], own, 0));
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    MUST(cuLaunchKernel(
        load_kernel("",
                    "mov.u32 %r1, %nctaid.y; mov.u32 %r2, %ntid.z; st.v2.u32 [%host], {%r1, %r2};"),
        1, 3, 1, 1, 1, 2, 0, NULL, NULL, extra));
    MUST(cuMemHostUnregister(own));
    EXPECT(own[0] == 3 && own[1] == 2);
}

TEST(device_printf) {
    open_gpu();
    run(load_kernel(".extern .func (.param .b32 count) vprintf(.param .b64 format, .param .b64 "
                    "values);"
                    ".global .b8 text[] = "
                    "{37,51,100,32,37,46,49,102,32,37,46,50,115,37,37,37,110,0};", // %3d %.1f
                                                                                   // %.2s%%%n
                    ".local .align 8 .b8 values[24]; cvta.global.u64 %d1, text; cvta.local.u64 "
                    "%d2, values;"
                    "st.u32 [%d2], -7; st.f64 [%d2+8], 2.5; st.u64 [%d2+16], %d1;"
                    "{ .param .b64 a; .param .b64 b; .param .b32 n; st.param.b64 [a], %d1; "
                    "st.param.b64 [b], %d2; call (n), vprintf, (a, b); }"),
        1, 1);
}

void test_driver(void) {
    check_seeds("a context is current in one thread, until released", 0, context_is_per_thread,
                NULL);
    check_seeds("devices share only host memory, and fault alone", 1, devices_are_apart, NULL);
    report(in_process(0, bad_setting_is_named, NULL) && strstr(output, "LANEC_SIM_DEVICES must be"),
           "a bad setting is named");
    report(in_process(0, chosen_call_fails, NULL) && !output[0], "the chosen call fails, silently");
    check_seeds("fresh memory and registers hold garbage; globals zeros", 1,
                fresh_memory_is_garbage, NULL);
    check_seeds("stacks are reserved on the device, and host memory follows use", 0,
                memory_follows_use, NULL);
    check_seeds("a kernel gets the stack that it is known to need", 0, known_stack_need_is_met,
                NULL);
    check_seeds("bad launches, copies and frees are refused", 0, bad_arguments_are_refused, NULL);
    check_seeds("streams and events keep their order", 2, streams_keep_their_order, NULL);
    check_seeds("registered memory and packed arguments", 1, registered_memory_and_packed_arguments,
                NULL);
    report(in_process(0, device_printf, NULL) && !strcmp(output, " -7 2.5 %3%%n"), "CUDA's printf");
}
