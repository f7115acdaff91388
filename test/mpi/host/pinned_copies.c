// pinned_copies IMAGE SIZE: prints the least time, in seconds, of a copy from the GPU that the
// image suits into pinned memory, and one back.
#include "loader/device.h"
#include "loader/failure.h"
#include "test/bench/host/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 10 };

static bool time_copies(const struct lanec_device *memory, size_t size) {
    void *pinned = memory->allocate_shared(memory->context, size);
    void *buffer = pinned ? memory->allocate_device(memory->context, size) : NULL;
    double least = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        double start = wall_seconds();
        if (!buffer || !memory->copy_from_device(memory->context, pinned, buffer, size) ||
            !memory->copy_to_device(memory->context, buffer, pinned, size))
            return false;
        double time = wall_seconds() - start;
        least = time < least ? time : least;
    }
    return printf("%.9f\n", least) > 0;
}

int main(int argc, char **argv) {
    struct options options = {.backend = BACKEND_GPU, .device = ANY_DEVICE, .grid = ONE_THREAD};
    struct image image;
    struct device device = {0};
    if ((argc == 3 || fail("usage: pinned_copies IMAGE SIZE")) && read_image(argv[1], &image) &&
        choose_device(&options, &image, &device) &&
        device.backend->load(device.index, &image, &options.grid, &(struct load_info){0}) &&
        time_copies(device.backend->memory, strtoul(argv[2], NULL, 10)))
        return 0;
    fprintf(stderr, "pinned_copies: %s\n", failure());
    return 1;
}
