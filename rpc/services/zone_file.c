// The TZif format, version 2 and later (RFC 8536). Leap seconds are ignored.
#include "rpc/services/zone.h"
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 1 << 20,
    HEADER_SIZE = 44,
    COUNTS_OFFSET = 20,
    TIME_SIZE = 8,
    OLD_TIME_SIZE = 4,
    TYPE_SIZE = 6, // a 4-byte offset, is_dst, and an index into the names
};

enum header_count { UT_FLAGS, STANDARD_FLAGS, LEAP_SECONDS, TRANSITIONS, TYPES, NAME_BYTES };

static uint64_t big_endian(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | *bytes++;
    return value;
}

static size_t count_of(const unsigned char *header, enum header_count count) {
    return big_endian(header + COUNTS_OFFSET + 4 * count, 4);
}

// The end of the header and data that start at `header`, or NULL if they are not there.
static unsigned char *end_of_block(unsigned char *header, const unsigned char *end,
                                   size_t time_size) {
    if (!header || end - header < HEADER_SIZE || memcmp(header, "TZif", 4) != 0)
        return NULL;
    size_t size = HEADER_SIZE + count_of(header, TRANSITIONS) * (time_size + 1) +
                  count_of(header, TYPES) * TYPE_SIZE + count_of(header, NAME_BYTES) +
                  count_of(header, LEAP_SECONDS) * (time_size + 4) +
                  count_of(header, STANDARD_FLAGS) + count_of(header, UT_FLAGS);
    return size < (size_t)(end - header) ? header + size : NULL;
}

static bool parse_file(struct zone *zone, size_t size) {
    unsigned char *end = zone->file + size, *header = end_of_block(zone->file, end, OLD_TIME_SIZE);
    unsigned char *footer = end_of_block(header, end, TIME_SIZE);
    if (!footer || count_of(header, TYPES) == 0)
        return false;
    zone->transition_count = count_of(header, TRANSITIONS);
    zone->times = header + HEADER_SIZE;
    zone->type_indices = zone->times + zone->transition_count * TIME_SIZE;
    zone->types = zone->type_indices + zone->transition_count;
    zone->names = zone->types + count_of(header, TYPES) * TYPE_SIZE;
    zone->names_end = zone->names + count_of(header, NAME_BYTES);
    for (size_t i = 0; i < zone->transition_count; i++)
        if (zone->type_indices[i] >= count_of(header, TYPES))
            return false;
    end[-1] = '\0'; // the footer is a rule between two newlines
    zone->has_rule = footer + 1 < end && zone_rule_parse(&zone->rule, (char *)footer + 1);
    return true;
}

static bool load_file(struct zone *zone, const char *name) {
    char path[2 * PATH_MAX];
    const char *database = getenv("TZDIR");
    snprintf(path, sizeof path, "%s/%s",
             *name == '/' ? ""
             : database   ? database
                          : "/usr/share/zoneinfo",
             name);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct stat status;
    bool loaded = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
                  status.st_size <= LARGEST_FILE && (zone->file = malloc((size_t)status.st_size)) &&
                  read(fd, zone->file, (size_t)status.st_size) == status.st_size &&
                  parse_file(zone, (size_t)status.st_size);
    close(fd);
    return loaded;
}

void zone_load(struct zone *zone, const char *name) {
    name += *name == ':';
    *zone = (struct zone){0};
    if (load_file(zone, name))
        return;
    zone_free(zone);
    zone->has_rule = zone_rule_parse(&zone->rule, name) || zone_rule_parse(&zone->rule, "UTC0");
}

void zone_free(struct zone *zone) {
    free(zone->file);
    *zone = (struct zone){0};
}

bool zone_is_outside_database(const char *name) {
    return name[*name == ':'] == '/' || strstr(name, "..");
}

static struct zone_type listed_type(const struct zone *zone, size_t index) {
    const unsigned char *entry = zone->types + index * TYPE_SIZE;
    struct zone_type type = {.offset = (int32_t)big_endian(entry, 4), .is_dst = entry[4] != 0};
    ptrdiff_t available = zone->names_end - zone->names - entry[5];
    if (available > 0)
        strncpy(type.name, (const char *)zone->names + entry[5],
                available < ZONE_NAME_SIZE ? (size_t)available : ZONE_NAME_SIZE - 1);
    return type;
}

struct zone_type zone_type_at(const struct zone *zone, int64_t utc_seconds) {
    size_t passed = 0, future = zone->transition_count;
    while (passed < future) {
        size_t middle = passed + (future - passed) / 2;
        if ((int64_t)big_endian(zone->times + middle * TIME_SIZE, TIME_SIZE) <= utc_seconds)
            passed = middle + 1;
        else
            future = middle;
    }
    if (passed == zone->transition_count && zone->has_rule)
        return zone_rule_type_at(&zone->rule, utc_seconds);
    return listed_type(zone, passed ? zone->type_indices[passed - 1] : 0);
}
