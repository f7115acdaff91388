#include "loader/device.h"

#include "loader/census.h"
#include "loader/failure.h"
#include "loader/simulator.h"
#include "loader/sizes.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool start_driver(const struct backend *backend, const char *library, uint32_t *count) {
    if (!backend->start(library, count))
        return fail("no %s GPU (%s)", backend->vendor, failure());
    return *count > 0 || fail("no %s GPU (the driver lists none)", backend->vendor);
}

struct candidate {
    uint32_t index;
    struct device_info info;
};

// Those that suit; but the ones that drive a display only if no other does.
static uint32_t list_candidates(const struct options *options, const struct backend *backend,
                                const struct image *image, uint32_t count,
                                struct candidate *candidates) {
    uint32_t found = 0;
    for (uint32_t index = 0; index < count; index++) {
        struct device_info info = {};
        if ((options->device != ANY_DEVICE && options->device != index) ||
            !backend->describe(index, &info) || !backend->runs(&info, image) ||
            (found && info.drives_display > candidates->info.drives_display))
            continue;
        if (found && info.drives_display < candidates->info.drives_display)
            found = 0;
        candidates[found++] = (struct candidate){index, info};
        if (!options->rank.local_number && options->rank.local_size < 2 && !info.drives_display)
            break;
    }
    return found;
}

// The ranks of a host take the cards in turn, unless each has been given its own choice.
static uint32_t count_ranks_on_card(const struct options *options, const struct device *device,
                                    uint32_t cards) {
    const struct rank *rank = &options->rank;
    announce_card(rank, device->info.identity);
    uint32_t ranks = (uint32_t)larger(rank->local_size, rank->local_number + 1);
    bool is_told = options->device != ANY_DEVICE;
    bool is_narrowed = getenv(device->backend->device_list);
    if (!is_told && (!is_narrowed || ranks <= cards))
        return ranks / cards + (rank->local_number % cards < ranks % cards);
    struct census census = take_census(rank, device->info.identity);
    return census.on_card + (is_narrowed ? 0 : census.absent);
}

static bool take_device(const char *library, const struct options *options,
                        const struct image *image, struct device *device) {
    const struct backend *backend = device->backend;
    uint32_t count;
    if (!start_driver(backend, library, &count))
        return false;
    if (options->device != ANY_DEVICE && options->device >= count)
        return fail("no %s device %u: the last is %u (see --list-devices)", backend->vendor,
                    options->device, count - 1);
    struct candidate *candidates = calloc(count, sizeof *candidates);
    if (!candidates)
        return fail("out of memory");
    uint32_t found = list_candidates(options, backend, image, count, candidates);
    if (found) {
        const struct candidate *own = &candidates[options->rank.local_number % found];
        device->index = own->index;
        device->info = own->info;
        device->info.other_ranks = count_ranks_on_card(options, device, found) - 1;
    }
    free(candidates);
    return found;
}

bool choose_device(const struct options *options, const struct image *image,
                   struct device *device) {
    const struct backend *backend = image->kind == IMAGE_CODE_OBJECT ? &hsa_backend : &cuda_backend;
    *device = (struct device){.backend = backend};
    if (options->backend != BACKEND_SIM) {
        if (take_device(backend->library, options, image, device))
            return true;
        if (options->backend == BACKEND_GPU)
            return false;
        snprintf(device->why_no_gpu, sizeof device->why_no_gpu, "%s", failure());
    }
    if (!simulator_runs(image))
        return *device->why_no_gpu && fail("%s, and %s", device->why_no_gpu, failure());
    char library[PATH_MAX];
    device->simulated = true;
    if (((options->stats || options->profile) && !ask_simulator_for_all_counters()) ||
        (options->profile_out && !ask_simulator_for_function_costs()) ||
        !prepare_simulator(backend, image->gpu, options->seed, library))
        return false;
    return take_device(library, options, image, device) ||
           (simulated_card() && fail("LANEC_SIM_CARD is %s: %s", simulated_card(), failure()));
}

static bool print_devices(const char *kind, const struct backend *backend, const char *library) {
    uint32_t count;
    if (!start_driver(backend, library, &count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        struct device_info info = {};
        if (!backend->describe(index, &info))
            return false;
        printf("%s  %-6s  %u  %-8s  %10s  %s%s%s%s\n", kind, backend->vendor, index, info.gpu,
               size_text(info.memory).text, info.name,
               info.drives_display ? ", drives a display" : "",
               *info.generic_target ? ", also runs " : "", info.generic_target);
    }
    return true;
}

static bool print_simulated(const struct backend *backend, const char *gpu) {
    char library[PATH_MAX];
    return prepare_simulator(backend, gpu, NULL, library) && print_devices("sim", backend, library);
}

// In a process of its own, because a driver can be started only once, as one kind of GPU.
static bool list_one_driver(const struct backend *backend, bool simulated, const char *gpu) {
    pid_t child = fork();
    if (child == 0) {
        bool listed = simulated ? print_simulated(backend, gpu)
                                : print_devices("gpu", backend, backend->library);
        if (!listed && !(simulated && simulated_card())) // a card has only one vendor
            fprintf(stderr, "lanec-run: %s\n", failure());
        _exit(fflush(stdout) || !listed);
    }
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool list_devices(enum backend_choice choice) {
    bool found = false;
    if (choice != BACKEND_SIM) {
        found |= list_one_driver(&cuda_backend, false, NULL);
        found |= list_one_driver(&hsa_backend, false, NULL);
    }
    if (choice != BACKEND_GPU) {
        found |= list_one_driver(&cuda_backend, true, NULL);
        for (const char *const *gpu = simulated_amd_gpus; *gpu; gpu++)
            if (!simulated_card() || gpu == simulated_amd_gpus)
                found |= list_one_driver(&hsa_backend, true, *gpu);
    }
    return found || fail("no devices to list");
}
