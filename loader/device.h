// Choosing where an image runs.
#ifndef LOADER_DEVICE_H
#define LOADER_DEVICE_H

#include "loader/backend.h"
#include "loader/options.h"

struct device {
    const struct backend *backend;
    uint32_t index;
    struct device_info info;
    bool simulated;
    char why_no_gpu[512]; // empty unless a GPU was looked for in vain
};

bool choose_device(const struct options *options, const struct image *image, struct device *device);

// Fails if it found nothing to list.
bool list_devices(enum backend_choice choice);

#endif
