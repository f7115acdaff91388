#include "loader/sim/core/machine.h"
#include "loader/sim/core/random.h"

enum { REMEMBERED_WRITES = 8192, MOST_UNRELEASED = 256 };

#define NEVER UINT64_MAX

struct sim_write {
    uint64_t word, time;
    uint64_t value_before;
    uint64_t bits; // those written
    bool is_plain;
    uint64_t released_in_block, released_in_device;
    // Sets of serial numbers modulo 64. A false member merely sees the write sooner.
    uint64_t warps_that_saw, blocks_released_in;
    uint64_t last_to_see; // the serial of a warp that need not list the write again
};

struct sim_write_reference {
    struct sim_write *write;
    uint64_t time;
};

static struct sim_history *history_of(const struct sim_warp *warp) {
    return &warp->block->device->history;
}

static uint64_t warp_bit(const struct sim_warp *warp) {
    return UINT64_C(1) << warp->state->serial % 64;
}

static uint64_t block_bit(const struct sim_warp *warp) {
    return UINT64_C(1) << warp->block->state->serial % 64;
}

// A number for the word that is the same in every run, so that a seed replays.
static uint64_t word_of(const struct sim_warp *warp, const struct sim_piece *piece) {
    uint64_t word = piece->address / 8;
    return piece->in_shared ? ~(warp->block->state->serial << 20 | word) : word;
}

static struct sim_write *entry_for(struct sim_history *history, uint64_t word) {
    if (!history->writes)
        history->writes = sim_new(REMEMBERED_WRITES, sizeof *history->writes);
    return &history->writes[(word + sim_mix(0, word / 64)) % REMEMBERED_WRITES];
}

static bool is_remembered(const struct sim_history *history, const struct sim_write *write,
                          uint64_t word) {
    return write->word == word && write->time > history->forgotten;
}

static bool is_ordered_before(const struct sim_write *write, const struct sim_warp *warp) {
    const struct sim_warp_view *view = &warp->state->view;
    return write->warps_that_saw & warp_bit(warp) ||
           write->released_in_device < view->acquired_in_device ||
           (write->blocks_released_in & block_bit(warp) &&
            write->released_in_block < view->acquired_in_block);
}

static void add_unreleased(struct sim_unreleased *list, struct sim_write_reference reference) {
    if (!list->entries)
        list->entries = sim_resize(NULL, MOST_UNRELEASED, sizeof *list->entries);
    struct sim_write_reference *place = &list->entries[list->count % MOST_UNRELEASED];
    if (list->count++ >= MOST_UNRELEASED && place->write->time == place->time)
        place->write->time = 0;
    *place = reference;
}

static void see(struct sim_warp *warp, struct sim_write *write) {
    if (write->last_to_see == warp->state->serial)
        return;
    write->last_to_see = warp->state->serial;
    write->warps_that_saw |= warp_bit(warp);
    add_unreleased(&warp->state->view.unreleased, (struct sim_write_reference){write, write->time});
}

uint64_t sim_visible_load(struct sim_warp *warp, const struct sim_piece *piece, bool may_be_stale) {
    uint64_t word = word_of(warp, piece);
    struct sim_write *write = entry_for(history_of(warp), word);
    if (is_remembered(history_of(warp), write, word)) {
        if (may_be_stale && !is_ordered_before(write, warp) && !sim_one_in(&warp->random, 3))
            return sim_piece_extract(piece, write->value_before);
        see(warp, write);
    }
    return sim_piece_read(piece);
}

