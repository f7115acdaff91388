#include "libc/internal/host_call.h"
#include "libc/time/dates.h"
#include "rpc/wire/clock.h"
#include <lanec/gpu.h>
#include <stdlib.h>
#include <string.h>

// tm_zone must outlive the call, so each name is kept for good, as one word. The time zone
// database has fewer than 200.
static const char *kept_name(const char name[ZONE_NAME_SIZE]) {
    static uint64_t names[256];
    uint64_t wanted;
    __builtin_memcpy(&wanted, name, sizeof wanted);
    for (size_t i = 0; wanted && i < sizeof names / sizeof *names; i++) {
        uint64_t held = lanec_compare_swap64(&names[i], 0, wanted);
        if (held == 0 || held == wanted) {
            // Whoever put it there, a thread is sure to read what it has itself stored.
            lanec_store64(&names[i], wanted, LANEC_DEVICE);
            return (const char *)&names[i];
        }
    }
    return "";
}

// Returns the time in UTC through `time`.
static struct tm *ask_host(struct zone_arguments arguments, struct tm *date, time_t *time) {
    const char *zone = getenv("TZ");
    struct zoned_time found;
    struct host_buffers buffers = {zone, zone ? strlen(zone) + 1 : 0, &found, sizeof found};
    if (result_or_errno(HOST_CALL(OPCODE_FIND_ZONE, arguments, &buffers)) < 0 ||
        !__lanec_date_of(found.utc_seconds, found.type.offset, date))
        return NULL;
    date->tm_isdst = found.type.is_dst;
    date->tm_zone = kept_name(found.type.name);
    *time = found.utc_seconds;
    return date;
}

struct tm *localtime_r(const time_t *restrict time, struct tm *restrict date) {
    return ask_host((struct zone_arguments){.seconds = *time}, date, &(time_t){0});
}

struct tm *localtime(const time_t *time) {
    static _Thread_local struct tm date;
    return ask_host((struct zone_arguments){.seconds = *time}, &date, &(time_t){0});
}

time_t mktime(struct tm *date) {
    time_t time = -1;
    ask_host((struct zone_arguments){__lanec_seconds_of(date), true, date->tm_isdst}, date, &time);
    return time;
}
