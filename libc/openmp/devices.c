// The program is already on the only device, so its memory is the target's.
#include "libc/openmp/state.h"
#include <errno.h>
#include <limits.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum { THIS_DEVICE = 0 };

void omp_set_default_device(int device) {
    settings_now.default_device = (int16_t)device;
}

int omp_get_default_device(void) {
    return settings_now.default_device;
}

int omp_get_num_devices(void) {
    return 0;
}

int omp_get_device_num(void) {
    return THIS_DEVICE;
}

int omp_get_initial_device(void) {
    return THIS_DEVICE;
}

int omp_is_initial_device(void) {
    return true;
}

void *omp_target_alloc(size_t size, int device) {
    return device == THIS_DEVICE && size ? malloc(size) : NULL;
}

void omp_target_free(void *memory, int device) {
    if (device == THIS_DEVICE)
        free(memory);
}

int omp_target_is_present(const void *memory UNUSED, int device) {
    return device == THIS_DEVICE;
}

int omp_target_memcpy(void *to, const void *from, size_t size, size_t to_offset, size_t from_offset,
                      int to_device, int from_device) {
    if (to_device != THIS_DEVICE || from_device != THIS_DEVICE)
        return EINVAL;
    memcpy((char *)to + to_offset, (const char *)from + from_offset, size);
    return 0;
}

// Of the element that is number `index` in the box.
static size_t position_of(size_t index, int dimensions, const size_t *box, const size_t *corner,
                          const size_t *sides) {
    size_t position = 0, step = 1;
    for (int i = dimensions; i--; index /= box[i], step *= sides[i])
        position += (corner[i] + index % box[i]) * step;
    return position;
}

int omp_target_memcpy_rect(void *to, const void *from, size_t element_size, int dimensions,
                           const size_t *box, const size_t *to_corner, const size_t *from_corner,
                           const size_t *to_sides, const size_t *from_sides, int to_device,
                           int from_device) {
    if (!to && !from)
        return INT_MAX; // the most dimensions
    if (to_device != THIS_DEVICE || from_device != THIS_DEVICE || dimensions < 1)
        return EINVAL;
    size_t count = 1, row = box[dimensions - 1];
    for (int i = 0; i < dimensions; i++)
        count *= box[i];
    for (size_t index = 0; index < count; index += row)
        memcpy((char *)to + element_size * position_of(index, dimensions, box, to_corner, to_sides),
               (const char *)from +
                   element_size * position_of(index, dimensions, box, from_corner, from_sides),
               element_size * row);
    return 0;
}

// There is no other device to associate memory with.
int omp_target_associate_ptr(const void *memory UNUSED, const void *on_device UNUSED,
                             size_t size UNUSED, size_t offset UNUSED, int device UNUSED) {
    return EINVAL;
}

int omp_target_disassociate_ptr(const void *memory UNUSED, int device UNUSED) {
    return EINVAL;
}
