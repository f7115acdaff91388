// usage: dispatch IMAGE MISTAKE
// Launches the survey kernel with one mistake, or "none". Exits with 1 if its results are wrong.
#include "test/amdgpu/host/application.h"
#include "test/amdgpu/survey.h"

#include <string.h>

// The grid ends in a partial block along each axis.
enum { WIDTH = 21, HEIGHT = 6, LAYERS = 3, BLOCK_WIDTH = 8, DEPTH = 20, STACK = 1024 };

struct arguments {
    struct survey_arguments explicit;
    uint32_t block_count[3];
    uint16_t group_size[3];
};

// Words of the kernel descriptor.
enum { ENTRY = 4, RSRC3 = 11, RSRC1, RSRC2, PROPERTIES, DESCRIPTOR_WORDS = 16 };

static const char *mistake;

static bool makes(const char *name) {
    return strcmp(mistake, name) == 0;
}

static void spoil_descriptor(void *on_device) {
    static const struct {
        const char *name;
        unsigned word;
        uint32_t cleared, added;
    } changes[] = {
        {"entry", ENTRY, 0, 1 << 20},
        {"vector-registers", RSRC1, 63, 0},
        {"vector-registers", RSRC3, 63, 0},
        {"scalar-registers", RSRC1, 15 << 6, 0},
        {"no-scratch", RSRC2, 1, 0},
        {"user-register-count", RSRC2, 0, 2 << 1},
        {"no-block-index", RSRC2, 1 << 8, 0},
        {"no-thread-index", RSRC2, 3 << 11, 0},
        {"no-argument-pointer", PROPERTIES, 1 << 3, 0},
    };
    uint32_t words[DESCRIPTOR_WORDS];
    must(hsa_memory_copy(words, on_device, sizeof words));
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++)
        if (makes(changes[i].name))
            words[changes[i].word] =
                (words[changes[i].word] & ~changes[i].cleared) + changes[i].added;
    must(hsa_memory_copy(on_device, words, sizeof words));
}

static void *write_arguments(const struct application *application, uint32_t *results) {
    struct arguments arguments = {
        {DEPTH, results, WIDTH, HEIGHT}, {WIDTH / BLOCK_WIDTH, 1, 1}, {BLOCK_WIDTH, 4, 2}};
    char *block = allocate_on_host(application, 1024, !makes("unreachable-arguments"));
    block += makes("misaligned-arguments") ? 8 : 0;
    memcpy(block, &arguments,
           makes("no-implicit-arguments") ? sizeof arguments.explicit : sizeof arguments);
    if (makes("packed-arguments"))
        memmove(block + 1, block + 8, sizeof arguments);
    return block;
}

static bool results_are_right(const uint32_t *results) {
    for (uint32_t i = 0; i < WIDTH * HEIGHT * LAYERS; i++)
        if (results[i] != survey_result(i % WIDTH, i / WIDTH % HEIGHT, i / WIDTH / HEIGHT, DEPTH,
                                        WIDTH / BLOCK_WIDTH))
            return false;
    return results[WIDTH * HEIGHT * LAYERS] == 0;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    mistake = argv[2];
    struct application application = start_application(argv[1]);
    uint32_t *results = allocate_on_host(&application, 4096, !makes("unreachable-results"));
    hsa_kernel_dispatch_packet_t packet =
        packet_for(&application, "survey.kd", write_arguments(&application, results));
    spoil_descriptor((void *)packet.kernel_object);
    packet.workgroup_size_x = makes("huge-block") ? 256 : BLOCK_WIDTH;
    packet.workgroup_size_y = 4;
    packet.workgroup_size_z = 2;
    packet.grid_size_x = makes("grid-in-blocks") ? WIDTH / BLOCK_WIDTH : WIDTH;
    packet.grid_size_y = HEIGHT;
    packet.grid_size_z = LAYERS;
    packet.setup = makes("dimensions") ? 2 : 3;
    packet.private_segment_size += makes("fixed-stack") ? 0 : makes("huge-stack") ? 1 << 20 : STACK;
    packet.group_segment_size -= makes("small-lds") ? 4 : 0;
    await_zero(submit(&application, &packet));
    bool right = results_are_right(results);
    must(hsa_queue_destroy(application.queue));
    must(hsa_executable_destroy(application.executable));
    return !right;
}
