// localtime and mktime look at TZ each time. Only these variables wait for tzset.
#include "rpc/wire/calendar.h"
#include <time.h>

char *tzname[2] = {"GMT", "GMT"};
int daylight;
long timezone;

// Also a constructor, for programs that count on localtime to have called it.
__attribute__((constructor(101))) void tzset(void) {
    struct tm standard = {.tm_zone = "GMT"}, saving = {0}, date;
    time_t moment = time(NULL);
    for (int season = 0; season < 4; season++, moment += 91 * SECONDS_PER_DAY)
        if (localtime_r(&moment, &date))
            *(date.tm_isdst ? &saving : &standard) = date;
    tzname[0] = (char *)standard.tm_zone;
    tzname[1] = (char *)(saving.tm_isdst ? saving : standard).tm_zone;
    daylight = saving.tm_isdst;
    timezone = -standard.tm_gmtoff;
}
