#include "loader/program.h"

#include "loader/arguments.h"
#include "loader/copy_engine.h"
#include "loader/descriptors.h"
#include "loader/failure.h"
#include "loader/host_memory.h"
#include "loader/library.h"
#include "loader/mpi.h"
#include "loader/resident.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HALVINGS = 16 }; // by then, a default is down to the program's known needs

// When the server fails because a back end did, the back end's reason is the one that helps.
static bool check_server(const char *doing, lanec_status status) {
    if (status == LANEC_OK)
        return true;
    bool driver_failed = status == LANEC_OUT_OF_DEVICE_MEMORY || status == LANEC_COPY_FAILED ||
                         status == LANEC_OUT_OF_HOST_MEMORY || status == LANEC_NOT_A_LANEC_MODULE;
    if (driver_failed && *failure())
        return fail("%s: %s", doing, failure());
    return fail("%s: %s", doing, lanec_status_text(status));
}

static struct program *counted_program;

static void *allocate_and_count(void *context, size_t size) {
    counted_program->pinned_bytes += size;
    return counted_program->device.backend->memory->allocate_shared(context, size);
}

static bool create_server(struct program *program) {
    struct lanec_device device = *program->device.backend->memory;
    counted_program = program;
    device.allocate_shared = allocate_and_count;
    program->pinned_bytes = 0;
    device.lane_count = program->loaded.lanes;
    struct lanec_server_options options = lanec_server_default_options();
    options.heap_size = program->sizes.heap;
    options.port_count = program->sizes.ports;
    options.trace = program->options->trace;
    options.host_access = !program->options->no_host_access;
    options.hold_after_exit = true;
    options.closes_standard_fds = true;
    forget_failure();
    return check_server("cannot set up the heap and ports",
                        lanec_server_create(&device, &options, &program->server));
}

static bool attach_server(struct program *program) {
    return check_server("cannot attach to the image",
                        lanec_server_attach(program->server, program->loaded.module, NULL));
}

static bool load_plugin(const char *file, lanec_server *server) {
    __typeof__(lanec_plugin_register) *register_handlers;
    const struct library_function functions[] = {{"lanec_plugin_register", &register_handlers}, {}};
    char path[PATH_MAX]; // without a slash, it would be looked for among the system's libraries
    snprintf(path, sizeof path, "%s%s", strchr(file, '/') ? "" : "./", file);
    if (!open_library(path, functions))
        return fail("--plugin: %s", failure());
    lanec_status status = register_handlers(server);
    return status == LANEC_OK || fail("--plugin: %s: %s", file, lanec_status_text(status));
}

static bool load_plugins(const struct program *program) {
    const struct word_list *plugins = &program->options->plugins;
    for (size_t i = 0; i < plugins->count; i++)
        if (!load_plugin(plugins->words[i], program->server))
            return false;
    return true;
}

static bool read_variable(const struct program *program, const char *name, void *value,
                          size_t size) {
    const struct backend *backend = program->device.backend;
    void *address;
    return backend->find_variable(name, &address) &&
           (address || fail("%s: the image has no %s; link it with lanec's clang",
                            program->image.path, name)) &&
           backend->memory->copy_from_device(backend->memory->context, value, address, size);
}

// The version says how to read all the rest.
static bool read_needs(struct program *program) {
    uint32_t version;
    return read_variable(program, "lanec_protocol_version", &version, sizeof version) &&
           (version == LANEC_PROTOCOL_VERSION ||
            fail("%s: the image is from another release of lanec (protocol version %u, not %u); "
                 "link it again",
                 program->image.path, version, LANEC_PROTOCOL_VERSION)) &&
           read_variable(program, LANEC_IMAGE_NEEDS, &program->needs, sizeof program->needs);
}

static bool print_resource_usage(const struct backend *backend) {
    static const char *const names[] = KERNEL_NAMES;
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        struct kernel_usage usage;
        if (!backend->find_usage(kernel, &usage))
            return false;
        fprintf(stderr, "%6s registers: %u, stack bytes: %u, shared bytes: %u\n", names[kernel],
                usage.registers, usage.stack_bytes, usage.shared_bytes);
    }
    return true;
}

