// Time zones by the value of TZ. The host's libc knows only its own process's zone, and a device
// program may set another.
#ifndef RPC_SERVICES_ZONE_H
#define RPC_SERVICES_ZONE_H

#include "rpc/wire/clock.h"
#include <stdbool.h>
#include <stddef.h>

// When the clocks change each year, in the three forms of POSIX: Mm.w.d, Jn and n.
struct zone_change {
    char form; // 'M', 'J' or 0
    int month, week, day;
    int time; // seconds into the day, by the clock before the change
};

// A rule such as CET-1CEST,M3.5.0,M10.5.0/3.
struct zone_rule {
    struct zone_type standard, daylight;
    struct zone_change start, end; // of daylight time, if daylight.is_dst
};

bool zone_rule_parse(struct zone_rule *rule, const char *text);
struct zone_type zone_rule_type_at(const struct zone_rule *rule, int64_t utc_seconds);

// A history from a TZif file, if there is one, and a rule for the times after it.
struct zone {
    unsigned char *file;
    size_t transition_count;
    const unsigned char *times, *type_indices, *types, *names, *names_end;
    bool has_rule;
    struct zone_rule rule;
};

// A name that is neither a zone's nor a rule gives UTC.
void zone_load(struct zone *zone, const char *name);
void zone_free(struct zone *zone);
bool zone_is_outside_database(const char *name);

struct zone_type zone_type_at(const struct zone *zone, int64_t utc_seconds);

// Reads a wall-clock time as mktime does.
int64_t zone_to_utc(const struct zone *zone, int64_t local_seconds, int is_dst);

#endif
