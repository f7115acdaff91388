#include "loader/sim/core/card.h"

#include "loader/sim/core/config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVIDIA_STAND_IN "sm_90"

// A stand-in is small, and has the registers and shared memory for any block.
// clang-format off
static const struct sim_card cards[] = {
    // Each row has the fields in their order: MiB, units, threads, blocks, files, registers, KiB.
    {"t4",        "Tesla T4",           SIM_NVIDIA, "sm_75",    14918,  40, 1024, 16,  4,  512,  64, .nvidia = {64, 48, 64}},
    {"a100",      "A100-SXM4-40GB",     SIM_NVIDIA, "sm_80",    40339, 108, 2048, 32,  4,  512, 164, .nvidia = {200, 48, 163}},
    {"h100",      "H100 80GB HBM3",     SIM_NVIDIA, "sm_90",    81079, 132, 2048, 32,  4,  512, 228, .nvidia = {256, 48, 227}},
    {"rtx4090",   "GeForce RTX 4090",   SIM_NVIDIA, "sm_89",    24256, 128, 1536, 24,  4,  512, 100, .nvidia = {200, 48, 99}},
    {"rtx5090",   "GeForce RTX 5090",   SIM_NVIDIA, "sm_120",   32101, 170, 1536, 24,  4,  512, 100, .nvidia = {256, 48, 99}},
    {"mi300x",    "Instinct MI300X",    SIM_AMD,    "gfx942",  196288, 304, 2048, 32,  4,  512,  64, .amd = {32, 8, false}},
    {"mi300a",    "Instinct MI300A",    SIM_AMD,    "gfx942",  128706, 228, 2048, 32,  4,  512,  64, .amd = {24, 6, true}},
    {"rx7900xtx", "Radeon RX 7900 XTX", SIM_AMD,    "gfx1100",  24560,  96, 1024, 32,  2, 1536,  64, .amd = {6, 1, false}},

    {NULL, NULL, SIM_NVIDIA, NVIDIA_STAND_IN, 16384, 4, 2048, 32,  4,  512, 32768, .nvidia = {0, 1024, 227}},
    {NULL, NULL, SIM_AMD,    "gfx942",        16384, 8, 2048, 32, 32,  512,  2048, .amd = {1, 1, false}},
    {NULL, NULL, SIM_AMD,    "gfx1100",       16384, 8, 1024, 32, 32, 1536,  2048, .amd = {1, 1, false}},
};
// clang-format on
static const struct sim_card *const cards_end = cards + sizeof cards / sizeof *cards;

bool sim_choose_card(void) {
    const char *wanted = getenv("LANEC_SIM_CARD");
    if (!wanted || !*wanted)
        return true;
    char names[128] = "";
    for (const struct sim_card *card = cards; card->name; card++) {
        if (!strcmp(card->name, wanted)) {
            sim_config.card = card;
            return true;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, " %s", card->name);
    }
    sim_report("LANEC_SIM_CARD is '%s', but must be one of%s", wanted, names);
    return false;
}

static const struct sim_card *find_stand_in(const char *gpu) {
    for (const struct sim_card *card = cards; card < cards_end; card++)
        if (!card->name && !strcmp(card->gpu, gpu))
            return card;
    return NULL;
}

const struct sim_card *sim_card_or_stand_in(const char *gpu) {
    return sim_config.card ? sim_config.card : find_stand_in(gpu);
}

const struct sim_card *sim_nvidia_card(void) {
    const struct sim_card *card = sim_config.card;
    return card && card->vendor == SIM_NVIDIA ? card : find_stand_in(NVIDIA_STAND_IN);
}

unsigned sim_capability(const struct sim_card *card) {
    return (unsigned)strtoul(card->gpu + strlen("sm_"), NULL, 10);
}