static bool load_image(struct program *program) {
    const struct options *options = program->options;
    const struct device *device = &program->device;
    if (!check_grid(&options->grid, &device->info) ||
        !device->backend->load(device->index, &program->image, &options->grid, &program->loaded) ||
        (device->info.is_integrated && !respect_host_memory(&program->loaded)))
        return false;
    share_memory(&device->info, &program->loaded);
    return read_needs(program) &&
           (!options->print_resource_usage || print_resource_usage(device->backend));
}

static struct demands demands_of(const struct program *program) {
    return (struct demands){program->options, &program->needs, &program->device.info,
                            &program->loaded, &program->grid,  program->instances_at_once};
}

static bool settle_grid(struct program *program) {
    const struct backend *backend = program->device.backend;
    const struct demands demands = demands_of(program);
    void *flag = NULL;
    return choose_grid(backend, &demands, &program->grid) &&
           (!program->grid.is_resident || backend->find_variable(LANEC_GRID_IS_RESIDENT, &flag)) &&
           (!flag || backend->memory->copy_to_device(backend->memory->context, flag, &(uint32_t){1},
                                                     sizeof(uint32_t)));
}

static bool settle_instances(struct program *program) {
    if (program->needs.mode != LANEC_MODE_ENSEMBLE)
        return fail("%s needs an image that was linked with -Wl,--mode=ensemble, and %s has the "
                    "mode %s",
                    program->options->each ? "--each" : "--instances", program->image.path,
                    lanec_mode_name(program->needs.mode));
    struct demands demands = demands_of(program);
    if (!choose_instances(&demands, &program->instances_at_once) || !settle_grid(program))
        return false;
    uint64_t lanes = volume(program->grid.blocks) * volume(program->grid.threads);
    program->instances_at_once = (uint32_t)smaller(program->instances_at_once, lanes);
    program->loaded.free_memory -= program->instances_at_once * program->needs.instance_bytes;
    return true;
}

static bool reserve_stacks(const struct program *program) {
    const struct sizes *sizes = &program->sizes;
    return program->device.backend->set_stack(sizes->stack, sizes->all_stacks) ||
           fail("cannot reserve %s for a --stack of %s: %s", size_text(sizes->all_stacks).text,
                size_text(sizes->stack).text, failure());
}

static bool set_stack_floor(const struct program *program) {
    const struct backend *backend = program->device.backend;
    return !backend->set_stack_floor ||
           backend->set_stack_floor(program->loaded.module, &program->needs);
}

// A driver may give less than it called free: other processes take memory too.
static bool reserve_memory(struct program *program) {
    const struct demands demands = demands_of(program);
    for (unsigned halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
        struct sizes tried = program->sizes;
        if (!choose_sizes(&demands, halvings, &program->sizes))
            return false;
        if (halvings && tried.heap == program->sizes.heap &&
            tried.all_stacks == program->sizes.all_stacks)
            continue;
        forget_failure();
        if (reserve_stacks(program) && create_server(program))
            return set_stack_floor(program);
        if (!failed_by_shortage())
            break;
    }
    return false;
}

// The trial's memory is taken first, since the heap may leave none.
static bool set_up_server(struct program *program) {
    if (program->options->no_copy_engine)
        return reserve_memory(program);
    struct lanec_copy_engine engine;
    bool explains = program->options->trace || program->options->stats;
    return prepare_copy_engine(program->device.backend, explains, &engine) &&
           reserve_memory(program) &&
           check_server("cannot set up the copy engine",
                        lanec_server_use_copy_engine(program->server, &engine));
}

bool prepare_program(const struct options *options, uint32_t instances, struct program *program) {
    *program = (struct program){.options = options, .instances_at_once = instances};
    char **environment = snapshot_environment(); // before the simulator's settings join it
    if (!environment)
        return false;
    if (options->no_host_access)
        environment[0] = NULL;
    bool prepared =
        read_image(options->program[0], &program->image) &&
        limit_registers(&program->image, options->registers) &&
        choose_device(options, &program->image, &program->device) && load_image(program) &&
        (instances ? settle_instances(program) : settle_grid(program)) &&
        copy_main_arguments(program->device.backend->memory, options->program, environment,
                            &program->arguments) &&
        prepare_profile(options, &program->device, &program->profile) && set_up_server(program) &&
        attach_server(program) && load_mpi_if_used(program) && load_plugins(program) &&
        check_server("cannot pass on a descriptor", give_inherited_descriptors(program->server));
    free(environment);
    return prepared;
}

bool start_server(const struct program *program) {
    return check_server("cannot start the server", lanec_server_start(program->server));
}
