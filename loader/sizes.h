// Fitting a run to its device: the grid, the stacks, the heap and the ports.
#ifndef LOADER_SIZES_H
#define LOADER_SIZES_H

#include "loader/backend.h"
#include "loader/options.h"

#include <lanec/image.h>

// What the user, the image and the device bring.
struct demands {
    const struct options *options;
    const struct lanec_image_needs *needs;
    const struct device_info *device;
    const struct load_info *loaded;
    const struct grid *grid;
    uint32_t instances; // the most that an ensemble runs at once, or 0
};

struct sizes {
    uint64_t stack;         // for each thread
    uint64_t all_stacks;    // what the driver takes for that
    uint64_t largest_stack; // that --stack could ask for in this run
    uint64_t lone_stack;    // that one instance of an ensemble would get alone
    uint64_t heap;
    uint32_t ports;
};

bool check_grid(const struct grid *grid, const struct device_info *device);

bool check_registers(const struct grid *grid, const struct load_info *loaded);

// Keeps the defaults to this rank's part of the card.
void share_memory(const struct device_info *device, struct load_info *loaded);

// Whether there is memory for the stacks of all blocks at once, or fewer blocks would not help.
bool all_stacks_fit(const struct demands *demands);

// How many of those instances have room for their variables.
bool choose_instances(const struct demands *demands, uint32_t *at_once);

// Checks the sizes that the user gave, and chooses the rest. What a default has beyond the
// program's known needs is halved `halvings` times.
bool choose_sizes(const struct demands *demands, unsigned halvings, struct sizes *sizes);

struct size_text {
    char text[32];
};

// Such as "64 KiB".
struct size_text size_text(uint64_t bytes);

#endif
