// Which ranks on this host have taken the same card. A rank cannot work that out alone if each has
// its own --device, or its own list of visible devices.
#ifndef LOADER_CENSUS_H
#define LOADER_CENSUS_H

#include "loader/ranks.h"

// As the process starts, so that the others wait for it while its driver does.
void join_census(const struct rank *rank);
// For one that stays, but will take no card.
void leave_census(void);

void announce_card(const struct rank *rank, uint64_t identity);

struct census {
    uint32_t on_card; // with this one
    uint32_t absent;  // that have not started a loader, or cannot be seen from this container
};

// Waits for the others to announce theirs.
struct census take_census(const struct rank *rank, uint64_t identity);

#endif
