#include "loader/sim/hsa/module.h"

#include <elf.h>
#include <pthread.h>
#include <stdlib.h>

enum { ENTRY_ALIGNMENT = 256, CODE_OBJECT_V6_ABI = 4 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct module *modules;

static hsa_status_t refuse(const char *problem) {
    sim_report("cannot load the code object: %s", problem);
    return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
}

static hsa_status_t place(struct module *module, const void *bytes, size_t size) {
    struct code_object *object = &module->object;
    const struct gpu_model *gpu = module->agent->gpu;
    const char *problem = code_object_read(object, bytes, size);
    if (problem)
        return refuse(problem);
    bool is_generic = object->machine == gpu->generic_machine;
    if (is_generic && object->file[EI_ABIVERSION] < CODE_OBJECT_V6_ABI)
        return refuse("a generic target needs code object version 6");
    if (object->machine != gpu->elf_machine && !is_generic) {
        sim_report("the code object is for another GPU; link it with -mcpu=%s", gpu->name);
        return HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS;
    }
    module->address = sim_allocate_zeroed(module->agent->device, SIM_MEMORY_DEVICE,
                                          object->image_size, object->alignment);
    RETURN_UNLESS(module->address, HSA_STATUS_ERROR_OUT_OF_RESOURCES);
    problem = code_object_relocate(object, module->address);
    if (problem)
        return refuse(problem);
    sim_copy(module->address, (uintptr_t)object->image, object->filled_size);

    return HSA_STATUS_SUCCESS;
}

static void free_module(struct module *module) {
    for (size_t i = 0; i < module->program_count; i++)
        program_destroy(module->programs[i]);
    if (module->address)
        sim_free(module->address);
    code_object_free(&module->object);
    free(module->programs);
    free(module);
}

hsa_status_t load_module(const struct agent *agent, const void *bytes, size_t size,
                         struct module **loaded) {
    struct module *module = sim_new(1, sizeof *module);
    module->agent = agent;
    hsa_status_t status = place(module, bytes, size);
    if (status != HSA_STATUS_SUCCESS) {
        free_module(module);
        return status;
    }
    pthread_mutex_lock(&lock);
    module->next = modules;
    *loaded = modules = module;
    pthread_mutex_unlock(&lock);
    return HSA_STATUS_SUCCESS;
}

void unload_module(struct module *module) {
    pthread_mutex_lock(&lock);
    struct module **link = &modules;
    while (*link != module)
        link = &(*link)->next;
    *link = module->next;
    pthread_mutex_unlock(&lock);
    free_module(module);
}

static struct program *program_for(struct module *module, const struct register_budget *budget) {
    for (size_t i = 0; i < module->program_count; i++)
        if (memcmp(&module->programs[i]->budget, budget, sizeof *budget) == 0)
            return module->programs[i];
    module->programs =
        sim_resize(module->programs, module->program_count + 1, sizeof(struct program *));
    return module->programs[module->program_count++] =
               program_create(module->agent->gpu, &module->object, module->address, budget);
}

static const char *resolve_in(struct module *module, uint64_t kernel_object,
                              struct dispatch *dispatch) {
    struct descriptor *descriptor = &dispatch->descriptor;
    if (kernel_object % sizeof *descriptor ||
        !sim_copy((uintptr_t)descriptor, kernel_object, sizeof *descriptor))
        return "its descriptor is misaligned";
    uint64_t entry = kernel_object - module->address + (uint64_t)descriptor->entry_offset;
    if (!is_code(&module->object, entry) || entry % ENTRY_ALIGNMENT)
        return "its descriptor does not lead to the start of a kernel's code";
    struct register_budget budget;
    const char *problem = read_register_budget(descriptor, module->agent->gpu->family, &budget);
    if (problem)
        return problem;
    dispatch->entry = (uint32_t)entry;
    dispatch->program = program_for(module, &budget);
    return NULL;
}

const char *resolve_kernel(const struct agent *agent, uint64_t kernel_object,
                           struct dispatch *dispatch) {
    const char *problem = "it is not part of a code object that is loaded on this GPU";
    pthread_mutex_lock(&lock);
    for (struct module *module = modules; module; module = module->next)
        if (module->agent == agent && kernel_object - module->address < module->object.image_size)
            problem = resolve_in(module, kernel_object, dispatch);
    pthread_mutex_unlock(&lock);
    return problem;
}
