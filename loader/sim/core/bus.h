// The memory model of host memory under a seed: a cache on the device's side of the bus.
//
// Stores stay in the cache until a system-scope release, or leave it early, late and in any order.
// A load may be served from the cache unless the warp has acquired at system scope, itself or
// through another warp, since the word was fetched. If the settings say so, a plain store to such a
// word is lost when the host has written there meanwhile: the two are in no order.
#ifndef LOADER_SIM_CORE_BUS_H
#define LOADER_SIM_CORE_BUS_H

#include "loader/sim/core/piece.h"

struct sim_bus {
    struct sim_cached_word *words, **dirty;
    uint32_t dirty_count;
    uint64_t time;
    uint64_t forgotten;     // words fetched up to this time are out of the cache
    uint64_t released_view; // the latest system acquire that a warp has passed on
    uint64_t overtakings;
};

struct sim_bus_view {
    uint64_t acquired;
    struct sim_cached_word *held_signal; // the last strong store that has yet to cross
    bool has_dirty_words;
};

uint64_t sim_bus_load(struct sim_warp *warp, const struct sim_piece *piece, bool may_be_stale);
void sim_bus_store(struct sim_warp *warp, const struct sim_piece *piece, uint64_t value,
                   enum sim_strength strength);
void sim_bus_release(struct sim_warp *warp, enum sim_scope scope);
void sim_bus_acquire(struct sim_warp *warp, enum sim_scope scope, uint64_t until);

// When the value that the cache holds for the piece was first fetched.
uint64_t sim_bus_first_seen(struct sim_warp *warp, const struct sim_piece *piece);

// The warp stops for a while, so its stores cross.
void sim_bus_settle(struct sim_warp *warp);

// Sends every store across. Returns whether there were any.
bool sim_bus_drain(struct sim_device *device);

// Drains and empties the cache.
void sim_bus_forget(struct sim_device *device);
void sim_bus_begin_launch(struct sim_device *device);

#endif
