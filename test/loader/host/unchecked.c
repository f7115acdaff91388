// unchecked IMAGE THREADS STACK: asks the driver for a block and a stack that lanec-run has not
// vetted, and says what it refuses. There is no server, so a kernel that does start soon faults.
#include "loader/device.h"
#include "loader/ending.h"
#include "loader/failure.h"

#include <stdio.h>

static bool launch(char **words) {
    struct options options = {.grid = ONE_THREAD, .backend = BACKEND_GPU, .device = ANY_DEVICE};
    struct image image;
    struct device device;
    struct load_info loaded;
    return read_image(words[0], &image) && read_count(words[1], &options.grid.threads[0]) &&
           read_size(words[2], &options.stack) && choose_device(&options, &image, &device) &&
           device.backend->load(device.index, &image, &options.grid, &loaded) &&
           device.backend->set_stack(options.stack, 0) &&
           device.backend->run(KERNEL_START, &options.grid, &(struct main_arguments){}) !=
               KERNEL_FAILED;
}

int main(int argc, char **argv) {
    if (argc == 4 && launch(argv + 1))
        end_with_status(0);
    fprintf(stderr, "refused: %s\n", failure());
    end_with_status(1);
}
