// Reports of faults and deadlocks. Each goes out in one write, so that nothing cuts into it.
#include "loader/sim/core/machine.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_REPORTED_PLACES = 64, MOST_REPORTED_WORDS = 3, MOST_NAMED_RUNS = 32 };

jmp_buf sim_fault_exit;

struct text {
    FILE *out;
    char *text;
    size_t size;
};

static FILE *open_text(struct text *text) {
    text->out = open_memstream(&text->text, &text->size);
    if (!text->out)
        sim_fatal("the host has run out of memory");
    return text->out;
}

static void send_report(struct text *report, struct sim_device *device, enum sim_fault fault) {
    fprintf(report->out,
            "lanec-sim: seed %" PRIu64 "; --seed or LANEC_SIM_SEED replays this schedule\n",
            sim_config.seed);
    fclose(report->out);
    fwrite(report->text, 1, report->size, stderr);
    free(report->text);
    sim_bus_drain(device);
    device->fault = fault;
}

static void print_index(FILE *out, const char *name, const uint32_t index[3],
                        const uint32_t size[3]) {
    if (size[1] == 1 && size[2] == 1)
        fprintf(out, "%s %" PRIu32, name, index[0]);
    else
        fprintf(out, "%s (%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", name, index[0], index[1],
                index[2]);
}

static void print_thread(FILE *out, const struct sim_warp *warp, unsigned lane) {
    uint32_t thread[3];
    sim_thread_index(warp, lane, thread);
    print_index(out, "block", warp->block->index, warp->block->launch->grid_size);
    print_index(out, ", thread", thread, warp->block->launch->block_size);
}

void sim_fault(struct sim_warp *warp, unsigned lane, enum sim_fault fault, const char *format,
               ...) {
    struct text report;
    FILE *out = open_text(&report);
    fputs("lanec-sim: ", out);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fputs("\nlanec-sim:   by ", out);
    print_thread(out, warp, lane);
    fputc('\n', out);
    warp->block->launch->instruction_set->print_backtrace(warp, lane, out);
    send_report(&report, warp->block->device, fault);
    longjmp(sim_fault_exit, 1);
}

static void print_reason(FILE *out, const struct sim_warp_state *state) {
    if (state->at_barrier) {
        fprintf(out, "waits at barrier %u", state->barrier);
        return;
    }
    if (state->wait.parking == SIM_LANES_STUCK) {
        fputs("waits for other lanes of its warp", out);
        return;
    }
    fputs("waits for a change at", out);
    for (uint32_t i = 0; i < state->wait.word_count && i < MOST_REPORTED_WORDS; i++) {
        const struct sim_watched_word *word = &state->wait.words[i];
        fprintf(out, "%s %s0x%" PRIx64 " (now %" PRIu64 ")", i ? "," : "",
                word->piece.in_shared ? "shared " : "", word->piece.address, word->value);
    }
    fputs(state->wait.word_count > MOST_REPORTED_WORDS ? " and more" : "", out);
}

// Lanes that wait alike and have the same backtrace are reported together.
struct place {
    const struct sim_warp *first_warp;
    unsigned first_lane, others;
    char *backtrace;
    uint64_t *threads; // the others
};

struct places {
    struct place places[MOST_REPORTED_PLACES];
    size_t count, left_out;
};

static bool is_same_place(const struct place *place, const struct sim_warp *warp,
                          const char *backtrace) {
    return place->first_warp->state->wait.parking == warp->state->wait.parking &&
           !strcmp(place->backtrace, backtrace);
}

static uint64_t block_threads(const struct sim_launch *launch) {
    return (uint64_t)launch->block_size[0] * launch->block_size[1] * launch->block_size[2];
}

static uint64_t index_in_grid(const struct sim_warp *warp, unsigned lane) {
    const struct sim_launch *launch = warp->block->launch;
    const uint32_t *index = warp->block->index, *size = launch->grid_size;
    uint64_t block = ((uint64_t)index[2] * size[1] + index[1]) * size[0] + index[0];
    return block * block_threads(launch) + warp->index * launch->lanes_per_warp + lane;
}

static int compare_indexes(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// Three or more at equal steps are given by their ends.
static void print_others(FILE *out, const struct place *place) {
    uint64_t *threads = place->threads, size = block_threads(place->first_warp->block->launch);
    qsort(threads, place->others, sizeof *threads, compare_indexes);
    fprintf(out, "; %u more at the same place:", place->others);
    unsigned first = 0;
    for (unsigned runs = 0; first < place->others && runs < MOST_NAMED_RUNS; runs++) {
        unsigned last = first + 1;
        while (last + 1 < place->others &&
               threads[last + 1] - threads[last] == threads[first + 1] - threads[first])
            last++;
        fprintf(out, "%s block %" PRIu64 ", thread %" PRIu64, runs ? ";" : "",
                threads[first] / size, threads[first] % size);
        if (last > first + 1)
            fprintf(out, " to block %" PRIu64 ", thread %" PRIu64 " in steps of %" PRIu64,
                    threads[last] / size, threads[last] % size,
                    threads[first + 1] - threads[first]);
        first = last > first + 1 ? last + 1 : first + 1;
    }
    fputs(first < place->others ? "; and so on" : "", out);
}

static void add_place(struct places *places, const struct sim_warp *warp, unsigned lane) {
    struct text backtrace;
    warp->block->launch->instruction_set->print_backtrace(warp, lane, open_text(&backtrace));
    fclose(backtrace.out);
    size_t i = 0;
    while (i < places->count && !is_same_place(&places->places[i], warp, backtrace.text))
        i++;
    if (i == places->count && i < MOST_REPORTED_PLACES) {
        places->places[places->count++] = (struct place){warp, lane, .backtrace = backtrace.text};
        return;
    }
    if (i < places->count) {
        struct place *place = &places->places[i];
        place->threads = sim_resize(place->threads, place->others + 1, sizeof *place->threads);
        place->threads[place->others++] = index_in_grid(warp, lane);
    } else {
        places->left_out++;
    }
    free(backtrace.text);
}

void sim_report_deadlock(struct sim_device *device) {
    struct places places = {0};
    for (size_t i = 0; i < device->warp_count; i++) {
        const struct sim_warp *warp = device->warps[i];
        uint64_t lanes = warp->block->launch->instruction_set->leading_lanes(warp);
        for (; lanes; lanes &= lanes - 1)
            add_place(&places, warp, (unsigned)__builtin_ctzll(lanes));
    }

    struct text report;
    FILE *out = open_text(&report);
    fputs("lanec-sim: deadlock: every resident warp waits, and none for the host\n", out);
    for (const struct place *place = places.places; place < places.places + places.count; place++) {
        fputs("lanec-sim:   ", out);
        print_thread(out, place->first_warp, place->first_lane);
        fprintf(out, " (warp %" PRIu32 ") ", place->first_warp->index);
        print_reason(out, place->first_warp->state);
        if (place->others)
            print_others(out, place);
        fprintf(out, "\n%s", place->backtrace);
        free(place->backtrace);
        free(place->threads);
    }
    if (places.left_out)
        fprintf(out, "lanec-sim:   and %zu more elsewhere\n", places.left_out);
    for (const struct sim_stream *stream = device->streams; stream; stream = stream->next)
        if (stream->first && stream->first->blocks_started < stream->first->blocks)
            fprintf(out, "lanec-sim:   blocks that cannot start until others finish: %" PRIu64 "\n",
                    stream->first->blocks - stream->first->blocks_started);
    send_report(&report, device, SIM_FAULT_DEADLOCK);
}
