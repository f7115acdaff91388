// The HSA runtime's functions, found at run time, and its errors as failures.
#ifndef LOADER_HSA_RUNTIME_H
#define LOADER_HSA_RUNTIME_H

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdbool.h>

#define HSA_FUNCTIONS(X)                                                                           \
    X(hsa_init)                                                                                    \
    X(hsa_status_string)                                                                           \
    X(hsa_iterate_agents)                                                                          \
    X(hsa_agent_get_info)                                                                          \
    X(hsa_agent_iterate_isas)                                                                      \
    X(hsa_isa_get_info_alt)                                                                        \
    X(hsa_amd_agent_iterate_memory_pools)                                                          \
    X(hsa_amd_memory_pool_get_info)                                                                \
    X(hsa_amd_memory_pool_allocate)                                                                \
    X(hsa_amd_memory_pool_free)                                                                    \
    X(hsa_amd_agents_allow_access)                                                                 \
    X(hsa_amd_memory_async_copy)                                                                   \
    X(hsa_amd_pointer_info)                                                                        \
    X(hsa_memory_copy)                                                                             \
    X(hsa_code_object_reader_create_from_memory)                                                   \
    X(hsa_executable_create_alt)                                                                   \
    X(hsa_executable_load_agent_code_object)                                                       \
    X(hsa_executable_freeze)                                                                       \
    X(hsa_executable_get_symbol_by_name)                                                           \
    X(hsa_executable_symbol_get_info)                                                              \
    X(hsa_queue_create)                                                                            \
    X(hsa_queue_destroy)                                                                           \
    X(hsa_queue_add_write_index_relaxed)                                                           \
    X(hsa_signal_create)                                                                           \
    X(hsa_signal_destroy)                                                                          \
    X(hsa_signal_store_screlease)                                                                  \
    X(hsa_signal_wait_scacquire)                                                                   \
    X(hsa_amd_register_system_event_handler)

// NOLINTNEXTLINE(bugprone-macro-parentheses): declares a member
#define HSA_MEMBER(name) __typeof__(name) *name;
extern struct hsa_runtime {
    HSA_FUNCTIONS(HSA_MEMBER)
} hsa;

// A bare name is looked for in LD_LIBRARY_PATH, then in ROCm's own folder, then in the system's.
bool open_hsa(const char *library);
// Just where the dynamic linker finds it, which for an application is the copy that it has loaded.
bool bind_hsa(const char *library);

// Fails with the call's name and the runtime's words, unless `status` is success.
bool check_hsa(const char *call, hsa_status_t status);
#define CALL_HSA(name, ...) check_hsa(#name, hsa.name(__VA_ARGS__))

#endif
