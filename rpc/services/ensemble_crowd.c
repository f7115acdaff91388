// Keeps instances from failing because their neighbours have the heap or the descriptors. One that
// has changed nothing outside starts again later, and any other waits. Either halves the number
// that run together, which then creeps up again. When all hold some heap and wait for more, one may
// use a reserve, so that it ends and frees what it has.
#include "rpc/services/ensemble.h"

#include <stdio.h>

// In lockstep, an instance that waits keeps its whole warp from ending.
static uint32_t unhindered_in(const struct warp_users *warp, bool is_in_lockstep) {
    return is_in_lockstep && warp->waiting ? 0 : warp->running - warp->waiting;
}

static void set_state(lanec_ensemble *ensemble, struct run *run, bool is_running, bool waits) {
    struct warp_users *warp = &ensemble->crowd.warps[run->warp];
    ensemble->crowd.unhindered -= unhindered_in(warp, run->is_in_lockstep);
    ensemble->crowd.running += (uint32_t)(is_running - run->is_running);
    warp->running += (uint32_t)(is_running - run->is_running);
    warp->waiting += (uint32_t)(waits - run->awaits_room);
    run->is_running = is_running, run->awaits_room = waits;
    ensemble->crowd.unhindered += unhindered_in(warp, run->is_in_lockstep);
    if (warp == ensemble->crowd.doomed_warp && !warp->waiting)
        ensemble->crowd.doomed_warp = NULL;
}

bool join_crowd(lanec_ensemble *ensemble, struct instance *instance, uint64_t thread) {
    uint64_t warp = thread / server_device(ensemble->server)->lane_count;
    struct run *run = &instance->run;
    if (warp >= ensemble->options.warps)
        return false;
    if (!run->is_running) {
        run->warp = (uint32_t)warp;
        run->is_in_lockstep = ensemble->lane_users[thread].is_in_lockstep;
        run->endings_seen = ensemble->endings;
        set_state(ensemble, run, true, false);
    }
    return true;
}

// Those that were queued before the last halving have not seen its effect.
static void throttle(lanec_ensemble *ensemble, const struct run *run) {
    __auto_type crowd = &ensemble->crowd;
    if (run->throttlings != crowd->throttlings)
        return;
    uint32_t together = crowd->running < crowd->most_live ? crowd->running : crowd->most_live;
    crowd->most_live = together > 1 ? together / 2 : 1;
    crowd->calm_endings = 0;
    crowd->throttlings++;
}

static void relax(lanec_ensemble *ensemble) {
    __auto_type crowd = &ensemble->crowd;
    if (crowd->making_way || ++crowd->calm_endings < crowd->most_live)
        return;
    crowd->calm_endings = 0;
    crowd->most_live += crowd->most_live / 4 + 1;
    if (crowd->most_live > ensemble->options.at_once)
        crowd->most_live = ensemble->capacity;
}

static void set_reserve(lanec_ensemble *ensemble, struct run *run, bool may_use) {
    ensemble->crowd.reserve_users += (uint32_t)(may_use - run->may_use_reserve);
    run->may_use_reserve = may_use;
    if (may_use)
        ensemble->crowd.reserve_warp = &ensemble->crowd.warps[run->warp];
}

uint32_t reserved_pages(const struct service_call *call, uint32_t page_count) {
    enum { RESERVE_DIVISOR = 4 };
    if (!call->instance)
        return 0;
    lanec_ensemble *ensemble = ensemble_of(call->server);
    pthread_mutex_lock(&ensemble->mutex);
    bool may_use = call->instance->run.may_use_reserve;
    pthread_mutex_unlock(&ensemble->mutex);
    return may_use ? 0 : page_count / RESERVE_DIVISOR;
}

void leave_crowd(lanec_ensemble *ensemble, struct instance *instance, bool makes_way) {
    set_state(ensemble, &instance->run, false, false);
    set_reserve(ensemble, &instance->run, false);
    ensemble->crowd.making_way += (uint32_t)(makes_way - instance->has_made_way);
    instance->has_made_way = makes_way;
    if (!makes_way)
        relax(ensemble);
}

// If the reserve does not help, those of one warp must do without.
static int64_t break_deadlock(lanec_ensemble *ensemble, struct run *run, enum lack lack) {
    __auto_type crowd = &ensemble->crowd;
    struct warp_users *warp = &crowd->warps[run->warp];
    if (crowd->reserve_users && crowd->reserve_warp != warp)
        return SERVICE_WOULD_BLOCK;
    if (lack == LACKS_HEAP && !run->may_use_reserve &&
        (!crowd->reserve_users || run->is_in_lockstep)) {
        set_reserve(ensemble, run, true);
        return ROOM_MAY_BE_FREE;
    }
    if (!crowd->doomed_warp)
        crowd->doomed_warp = warp;
    return crowd->doomed_warp == warp ? ROOM_FOR_LAST_TIME : SERVICE_WOULD_BLOCK;
}

static int64_t decide(lanec_ensemble *ensemble, struct run *run, enum lack lack) {
    if (ensemble->live == 1) {
        set_reserve(ensemble, run, run->may_use_reserve || lack == LACKS_HEAP);
        return ROOM_FOR_LAST_TIME;
    }
    throttle(ensemble, run);
    if (!run->has_changed_outside)
        return MUST_MAKE_WAY;
    if (run->endings_seen != ensemble->endings) {
        run->endings_seen = ensemble->endings;
        return ROOM_MAY_BE_FREE;
    }
    set_state(ensemble, run, true, true);
    return ensemble->crowd.unhindered ? SERVICE_WOULD_BLOCK : break_deadlock(ensemble, run, lack);
}

void note_waiting(struct service_call *call, bool waits) {
    lanec_ensemble *ensemble = ensemble_of(call->server);
    pthread_mutex_lock(&ensemble->mutex);
    set_state(ensemble, &call->instance->run, true, waits);
    if (waits) // The neighbour may need it.
        set_reserve(ensemble, &call->instance->run, false);
    pthread_mutex_unlock(&ensemble->mutex);
}

int64_t await_room(struct service_call *call, enum lack lack) {
    lanec_ensemble *ensemble = ensemble_of(call->server);
    struct run *run = &call->instance->run;
    // The ring says who has started and ended.
    if (!service_output_is_written(call, ALL_OUTPUT))
        return service_await_output(call, ALL_OUTPUT);
    pthread_mutex_lock(&ensemble->mutex);
    int64_t answer = decide(ensemble, run, lack);
    bool has_neighbours = ensemble->crowd.running > 1;
    set_state(ensemble, run, true, answer == SERVICE_WOULD_BLOCK);
    pthread_mutex_unlock(&ensemble->mutex);
    if (answer == ROOM_FOR_LAST_TIME && has_neighbours) {
        char message[160];
        snprintf(message, sizeof message,
                 "%s ran out, and the instances that hold the rest all wait for more; run fewer at "
                 "once",
                 lack == LACKS_HEAP ? "the heap" : "descriptors");
        tell_of_instance(ensemble, call->instance, message);
    }
    return answer == SERVICE_WOULD_BLOCK ? service_retry_later(call) : answer;
}
