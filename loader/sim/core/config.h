// The simulator's settings, which come only from the environment.
#ifndef LOADER_SIM_CORE_CONFIG_H
#define LOADER_SIM_CORE_CONFIG_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The libraries are built with hidden visibility; this marks what a driver exports.
#define SIM_EXPORT __attribute__((visibility("default")))

enum { SIM_MAX_DEVICES = 16 };

// What waits for running kernels, as it may under a profiler.
enum { SIM_QUEUED_COPIES_WAIT = 1, SIM_COPY_CALLS_WAIT };

struct sim_config {
    uint64_t seed; // zero: calm schedule and immediate memory; else hostile
    uint64_t device_count;
    uint64_t resident_blocks; // zero: as many as the device model holds
    uint64_t failing_call;
    uint64_t counts_all;
    bool keeps_step; // see steps.h; a seed has its own schedule
    uint64_t counts_functions;
    uint64_t copies_wait;
    uint64_t has_stale_l2;
    const struct sim_card *card; // NULL: a stand-in
    uint64_t rival_mib;          // taken by another process, once the application has asked
    uint64_t rival_percent;      // of the card, which another process's kernel holds
    uint64_t rival_ms;           // for so long after it first holds a block back; zero for ever
    uint64_t watchdog_ms;        // of the first NVIDIA device; zero for none
    uint64_t clock_mhz;          // of AMD's real-time counter
    FILE *call_log;              // NULL, or gets the name of each PTX function that is called
};

extern struct sim_config sim_config;

// Reads the environment, once however often it is called. Reports a bad value and returns false.
bool sim_configure(void);

// Gives the numbers of the GPUs that a driver shows, and returns how many they are. Its variable,
// such as CUDA_VISIBLE_DEVICES, lists them up to its first bad entry. That counts only beside
// LANEC_SIM_DEVICES, since otherwise it is meant for the user's own cards.
unsigned sim_visible_devices(const char *variable, unsigned numbers[SIM_MAX_DEVICES]);

// Every fallible driver call asks this first, and fails silently if it is the chosen one.
bool sim_call_must_fail(void);

// Prints one "lanec-sim: " line on stderr.
void sim_report(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Ends the process, for want of something from the host that the simulator cannot do without.
_Noreturn void sim_fatal(const char *reason);

// Returns zeroed memory for the simulator's own records; running out ends the process.
void *sim_new(uint64_t count, uint64_t size) __attribute__((returns_nonnull));
void *sim_resize(void *old, uint64_t count, uint64_t size) __attribute__((returns_nonnull));

#endif
