// Linking relocatable PTX. The linked image is one string, so that it can be saved and loaded like
// any other: a heading, then each unit's name, most registers and text, each ended by a separator.
#include "loader/sim/cuda/link.h"

#include "loader/sim/cuda/jit.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATOR "\x1e"
#define HEADING "lanec-sim linked PTX" SEPARATOR

enum { INPUT_PTX = 1, FIELDS_OF_A_UNIT = 3 };

struct cuda_link {
    struct cuda_link *next;
    struct jit_options options; // the values stay the caller's, since logs are written there
    char *image;
    size_t size;
    unsigned unit_count;
    int option_names[];
};

static struct cuda_link *links;

struct unpacked_image {
    char *text;
    struct ptx_unit *units;
    uint32_t count;
};

bool is_linked_image(const char *image) {
    return !strncmp(image, HEADING, strlen(HEADING));
}

static struct unpacked_image unpack(const char *image) {
    image += strlen(HEADING);
    uint32_t fields = 0;
    for (const char *at = image; (at = strchr(at, *SEPARATOR)); at++)
        fields++;
    size_t size = strlen(image) + 1;
    struct unpacked_image unpacked = {memcpy(sim_new(size, 1), image, size),
                                      sim_new(fields / FIELDS_OF_A_UNIT, sizeof(struct ptx_unit)),
                                      fields / FIELDS_OF_A_UNIT};
    char *rest = unpacked.text;
    for (struct ptx_unit *unit = unpacked.units; unit < unpacked.units + unpacked.count; unit++) {
        unit->name = strsep(&rest, SEPARATOR);
        unit->most_registers = (uint32_t)strtoul(strsep(&rest, SEPARATOR), NULL, 10);
        unit->text = strsep(&rest, SEPARATOR);
    }
    return unpacked;
}

static void free_unpacked(struct unpacked_image unpacked) {
    free(unpacked.text);
    free(unpacked.units);
}

struct ptx_module *load_linked_image(struct sim_device *device, const char *image,
                                     struct ptx_error *error) {
    struct unpacked_image unpacked = unpack(image);
    struct ptx_module *module = ptx_load_linked(device, unpacked.units, unpacked.count, error);
    free_unpacked(unpacked);
    return module;
}

// In valid PTX a separator can stand only in a comment or a file's name, so a space does as well.
static void append_field(struct cuda_link *link, const char *text) {
    link->image = sim_resize(link->image, link->size + strlen(text) + sizeof SEPARATOR, 1);
    char *field = link->image + link->size, *end = stpcpy(field, text);
    while ((field = strchr(field, *SEPARATOR)))
        *field = ' ';
    link->size = (size_t)(stpcpy(end, SEPARATOR) - link->image);
}

static CUresult check_link(const struct cuda_link *handle) {
    cuda_lock();
    const struct cuda_link *link = links;
    while (link && link != handle)
        link = link->next;
    cuda_unlock();
    return link ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

CUDA_CALL cuLinkCreate_v2(unsigned count, int *names, void **values, struct cuda_link **handle) {
    struct cuda_context *context;
    RETURN_IF_ERROR(cuda_begin_in_context(&context));
    RETURN_UNLESS(handle && jit_options_are_whole((struct jit_options){count, names, values}),
                  CUDA_ERROR_INVALID_VALUE);
    struct cuda_link *link = *handle = sim_new(1, sizeof *link + count * sizeof *names);
    for (unsigned i = 0; i < count; i++)
        link->option_names[i] = names[i];
    link->options = (struct jit_options){count, link->option_names, values};
    link->image = memcpy(sim_new(sizeof HEADING, 1), HEADING, sizeof HEADING);
    link->size = strlen(HEADING);
    cuda_lock();
    link->next = links;
    links = link;
    cuda_unlock();
    return CUDA_SUCCESS;
}

CUDA_CALL cuLinkAddData_v2(struct cuda_link *link, int type, void *data, size_t size,
                           const char *name, unsigned count, int *names, void **values) {
    struct jit_options own = {count, names, values};
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_link(link));
    RETURN_UNLESS(data && jit_options_are_whole(own), CUDA_ERROR_INVALID_VALUE);
    if (type != INPUT_PTX)
        return jit_refuse(link->options, CUDA_ERROR_NO_BINARY_FOR_GPU,
                          "the simulator links only PTX");
    if (!memchr(data, 0, size))
        return jit_refuse(link->options, CUDA_ERROR_INVALID_VALUE,
                          "PTX must end with a zero byte, which its size counts");
    char numbered[32], registers[32];
    snprintf(numbered, sizeof numbered, "input %u", ++link->unit_count);
    void **most_registers = jit_find_option(own, JIT_MAX_REGISTERS);
    if (!most_registers)
        most_registers = jit_find_option(link->options, JIT_MAX_REGISTERS);
    struct ptx_unit unit = {name ? name : numbered, data,
                            most_registers ? (uint32_t)(uintptr_t)*most_registers : 0};
    struct ptx_error error;
    if (!ptx_check_unit(&unit, &error))
        return jit_refuse_ptx(link->options, &error);
    snprintf(registers, sizeof registers, "%u", unit.most_registers);
    append_field(link, unit.name);
    append_field(link, registers);
    append_field(link, unit.text);
    return CUDA_SUCCESS;
}

// The image lasts until the link is destroyed.
CUDA_CALL cuLinkComplete(struct cuda_link *link, void **image, size_t *size) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_link(link));
    RETURN_UNLESS(image, CUDA_ERROR_INVALID_VALUE);
    struct ptx_error error;
    struct unpacked_image unpacked = unpack(link->image);
    bool links_rightly = ptx_check_link(unpacked.units, unpacked.count, &error);
    free_unpacked(unpacked);
    if (!links_rightly)
        return jit_refuse_ptx(link->options, &error);
    jit_clear_logs(link->options);
    *image = link->image;
    if (size)
        *size = link->size + 1;
    return CUDA_SUCCESS;
}

CUDA_CALL cuLinkDestroy(struct cuda_link *link) {
    RETURN_IF_ERROR(cuda_begin());
    RETURN_IF_ERROR(check_link(link));
    cuda_lock();
    struct cuda_link **at = &links;
    while (*at != link)
        at = &(*at)->next;
    *at = link->next;
    cuda_unlock();
    free(link->image);
    free(link);
    return CUDA_SUCCESS;
}
