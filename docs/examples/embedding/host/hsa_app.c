// An HSA application that launches its own kernel on the first AMD GPU. Usage: hsa_app IMAGE
#define LITTLEENDIAN_CPU 1 // an older hsa.h knows the byte order of x86 alone

#include "desk.h"
#include <fcntl.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCKS = 2, THREADS = 40, STACK_SIZE = 8192, IMPLICIT_ARGUMENTS_SIZE = 256 };

struct gpu {
    hsa_agent_t agent;
    hsa_amd_memory_pool_t shared_pool, device_pool;
};

#define REQUIRE(call)                                                                              \
    do {                                                                                           \
        int status = (int)(call);                                                                  \
        if (status != 0) {                                                                         \
            fprintf(stderr, "%s failed with status %#x\n", #call, status);                         \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

struct pool_search {
    uint32_t flag;
    hsa_amd_memory_pool_t *found;
};

static hsa_status_t consider_pool(hsa_amd_memory_pool_t pool, void *data) {
    const struct pool_search *search = data;
    hsa_amd_segment_t segment;
    uint32_t flags = 0;
    REQUIRE(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment));
    if (segment == HSA_AMD_SEGMENT_GLOBAL)
        REQUIRE(hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags));
    if (flags & search->flag && !search->found->handle)
        *search->found = pool;
    return HSA_STATUS_SUCCESS;
}

// The CPU's pool for kernel arguments is fine-grained, so it serves for shared memory too.
static hsa_status_t consider_agent(hsa_agent_t agent, void *data) {
    struct gpu *gpu = data;
    hsa_device_type_t type;
    REQUIRE(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    struct pool_search search = {HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT, &gpu->shared_pool};
    if (type == HSA_DEVICE_TYPE_GPU && !gpu->agent.handle) {
        gpu->agent = agent;
        search =
            (struct pool_search){HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, &gpu->device_pool};
    } else if (type != HSA_DEVICE_TYPE_CPU) {
        return HSA_STATUS_SUCCESS;
    }
    return hsa_amd_agent_iterate_memory_pools(agent, consider_pool, &search);
}

// How the server reaches the GPU.

static void *allocate_from(const struct gpu *gpu, hsa_amd_memory_pool_t pool, size_t size) {
    void *memory;
    if (hsa_amd_memory_pool_allocate(pool, size, 0, &memory) != HSA_STATUS_SUCCESS)
        return NULL;
    REQUIRE(hsa_amd_agents_allow_access(1, &gpu->agent, NULL, memory));
    return memory;
}

static void *allocate_shared(void *gpu, size_t size) {
    return allocate_from(gpu, ((struct gpu *)gpu)->shared_pool, size);
}

static void *allocate_device(void *gpu, size_t size) {
    return allocate_from(gpu, ((struct gpu *)gpu)->device_pool, size);
}

static void free_memory(void *gpu, void *memory) {
    (void)gpu;
    hsa_amd_memory_pool_free(memory);
}

static bool copy(void *gpu, void *to, const void *from, size_t size) {
    (void)gpu;
    return hsa_memory_copy(to, from, size) == HSA_STATUS_SUCCESS;
}

static void *find_symbol(void *gpu, void *executable, const char *name) {
    hsa_executable_symbol_t symbol;
    void *address = NULL;
    if (hsa_executable_get_symbol_by_name(*(hsa_executable_t *)executable, name,
                                          &((struct gpu *)gpu)->agent,
                                          &symbol) == HSA_STATUS_SUCCESS)
        hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS,
                                       (void *)&address);
    return address;
}

static lanec_server *create_server(struct gpu *gpu) {
    struct lanec_device access = {.context = gpu,
                                  .allocate_shared = allocate_shared,
                                  .free_shared = free_memory,
                                  .allocate_device = allocate_device,
                                  .free_device = free_memory,
                                  .copy_to_device = copy,
                                  .copy_from_device = copy,
                                  .find_symbol = find_symbol};
    REQUIRE(hsa_agent_get_info(gpu->agent, HSA_AGENT_INFO_WAVEFRONT_SIZE, &access.lane_count));
    lanec_server *server;
    REQUIRE(lanec_server_create(&access, NULL, &server));
    return server;
}

static hsa_executable_t load(const struct gpu *gpu, const char *image) {
    int file = open(image, O_RDONLY);
    if (file < 0) {
        perror(image);
        exit(1);
    }
    hsa_code_object_reader_t reader;
    hsa_executable_t executable;
    REQUIRE(hsa_code_object_reader_create_from_file(file, &reader));
    REQUIRE(hsa_executable_create_alt(HSA_PROFILE_FULL, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT,
                                      NULL, &executable));
    REQUIRE(hsa_executable_load_agent_code_object(executable, gpu->agent, reader, NULL, NULL));
    REQUIRE(hsa_executable_freeze(executable, NULL));
    REQUIRE(hsa_code_object_reader_destroy(reader));
    close(file);
    return executable;
}

// The kernel has no arguments of its own, so the implicit ones come first.
static void *create_arguments(struct gpu *gpu) {
    const struct {
        uint32_t blocks[3];
        uint16_t threads[3];
    } grid = {{BLOCKS, 1, 1}, {THREADS, 1, 1}};
    void *arguments = allocate_shared(gpu, IMPLICIT_ARGUMENTS_SIZE);
    REQUIRE(arguments == NULL);
    memset(arguments, 0, IMPLICIT_ARGUMENTS_SIZE);
    return memcpy(arguments, &grid, sizeof grid);
}

static hsa_kernel_dispatch_packet_t describe_launch(struct gpu *gpu, hsa_executable_t executable) {
    hsa_kernel_dispatch_packet_t packet = {.header = HSA_PACKET_TYPE_INVALID,
                                           .setup = 1,
                                           .workgroup_size_x = THREADS,
                                           .workgroup_size_y = 1,
                                           .workgroup_size_z = 1,
                                           .grid_size_x = BLOCKS * THREADS,
                                           .grid_size_y = 1,
                                           .grid_size_z = 1,
                                           .kernarg_address = create_arguments(gpu)};
    hsa_executable_symbol_t kernel;
    REQUIRE(hsa_executable_get_symbol_by_name(executable, "queue_up.kd", &gpu->agent, &kernel));
    REQUIRE(hsa_executable_symbol_get_info(kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT,
                                           &packet.kernel_object));
    REQUIRE(hsa_executable_symbol_get_info(
        kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE, &packet.group_segment_size));
    REQUIRE(hsa_executable_symbol_get_info(kernel,
                                           HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE,
                                           &packet.private_segment_size));
    packet.private_segment_size += STACK_SIZE; // libc's indirect calls have no static bound
    REQUIRE(hsa_signal_create(1, 0, NULL, &packet.completion_signal));
    return packet;
}

static void launch_and_wait(const struct gpu *gpu, hsa_kernel_dispatch_packet_t packet) {
    hsa_queue_t *queue;
    REQUIRE(hsa_queue_create(gpu->agent, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, UINT32_MAX,
                             UINT32_MAX, &queue));
    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *entry = queue->base_address;
    entry += index % queue->size;
    *entry = packet;
    // The header goes last: the GPU may start as soon as it is valid.
    __atomic_store_n(&entry->header,
                     HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE,
                     __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)index);
    while (hsa_signal_wait_scacquire(packet.completion_signal, HSA_SIGNAL_CONDITION_EQ, 0,
                                     UINT64_MAX, HSA_WAIT_STATE_BLOCKED) != 0) {
    }
    REQUIRE(hsa_signal_destroy(packet.completion_signal));
    REQUIRE(hsa_amd_memory_pool_free(packet.kernarg_address));
    REQUIRE(hsa_queue_destroy(queue));
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: hsa_app IMAGE\n", stderr);
        return 2;
    }
    struct gpu gpu = {0};
    REQUIRE(hsa_init());
    REQUIRE(hsa_iterate_agents(consider_agent, &gpu));
    REQUIRE(gpu.agent.handle == 0);
    hsa_executable_t executable = load(&gpu, argv[1]);

    struct ticket desk = {0};
    lanec_server *server = create_server(&gpu);
    REQUIRE(open_desk(server, &desk));
    REQUIRE(lanec_server_attach(server, &executable, NULL));
    REQUIRE(lanec_server_start(server));
    launch_and_wait(&gpu, describe_launch(&gpu, executable));
    lanec_server_destroy(server);

    REQUIRE(hsa_executable_destroy(executable));
    REQUIRE(hsa_shut_down());
    printf("desk %u handed out %u tickets\n", desk.desk, desk.number);
    return 0;
}
