// Choosing a grid whose blocks all run at once.
#ifndef LOADER_RESIDENT_H
#define LOADER_RESIDENT_H

#include "loader/sizes.h"

// The user's grid, unless the image or --blocks resident asks for such a one. `demands->grid` is
// not used.
bool choose_grid(const struct backend *backend, const struct demands *demands, struct grid *grid);

#endif
