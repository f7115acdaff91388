// Serves libc to an application's own kernels, in two calls: a start and lanec_stop. Launch kernels
// that use libc only between the two. No driver's header is needed, and any thread may call.
#ifndef LANEC_APPLICATION_H
#define LANEC_APPLICATION_H

#include <lanec/server.h>

#ifdef __cplusplus
extern "C" {
#endif

struct CUmod_st;
struct CUfunc_st;
struct ihipModule_t;

// Each starts a server for a loaded module, on the current context or device, and raises the stack
// limit by what the module needs. It may wait for kernels that are running. `options` may be NULL.
//
// After lanec_stop it starts the same server again: the heap and open files are as they were, and
// `options` is not read. *server is set on LANEC_OK and LANEC_ALREADY_RUNNING; a failure takes
// nothing and changes nothing.
lanec_status lanec_cuda_start(struct CUmod_st *module, const struct lanec_server_options *options,
                              lanec_server **server);
lanec_status lanec_hip_start(struct ihipModule_t *module,
                             const struct lanec_server_options *options, lanec_server **server);
// Takes the two handles' numbers. HSA has no stack limit: each of your packets gives its own.
lanec_status lanec_hsa_start(uint64_t agent, uint64_t executable,
                             const struct lanec_server_options *options, lanec_server **server);

// Waits for the device's kernels (under HSA you must), flushes every stream and stops. What was
// printed is written whatever the status; files are not flushed once a kernel has failed.
lanec_status lanec_stop(lanec_server *server);

// Frees a server from one of those starts, with its heap, and lowers the stack limit again. Call it
// before the module is unloaded or the device reset, or not at all. It stops the server first.
void lanec_release(lanec_server *server);

// More about the last of these calls that failed on this thread, often in the driver's words.
const char *lanec_failure_text(void);

// For an application that takes the steps of <lanec/server.h> itself. The first works in whichever
// context is current, and its modules are CUmodule. The second's are executables' numbers.
lanec_status lanec_cuda_device(struct lanec_device *device);
lanec_status lanec_hsa_device(uint64_t agent, struct lanec_device *device);

// For <lanec/cuda.h>. The runtime API has no modules, and keeps only the kernels that it knows of.
lanec_status lanec_cuda_start_with_(struct CUfunc_st *flush_kernel,
                                    const struct lanec_server_options *options,
                                    lanec_server **server);
lanec_status lanec_fail_(lanec_status status, const char *text);

#ifdef __cplusplus
}
#endif

#endif