void sim_visible_store(struct sim_warp *warp, const struct sim_piece *piece, uint64_t value,
                       enum sim_strength strength) {
    struct sim_history *history = history_of(warp);
    uint64_t word = word_of(warp, piece), bits = sim_piece_mask(piece);
    struct sim_write *write = entry_for(history, word);
    // Of two plain stores that nothing orders, the earlier may land last.
    if (strength == SIM_PLAIN && !warp->proving && is_remembered(history, write, word) &&
        write->is_plain && !(bits & ~write->bits) && !is_ordered_before(write, warp) &&
        sim_one_in(&warp->random, 2)) {
        write->value_before = sim_piece_insert(piece, write->value_before, value);
        return;
    }
    *write = (struct sim_write){.word = word,
                                .time = ++history->time,
                                .value_before = sim_piece_read_word(piece),
                                .bits = bits,
                                .is_plain = strength == SIM_PLAIN,
                                .released_in_block = NEVER,
                                .released_in_device = NEVER};
    see(warp, write);
    sim_piece_write(piece, value);
}

// Takes the next write off the list, passing over those that have since been replaced.
static struct sim_write *take_unreleased(struct sim_unreleased *list) {
    if (list->count > MOST_UNRELEASED)
        list->count = MOST_UNRELEASED;
    while (list->count) {
        struct sim_write_reference reference = list->entries[--list->count];
        if (reference.write->time == reference.time)
            return reference.write;
    }
    return NULL;
}

static void keep_earliest(uint64_t *time, uint64_t now) {
    *time = now < *time ? now : *time;
}

void sim_visible_release(struct sim_warp *warp, enum sim_scope scope) {
    struct sim_warp_view *view = &warp->state->view;
    struct sim_block_view *block = &warp->block->state->view;
    uint64_t now = ++history_of(warp)->time;
    for (struct sim_write *write; (write = take_unreleased(&view->unreleased));) {
        write->blocks_released_in |= block_bit(warp);
        keep_earliest(&write->released_in_block, now);
        add_unreleased(&block->unreleased, (struct sim_write_reference){write, write->time});
    }
    sim_keep_latest(&block->acquired_in_device, view->acquired_in_device);
    if (scope == SIM_SCOPE_BLOCK)
        return;
    for (struct sim_write *write; (write = take_unreleased(&block->unreleased));)
        keep_earliest(&write->released_in_device, now);
}

void sim_visible_acquire(struct sim_warp *warp, enum sim_scope scope, uint64_t until) {
    struct sim_warp_view *view = &warp->state->view;
    sim_keep_latest(&view->acquired_in_block, until);
    sim_keep_latest(&view->acquired_in_device, warp->block->state->view.acquired_in_device);
    if (scope != SIM_SCOPE_BLOCK)
        sim_keep_latest(&view->acquired_in_device, until);
}

void sim_history_forget(struct sim_device *device) {
    device->history.forgotten = device->history.time;
}

// If the entry has gone to another word, that was written later. One that was dropped has no time.
uint64_t sim_last_write_time(const struct sim_warp *warp, const struct sim_piece *piece) {
    struct sim_history *history = history_of(warp);
    const struct sim_write *write = entry_for(history, word_of(warp, piece));
    return write->word && !write->time ? ++history->time : write->time;
}

static bool touches(const struct sim_write *write, uint64_t address, uint64_t size) {
    return write->word >= address / 8 && write->word <= (address + size - 1) / 8;
}

void sim_hide_from_copy(struct sim_device *device, uint64_t address, uint8_t *copied, uint64_t size,
                        const uint8_t *overwritten) {
    const struct sim_history *history = &device->history;
    for (size_t i = 0; history->writes && i < REMEMBERED_WRITES; i++) {
        struct sim_write *write = &history->writes[i];
        if (write->time <= history->forgotten || !touches(write, address, size))
            continue;
        bool is_hidden = write->released_in_device > history->released_to_copies;
        for (unsigned byte = 0; is_hidden && byte < 8; byte++) {
            uint64_t offset = write->word * 8 + byte - address;
            if (write->bits >> 8 * byte & 1 && offset < size)
                copied[offset] =
                    overwritten ? overwritten[offset] : (uint8_t)(write->value_before >> 8 * byte);
        }
        if (overwritten)
            write->time = 0; // or a load could get its value before, which the copy has replaced
    }
}
