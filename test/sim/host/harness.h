// Tests of the simulator through the CUDA Driver API, as NVIDIA's header declares it.
#ifndef TEST_SIM_HOST_HARNESS_H
#define TEST_SIM_HOST_HARNESS_H

#include <cuda.h>
#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Ends the test's process unless the condition holds.
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define MUST(call) EXPECT((call) == CUDA_SUCCESS)
void expect(bool holds, const char *text, const char *file, int line);

// The simulator reads its settings once, so each test is a process with its own seed. Returns
// whether it succeeded; `output` then holds its stdout and stderr.
typedef void test_function(const void *argument);
bool in_process(unsigned seed, test_function *test, const void *argument);
extern char output[8192];

// Reports one result, with the last process's output if it is a failure.
void report(bool passed, const char *name);

// Reports whether the test succeeds under each seed from 0 to the last.
void check_seeds(const char *name, unsigned last_seed, test_function *test, const void *argument);

enum { WORDS = 1024 };

// A current context, and zeroed words in device and in pinned memory.
extern CUdeviceptr device_words;
extern uint32_t *host_words;
void open_gpu(void);

// Loads a kernel that has the registers %r, %d, %p and %h of 32, 64, 1 and 16 bits. It starts with
// %t and %b holding the thread and block index, %mem and %host the two arrays, and %own the address
// of the thread's word in %mem. `before` goes at the top level. Under test/sim/ptxas_test.sh the
// text is kept, to show that it is real PTX.
CUfunction load_kernel(const char *before, const char *body);
void launch(CUfunction kernel, unsigned blocks, unsigned threads, CUstream stream);

// Launches, waits, and returns a copy of the device's words.
const uint32_t *run(CUfunction kernel, unsigned blocks, unsigned threads);

// Under test/sim/ptxas_test.sh, writes the text to a file whose name ends with the suffix.
void keep_for_ptxas(const char *text, const char *suffix);

uint32_t read_host_word(unsigned index);
void write_host_word(unsigned index, uint32_t value);
void sleep_ms(unsigned milliseconds);

struct counters {
    uint64_t instructions, atomics, bus_reads;
};
struct counters read_counters(void);

void test_instructions(void);
void test_warps(void);
void test_memory_model(void);
void test_faults(void);
void test_waiting(void);
void test_driver(void);
void test_loading(void);
void test_rules(void);
void test_linking(void);

#endif
