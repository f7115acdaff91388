#include "loader/simulator.h"

#include "loader/command_line.h"
#include "loader/failure.h"
#include "loader/library.h"
#include "loader/prefix.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const simulated_amd_gpus[] = {"gfx942", "gfx1100", NULL};

static const char *const counter_names[] = {"warp_instructions", "atomics", "bus_reads"};
enum { COUNTER_COUNT = sizeof counter_names / sizeof *counter_names };

static void (*read_counters)(uint64_t counters[COUNTER_COUNT]);

bool simulator_runs(const struct image *image) {
    if (image->kind == IMAGE_CUBIN)
        return fail("the image is a cubin for %s, but the simulator runs only PTX; link without "
                    "-march",
                    image->gpu);
    if (image->kind == IMAGE_CODE_OBJECT && find_choice(image->gpu, simulated_amd_gpus) < 0)
        return fail("the image is for %s, but the simulator runs %s and %s; link with -mcpu=%s",
                    image->gpu, simulated_amd_gpus[0], simulated_amd_gpus[1],
                    simulated_amd_gpus[0]);
    return true;
}

static bool configure(const char *name, const char *value) {
    return !value || !setenv(name, value, true) || fail("%s: %s", name, strerror(errno));
}

bool prepare_simulator(const struct backend *backend, const char *gpu, const char *seed,
                       char library[PATH_MAX]) {
    static const struct library_function functions[] = {{"lanec_sim_counters", &read_counters}, {}};
    return configure("LANEC_SIM_SEED", seed) &&
           configure("LANEC_SIM_AMD_GPU", backend == &hsa_backend ? gpu : NULL) &&
           find_in_prefix("lib/lanec/sim", backend->library, library) &&
           (open_library(library, functions) || fail("no simulator: %s", failure()));
}

void print_simulator_counters(void) {
    uint64_t counters[COUNTER_COUNT];
    read_counters(counters);
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        fprintf(stderr, "sim.%s: %" PRIu64 "\n", counter_names[i], counters[i]);
}
