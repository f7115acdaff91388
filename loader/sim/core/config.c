#include "loader/sim/core/config.h"

#include "loader/sim/core/card.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_SIMULATOR_FAILED = 125 };

struct sim_config sim_config = {.device_count = 1, .clock_mhz = 100};
static bool settings_are_valid;

void sim_report(const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "lanec-sim: %s\n", line);
}

static bool read_setting(const char *name, uint64_t most, uint64_t *value) {
    const char *text = getenv(name);
    if (!text || !*text)
        return true;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (!text[strspn(text, "0123456789")] && !errno && *value <= most)
        return true;
    sim_report("%s must be a whole number from 0 to %" PRIu64 ", not '%s'", name, most, text);
    return false;
}

static bool open_call_log(void) {
    const char *path = getenv("LANEC_SIM_CALL_LOG");
    if (!path || !*path)
        return true;
    sim_config.call_log = fopen(path, "ae");
    if (!sim_config.call_log) {
        sim_report("LANEC_SIM_CALL_LOG: %s: %s", path, strerror(errno));
        return false;
    }
    // Several runs may share the file, and a run may end at any moment.
    setlinebuf(sim_config.call_log);
    return true;
}

static void read_settings(void) {
    settings_are_valid =
        read_setting("LANEC_SIM_SEED", UINT64_MAX, &sim_config.seed) &&
        read_setting("LANEC_SIM_DEVICES", SIM_MAX_DEVICES, &sim_config.device_count) &&
        read_setting("LANEC_SIM_RESIDENT_BLOCKS", UINT32_MAX, &sim_config.resident_blocks) &&
        read_setting("LANEC_SIM_COPIES_WAIT", SIM_COPY_CALLS_WAIT, &sim_config.copies_wait) &&
        read_setting("LANEC_SIM_STALE_L2", 1, &sim_config.has_stale_l2) &&
        read_setting("LANEC_SIM_COUNT_ALL", 1, &sim_config.counts_all) &&
        read_setting("LANEC_SIM_COUNT_FUNCTIONS", 1, &sim_config.counts_functions) &&
        read_setting("LANEC_SIM_RIVAL_MIB", UINT32_MAX, &sim_config.rival_mib) &&
        read_setting("LANEC_SIM_RIVAL_PERCENT", 99, &sim_config.rival_percent) &&
        read_setting("LANEC_SIM_RIVAL_MS", UINT32_MAX, &sim_config.rival_ms) &&
        read_setting("LANEC_SIM_WATCHDOG_MS", UINT32_MAX, &sim_config.watchdog_ms) &&
        read_setting("LANEC_SIM_CLOCK_MHZ", 1000, &sim_config.clock_mhz) &&
        read_setting("LANEC_SIM_FAIL_CALL", UINT64_MAX, &sim_config.failing_call) &&
        open_call_log() && sim_choose_card();
    sim_config.counts_all |= sim_config.counts_functions;
    sim_config.keeps_step = sim_config.counts_all && !sim_config.seed;
}

bool sim_configure(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_settings);
    return settings_are_valid;
}

unsigned sim_visible_devices(const char *variable, unsigned numbers[SIM_MAX_DEVICES]) {
    const char *list = getenv("LANEC_SIM_DEVICES") ? getenv(variable) : NULL;
    unsigned count = 0, shown = 0;
    for (; !list && count < sim_config.device_count; count++)
        numbers[count] = count;
    for (char *end; list; list = *end == ',' ? end + 1 : NULL) {
        unsigned long number = strtoul(list, &end, 10);
        if (end == list || number >= sim_config.device_count || shown >> number & 1)
            break;
        shown |= 1u << number;
        numbers[count++] = (unsigned)number;
    }
    return count;
}

bool sim_call_must_fail(void) {
    static _Atomic uint64_t calls;
    return sim_configure() && ++calls == sim_config.failing_call;
}

void sim_fatal(const char *reason) {
    sim_report("%s", reason);
    _exit(STATUS_SIMULATOR_FAILED);
}

static void *require_memory(void *memory) {
    if (!memory)
        sim_fatal("the host has run out of memory");
    return memory;
}

void *sim_new(uint64_t count, uint64_t size) {
    return require_memory(calloc(count ? count : 1, size ? size : 1));
}

void *sim_resize(void *old, uint64_t count, uint64_t size) {
    return require_memory(reallocarray(old, count ? count : 1, size));
}
