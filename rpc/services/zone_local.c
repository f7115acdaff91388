// From a wall-clock time to UTC. Near a change of clocks it may have two readings, or none.
#include "rpc/services/zone.h"
#include "rpc/wire/calendar.h"

enum { WEEK = 7 * SECONDS_PER_DAY, WEEKS_SEARCHED = 52 * 8 };

static bool fits(const struct zone *zone, int64_t local_seconds, struct zone_type type) {
    return zone_type_at(zone, local_seconds - type.offset).offset == type.offset;
}

// The offset for a caller who insists on daylight time, or on standard time, when it is not in
// force: that of the nearest such period, or else an hour from the present one.
static int64_t insisted_offset(const struct zone *zone, int64_t around, struct zone_type present) {
    for (int64_t distance = WEEK; distance <= WEEKS_SEARCHED * WEEK; distance += WEEK) {
        struct zone_type earlier = zone_type_at(zone, around - distance);
        struct zone_type later = zone_type_at(zone, around + distance);
        if (earlier.is_dst != present.is_dst)
            return earlier.offset;
        if (later.is_dst != present.is_dst)
            return later.offset;
    }
    return (int64_t)present.offset + (present.is_dst ? -SECONDS_PER_HOUR : SECONDS_PER_HOUR);
}

int64_t zone_to_utc(const struct zone *zone, int64_t local_seconds, int is_dst) {
    struct zone_type before = zone_type_at(zone, local_seconds - SECONDS_PER_DAY);
    struct zone_type after = zone_type_at(zone, local_seconds + SECONDS_PER_DAY);
    // A repeated time is taken at its first turn, and a skipped one by the old clock.
    bool only_after = fits(zone, local_seconds, after) && !fits(zone, local_seconds, before);
    struct zone_type chosen = only_after ? after : before, other = only_after ? before : after;
    if (is_dst < 0 || chosen.is_dst == (is_dst > 0))
        return local_seconds - chosen.offset;
    if (other.is_dst != chosen.is_dst)
        return local_seconds - other.offset;
    return local_seconds - insisted_offset(zone, local_seconds - chosen.offset, chosen);
}
