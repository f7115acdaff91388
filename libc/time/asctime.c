#include "libc/time/dates.h"
#include <errno.h>

enum { LINE_SIZE = sizeof "Thu Jan  1 00:00:00 1970\n" };

static char *spell(const struct tm *date, char *line) {
    if (date && strftime(line, LINE_SIZE, "%c\n", date) > 0)
        return line;
    if (date)
        errno = EOVERFLOW;
    return NULL;
}

char *asctime_r(const struct tm *restrict date, char *restrict line) {
    return spell(date, line);
}

char *asctime(const struct tm *date) {
    static _Thread_local char line[LINE_SIZE];
    return spell(date, line);
}

char *ctime(const time_t *time) {
    return asctime(localtime(time));
}

char *ctime_r(const time_t *time, char *line) {
    return spell(localtime_r(time, &(struct tm){0}), line);
}
