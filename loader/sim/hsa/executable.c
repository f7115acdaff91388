// Executables, which are sets of loaded code objects, and their symbols.
#include "loader/sim/hsa/module.h"
#include "loader/sim/hsa/reader.h"

#include <stdlib.h>

enum { KERNARG_ALIGNMENT = 16 };

struct export {
    struct export *next;
    const struct executable *executable;
    const struct module *module;
    const struct symbol *symbol;
};

struct executable {
    bool frozen;
    struct module **modules;
    size_t module_count;
    struct export *exports;
};

hsa_status_t hsa_executable_create_alt(hsa_profile_t profile,
                                       hsa_default_float_rounding_mode_t rounding,
                                       const char *options, hsa_executable_t *handle) {
    (void)rounding, (void)options;
    RETURN_IF_ERROR(begin_call());
    RETURN_UNLESS(handle && profile <= HSA_PROFILE_FULL, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    handle->handle = open_handle(HANDLE_EXECUTABLE, sim_new(1, sizeof(struct executable)));
    return HSA_STATUS_SUCCESS;
}

static hsa_status_t begin_executable_call(hsa_executable_t handle, struct executable **executable) {
    RETURN_IF_ERROR(begin_call());
    *executable = handle_record(HANDLE_EXECUTABLE, handle.handle);
    RETURN_UNLESS(*executable, HSA_STATUS_ERROR_INVALID_EXECUTABLE);
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t handle) {
    struct executable *executable;
    RETURN_IF_ERROR(begin_executable_call(handle, &executable));
    close_handle(executable);
    for (struct export *export = executable->exports, *next; export; export = next) {
        next = export->next;
        close_handle(export);
        free(export);
    }
    for (size_t i = 0; i < executable->module_count; i++)
        unload_module(executable->modules[i]);
    free(executable->modules);
    free(executable);
    return HSA_STATUS_SUCCESS;
}

// A kernel is known by its descriptor, NAME.kd, and not by its code.
static void add_module(struct executable *executable, struct module *module) {
    executable->modules =
        sim_resize(executable->modules, executable->module_count + 1, sizeof(struct module *));
    executable->modules[executable->module_count++] = module;
    for (size_t i = module->object.symbol_count; i--;) {
        const struct symbol *symbol = &module->object.symbols[i];
        if (!symbol->is_exported || symbol->is_function)
            continue;
        struct export *export = sim_new(1, sizeof *export);
        *export = (struct export){executable->exports, executable, module, symbol};
        executable->exports = export;
        open_handle(HANDLE_SYMBOL, export);
    }
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle,
                                                   hsa_agent_t agent_handle,
                                                   hsa_code_object_reader_t reader_handle,
                                                   const char *options,
                                                   hsa_loaded_code_object_t *loaded) {
    (void)options;
    struct executable *executable;
    RETURN_IF_ERROR(begin_executable_call(handle, &executable));
    const struct agent *agent = find_agent(agent_handle);
    const struct reader *reader = handle_record(HANDLE_READER, reader_handle.handle);
    RETURN_UNLESS(agent && agent->gpu, HSA_STATUS_ERROR_INVALID_AGENT);
    RETURN_UNLESS(reader, HSA_STATUS_ERROR_INVALID_CODE_OBJECT_READER);
    RETURN_UNLESS(!executable->frozen, HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
    struct module *module;
    RETURN_IF_ERROR(load_module(agent, reader->bytes, reader->size, &module));
    add_module(executable, module);
    if (loaded)
        loaded->handle = (uintptr_t)module;
    return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t handle, const char *options) {
    (void)options;
    struct executable *executable;
    RETURN_IF_ERROR(begin_executable_call(handle, &executable));
    RETURN_UNLESS(!executable->frozen, HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
    executable->frozen = true;
    return HSA_STATUS_SUCCESS;
}

static bool is_on(const struct export *export, hsa_agent_t agent) {
    return export->module->agent->handle.handle == agent.handle;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t handle, const char *name,
                                               const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *symbol) {
    struct executable *executable;
    RETURN_IF_ERROR(begin_executable_call(handle, &executable));
    RETURN_UNLESS(name && symbol, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    for (const struct export *export = executable->exports; export; export = export->next) {
        if (agent && is_on(export, *agent) && strcmp(export->symbol->name, name) == 0) {
            symbol->handle = (uintptr_t)export;
            return HSA_STATUS_SUCCESS;
        }
    }
    return HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_agent_symbols(
    hsa_executable_t handle, hsa_agent_t agent,
    hsa_status_t (*callback)(hsa_executable_t, hsa_agent_t, hsa_executable_symbol_t, void *),
    void *data) {
    struct executable *executable;
    RETURN_IF_ERROR(begin_executable_call(handle, &executable));
    RETURN_UNLESS(callback, HSA_STATUS_ERROR_INVALID_ARGUMENT);
    for (const struct export *export = executable->exports; export; export = export->next)
        if (is_on(export, agent))
            RETURN_IF_ERROR(
                callback(handle, agent, (hsa_executable_symbol_t){(uintptr_t)export}, data));
    return HSA_STATUS_SUCCESS;
}

static bool is_kernel(const struct symbol *symbol) {
    const char *suffix = strrchr(symbol->name, '.');
    return suffix && strcmp(suffix, ".kd") == 0 && symbol->size == sizeof(struct descriptor);
}

// Addresses are 0 until the executable is frozen.
static uint64_t address_of(const struct export *export) {
    return export->executable->frozen ? export->module->address + export->symbol->location : 0;
}

static hsa_status_t kernel_info(const struct export *export, unsigned attribute, void *value) {
    struct descriptor kernel;
    sim_copy((uintptr_t)&kernel, export->module->address + export->symbol->location, sizeof kernel);
    const struct attribute attributes[] = {
        {HSA_EXECUTABLE_SYMBOL_INFO_TYPE, 4, HSA_SYMBOL_KIND_KERNEL},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, 8, address_of(export)},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE, 4, kernel.kernarg_size},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT, 4, KERNARG_ALIGNMENT},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE, 4, kernel.group_segment_size},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE, 4, kernel.private_segment_size},
        {HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK, 1, kernel.dynamic_stack},
    };
    return ANSWER(attributes, attribute, value);
}

static hsa_status_t variable_info(const struct export *export, unsigned attribute, void *value) {
    const struct attribute attributes[] = {
        {HSA_EXECUTABLE_SYMBOL_INFO_TYPE, 4, HSA_SYMBOL_KIND_VARIABLE},
        {HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, 8, address_of(export)},
        {HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE, 4, export->symbol->size},
    };
    return ANSWER(attributes, attribute, value);
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle,
                                            hsa_executable_symbol_info_t attribute, void *value) {
    RETURN_IF_ERROR(begin_call());
    const struct export *export = handle_record(HANDLE_SYMBOL, handle.handle);
    RETURN_UNLESS(export, HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL);
    const char *name = export->symbol->name;
    const struct attribute attributes[] = {
        {HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH, 4, strlen(name)},
        {HSA_EXECUTABLE_SYMBOL_INFO_NAME, strlen(name), .bytes = name},
        {HSA_EXECUTABLE_SYMBOL_INFO_AGENT, 8, export->module->agent->handle.handle},
    };
    if (ANSWER(attributes, attribute, value) == HSA_STATUS_SUCCESS)
        return HSA_STATUS_SUCCESS;
    return (is_kernel(export->symbol) ? kernel_info : variable_info)(export, attribute, value);
}
