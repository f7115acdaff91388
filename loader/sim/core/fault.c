// Reports of faults and deadlocks. Each goes out in one write, so that nothing cuts into it.
#include "loader/sim/core/machine.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_REPORTED_PLACES = 12, MOST_REPORTED_WORDS = 3 };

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
    if (i < places->count)
        places->places[i].others++;
    else
        places->left_out++;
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
            fprintf(out, "; %u more at the same place", place->others);
        fprintf(out, "\n%s", place->backtrace);
        free(place->backtrace);
    }
    if (places.left_out)
        fprintf(out, "lanec-sim:   and %zu more elsewhere\n", places.left_out);
    for (const struct sim_stream *stream = device->streams; stream; stream = stream->next)
        if (stream->first && stream->first->blocks_started < stream->first->blocks)
            fprintf(out, "lanec-sim:   blocks that cannot start until others finish: %" PRIu64 "\n",
                    stream->first->blocks - stream->first->blocks_started);
    send_report(&report, device, SIM_FAULT_DEADLOCK);
}
