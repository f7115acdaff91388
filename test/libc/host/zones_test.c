// The server's time zones beside the host libc's, and damaged zone files.
#include "rpc/services/zone.h"
#include "rpc/wire/calendar.h"
#include "test/tap.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static bool agrees_at(const struct zone *zone, time_t time) {
    struct tm date;
    localtime_r(&time, &date);
    struct zone_type type = zone_type_at(zone, time);
    if (type.offset != date.tm_gmtoff || type.is_dst != date.tm_isdst ||
        strcmp(type.name, date.tm_zone) != 0)
        return false;
    // A repeated wall-clock time may come back as its other turn.
    int64_t local = time + type.offset;
    int64_t told = zone_to_utc(zone, local, type.is_dst), guessed = zone_to_utc(zone, local, -1);
    return told + zone_type_at(zone, told).offset == local &&
           zone_type_at(zone, told).is_dst == type.is_dst &&
           guessed + zone_type_at(zone, guessed).offset == local;
}

static bool agrees(const char *name, time_t first) {
    const time_t year_2100 = 4102444800, step = 31 * SECONDS_PER_HOUR + 1800;
    struct zone zone;
    setenv("TZ", name, 1);
    tzset();
    zone_load(&zone, name);
    time_t time = first;
    while (time < year_2100 && agrees_at(&zone, time) && agrees_at(&zone, time - 1))
        time += step;
    zone_free(&zone);
    if (time < year_2100)
        printf("# differs at %ld\n", time);
    return time >= year_2100;
}

static bool survives_damage(void) {
    unsigned char bytes[8192];
    char path[] = "/tmp/lanec-zone-XXXXXX";
    FILE *original = fopen("/usr/share/zoneinfo/Europe/Berlin", "rb");
    if (!original)
        return false;
    size_t size = fread(bytes, 1, sizeof bytes, original);
    fclose(original);
    int fd = mkstemp(path), refused = 0, accepted = 0;
    for (size_t at = 0; at < size; at++) {
        bytes[at] ^= 0xff;
        bool is_written = ftruncate(fd, 0) == 0 && pwrite(fd, bytes, at % 8 ? size : at, 0) >= 0;
        bytes[at] ^= 0xff;
        struct zone zone;
        zone_load(&zone, path);
        for (int64_t time = -3000000000; time < 3000000000; time += 50000000)
            zone_to_utc(&zone, time, 1);
        *(zone.file ? &accepted : &refused) += is_written;
        zone_free(&zone);
    }
    close(fd);
    unlink(path);
    return refused > 0 && accepted > 0;
}

int main(void) {
    static const char *const zones[] = {"UTC",
                                        "America/New_York",
                                        ":Europe/Berlin",
                                        "Europe/Dublin",
                                        "Asia/Kolkata",
                                        "Australia/Lord_Howe",
                                        "Pacific/Apia",
                                        "/usr/share/zoneinfo/America/Nuuk"};
    static const char *const rules[] = {"",
                                        "JST-9",
                                        "<+0545>-5:45",
                                        "CET-1CEST,M3.5.0,M10.5.0/3",
                                        "NZST-12NZDT-13,M9.5.0,M4.1.0/3",
                                        "AAA3BBB,J60/-1,300/25:30"};
    for (size_t i = 0; i < sizeof zones / sizeof *zones; i++)
        tap_check(agrees(zones[i], -3000000600), zones[i]);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        tap_check(agrees(rules[i], SECONDS_PER_DAY), *rules[i] ? rules[i] : "an empty TZ");
    tap_check(survives_damage(), "a damaged file is refused, or read within its bounds");
    return tap_finish();
}
