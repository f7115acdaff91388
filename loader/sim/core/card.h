// The cards that the simulator answers as. docs/simulator.md says where the figures come from.
#ifndef LOADER_SIM_CORE_CARD_H
#define LOADER_SIM_CORE_CARD_H

#include <stdbool.h>
#include <stdint.h>

enum sim_vendor { SIM_NVIDIA, SIM_AMD };

struct sim_card {
    const char *name;    // for LANEC_SIM_CARD; NULL for the stand-ins that run without it
    const char *product; // NULL likewise
    enum sim_vendor vendor;
    const char *gpu; // as the compiler names it
    uint32_t memory_mib;
    uint32_t units; // SMs or CUs
    uint32_t threads_per_unit, blocks_per_unit;
    uint32_t register_files; // in a unit, one for each scheduler or SIMD
    uint32_t registers;      // in a file, for each lane
    uint32_t shared_kib;     // in a unit
    union {
        // The driver reserves a stack for every thread that the card could hold.
        struct {
            uint32_t context_mib;       // what a context takes besides
            uint32_t static_shared_kib; // for a block
            uint32_t most_shared_kib;   // for a block that asks
        } nvidia;
        // The runtime reserves scratch at each dispatch, for every shader engine alike.
        struct {
            uint32_t engines, dies;
            bool is_apu; // its memory is the host's
        } amd;
    };
};

// Sets sim_config.card from LANEC_SIM_CARD. Reports an unknown name and returns false.
bool sim_choose_card(void);

// The chosen card, whoever makes it; with none, the stand-in for that GPU, or NULL.
const struct sim_card *sim_card_or_stand_in(const char *gpu);

// The NVIDIA card: the one chosen, else the stand-in.
const struct sim_card *sim_nvidia_card(void);

// 89 for sm_89.
unsigned sim_capability(const struct sim_card *card);

static inline uint64_t sim_card_memory(const struct sim_card *card) {
    return (uint64_t)card->memory_mib << 20;
}

#endif
