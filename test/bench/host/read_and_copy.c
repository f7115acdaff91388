// read_and_copy IMAGE FILE SIZE: times what a host program does for one large fread, a read into
// pinned memory and a copy from there, on the GPU that the image suits. Prints nanoseconds on
// stderr.
#include "loader/device.h"
#include "loader/failure.h"
#include "test/bench/host/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A first copy keeps the driver's set-up out of the time.
static bool time_transfer(const struct lanec_device *memory, const char *path, size_t size,
                          double *begun) {
    void *pinned = memory->allocate_shared(memory->context, size),
         *buffer = memory->allocate_device(memory->context, size);
    if (!pinned || !buffer || !memory->copy_to_device(memory->context, buffer, pinned, size))
        return false;
    int file = open(path, O_RDONLY);
    *begun = wall_seconds();
    return (read(file, pinned, size) == (ssize_t)size || fail("cannot read all of %s", path)) &&
           memory->copy_to_device(memory->context, buffer, pinned, size);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: read_and_copy IMAGE FILE SIZE\n", stderr);
        return 2;
    }
    const struct options options = {
        .backend = BACKEND_GPU, .device = ANY_DEVICE, .grid = ONE_THREAD};
    struct image image;
    struct device device = {0};
    struct load_info loaded;
    double begun;
    if (!read_image(argv[1], &image) || !choose_device(&options, &image, &device) ||
        !device.backend->load(device.index, &image, &options.grid, &loaded) ||
        !time_transfer(device.backend->memory, argv[2], strtoul(argv[3], NULL, 10), &begun)) {
        fprintf(stderr, "read_and_copy: %s\n", failure());
        return 1;
    }
    fprintf(stderr, "%.0f\n", (wall_seconds() - begun) * 1e9);
}
