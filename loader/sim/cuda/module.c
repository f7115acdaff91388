#include "loader/sim/cuda/jit.h"
#include "loader/sim/cuda/link.h"

#include <stdlib.h>
#include <string.h>

static bool is_machine_code(const char *image) {
    return !strncmp(image, "\177ELF", 4) || !strncmp(image, "\x50\xed\x55\xba", 4);
}

static CUresult load(const char *call, CUmodule *handle, const char *image,
                     struct jit_options options) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(call, &context));
    RETURN_UNLESS(handle && image && jit_options_are_whole(options), CUDA_ERROR_INVALID_VALUE);
    if (is_machine_code(image))
        return jit_refuse(options, CUDA_ERROR_NO_BINARY_FOR_GPU,
                          "the simulator runs PTX, not a cubin or fatbin; build without -march");
    if (!strstr(image, ".version"))
        return jit_refuse(options, CUDA_ERROR_INVALID_IMAGE,
                          "the image is not PTX: it has no .version");
    struct ptx_error error;
    struct ptx_module *code = is_linked_image(image)
                                  ? load_linked_image(context->device, image, &error)
                                  : ptx_load(context->device, image, &error);
    if (!code)
        return jit_refuse_ptx(options, &error);
    jit_clear_logs(options);

    struct cuda_module *module = *handle = sim_new(1, sizeof *module);
    cuda_lock();
    *module = (struct cuda_module){.next = context->modules, .code = code};
    context->modules = module;
    cuda_unlock();
    return CUDA_SUCCESS;
}

CUDA_CALL cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, int *names,
                             void **values) {
    return load(__func__, module, image, (struct jit_options){count, names, values});
}

CUDA_CALL cuModuleLoadData(CUmodule *module, const void *image) {
    return load(__func__, module, image, (struct jit_options){0});
}

CUDA_CALL cuModuleLoad(CUmodule *module, const char *path) {
    RETURN_UNLESS(path, CUDA_ERROR_INVALID_VALUE);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return CUDA_ERROR_FILE_NOT_FOUND;
    char *image = NULL;
    size_t capacity = 0;
    bool is_empty = getdelim(&image, &capacity, 0, file) < 0;
    fclose(file);
    CUresult result = load(__func__, module, is_empty ? "" : image, (struct jit_options){0});
    free(image);
    return result;
}

static CUresult check_module(const struct cuda_context *context, CUmodule handle) {
    cuda_lock();
    const struct cuda_module *module = context->modules;
    while (module && module != handle)
        module = module->next;
    cuda_unlock();
    return module ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

static void unload(struct cuda_context *context, struct cuda_module *module) {
    cuda_lock();
    struct cuda_module **link = &context->modules;
    while (*link != module)
        link = &(*link)->next;
    *link = module->next;
    cuda_unlock();
    for (struct cuda_function *function; (function = module->functions); free(function))
        module->functions = function->next;
    ptx_unload(module->code);
    free(module);
}

void cuda_unload_modules(struct cuda_context *context) {
    while (context->modules)
        unload(context, context->modules);
}

CUDA_CALL cuModuleUnload(CUmodule module) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_when_idle(__func__, &context));
    RETURN_IF_ERROR(check_module(context, module));
    unload(context, module);
    return CUDA_SUCCESS;
}

static struct cuda_function *find_function(const struct cuda_module *module,
                                           const struct ptx_function *kernel) {
    cuda_lock();
    struct cuda_function *function = module->functions;
    while (function && function->kernel != kernel)
        function = function->next;
    cuda_unlock();
    return function;
}

// A real driver loads a kernel when it is first looked up.
CUDA_CALL cuModuleGetFunction(CUfunction *handle, CUmodule module, const char *name) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_IF_ERROR(check_module(context, module));
    RETURN_UNLESS(handle && name, CUDA_ERROR_INVALID_VALUE);
    const struct ptx_function *kernel = ptx_find_kernel(module->code, name);
    if (!kernel)
        return CUDA_ERROR_NOT_FOUND;
    if ((*handle = find_function(module, kernel)))
        return CUDA_SUCCESS;
    RETURN_IF_ERROR(cuda_wait_until_idle(__func__, context));
    struct ptx_kernel_facts facts = ptx_kernel_facts(kernel);
    uint32_t most_shared = sim_nvidia_card()->nvidia.static_shared_kib << 10;
    if (facts.shared_bytes > most_shared) {
        sim_report("%s has %u bytes of static shared memory, and the card allows %u", name,
                   facts.shared_bytes, most_shared);
        return CUDA_ERROR_INVALID_PTX;
    }
    uint32_t spare =
        facts.shared_bytes < CUDA_SHARED_BYTES ? CUDA_SHARED_BYTES - facts.shared_bytes : 0;
    struct cuda_function *function = *handle = sim_new(1, sizeof *function);
    cuda_lock();
    *function = (struct cuda_function){module->functions, module, kernel, facts, spare};
    module->functions = function;
    cuda_unlock();
    return CUDA_SUCCESS;
}

CUresult cuda_check_function(const struct cuda_context *context, CUfunction handle) {
    bool found = false;
    cuda_lock();
    for (const struct cuda_module *module = context->modules; module; module = module->next)
        for (const struct cuda_function *function = module->functions; function;
             function = function->next)
            found |= function == handle;
    cuda_unlock();
    return found ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUDA_CALL cuFuncGetModule(CUmodule *module, CUfunction function) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_IF_ERROR(cuda_check_function(context, function));
    RETURN_UNLESS(module, CUDA_ERROR_INVALID_VALUE);
    *module = function->module;
    return CUDA_SUCCESS;
}

CUDA_CALL cuModuleGetGlobal_v2(CUdeviceptr *address, size_t *size, CUmodule module,
                               const char *name) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_IF_ERROR(check_module(context, module));
    RETURN_UNLESS(name, CUDA_ERROR_INVALID_VALUE);
    struct sim_range range;
    if (!ptx_find_variable(module->code, name, &range))
        return CUDA_ERROR_NOT_FOUND;
    if (address)
        *address = range.address;
    if (size)
        *size = range.size;
    return CUDA_SUCCESS;
}
