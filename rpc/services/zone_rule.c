#include "rpc/services/zone.h"
#include "rpc/wire/calendar.h"
#include <stdlib.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

enum { LATEST_HOUR = 167 };

static bool take(const char **text, char wanted) {
    bool is_there = **text == wanted;
    *text += is_there;
    return is_there;
}

static bool parse_number(const char **text, int lowest, int highest, int *number) {
    size_t length = strspn(*text, DIGITS);
    if (length == 0 || length > 3)
        return false;
    *number = atoi(*text);
    *text += length;
    return *number >= lowest && *number <= highest;
}

static bool parse_name(const char **text, char name[ZONE_NAME_SIZE]) {
    bool is_quoted = take(text, '<');
    size_t length = strspn(*text, is_quoted ? LETTERS DIGITS "+-" : LETTERS);
    memcpy(name, *text, length < ZONE_NAME_SIZE ? length : ZONE_NAME_SIZE - 1);
    *text += length;
    return length >= 3 && (!is_quoted || take(text, '>'));
}

// [+-]hh[:mm[:ss]]
static bool parse_time(const char **text, int *time) {
    int sign = !take(text, '+') && take(text, '-') ? -1 : 1, hours, minutes = 0, seconds = 0;
    if (!parse_number(text, 0, LATEST_HOUR, &hours) ||
        (take(text, ':') && !parse_number(text, 0, 59, &minutes)) ||
        (take(text, ':') && !parse_number(text, 0, 59, &seconds)))
        return false;
    *time = sign * (hours * SECONDS_PER_HOUR + minutes * 60 + seconds);
    return true;
}

static bool parse_offset(const char **text, struct zone_type *type) {
    int behind_utc;
    if (!parse_time(text, &behind_utc))
        return false;
    type->offset = -behind_utc;
    return true;
}

static bool parse_date(const char **text, struct zone_change *change) {
    change->form = (char)(take(text, 'M') ? 'M' : take(text, 'J') ? 'J' : '\0');
    if (change->form != 'M')
        return parse_number(text, change->form == 'J', 365, &change->day);
    return parse_number(text, 1, 12, &change->month) && take(text, '.') &&
           parse_number(text, 1, 5, &change->week) && take(text, '.') &&
           parse_number(text, 0, 6, &change->day);
}

static bool parse_change(const char **text, struct zone_change *change) {
    change->time = 2 * SECONDS_PER_HOUR;
    return take(text, ',') && parse_date(text, change) &&
           (!take(text, '/') || parse_time(text, &change->time));
}

bool zone_rule_parse(struct zone_rule *rule, const char *text) {
    *rule = (struct zone_rule){0};
    if (!parse_name(&text, rule->standard.name) || (*text && !parse_offset(&text, &rule->standard)))
        return false;
    if (!*text)
        return true;
    rule->daylight.is_dst = true;
    rule->daylight.offset = rule->standard.offset + SECONDS_PER_HOUR;
    if (!parse_name(&text, rule->daylight.name) ||
        (*text && *text != ',' && !parse_offset(&text, &rule->daylight)))
        return false;
    if (!*text)
        text = ",M3.2.0,M11.1.0"; // the customary default: the dates of the United States
    return parse_change(&text, &rule->start) && parse_change(&text, &rule->end) && !*text;
}

static int day_in_year(const struct zone_change *change, int64_t year) {
    bool is_leap = is_leap_year(year);
    if (change->form == 'J') // from 1, and never counting 29 February
        return change->day - 1 + (is_leap && change->day > days_before_month(2, false));
    if (change->form != 'M')
        return change->day;
    int first = days_before_month(change->month - 1, is_leap);
    int day = first +
              floor_remainder(change->day - weekday_of(first_day_of_year(year) + first), 7) +
              7 * (change->week - 1);
    return day < days_before_month(change->month, is_leap) ? day : day - 7;
}

static int64_t moment_of(const struct zone_change *change, int64_t year, struct zone_type before) {
    int64_t day = first_day_of_year(year) + day_in_year(change, year);
    return day * SECONDS_PER_DAY + change->time - before.offset;
}

struct zone_type zone_rule_type_at(const struct zone_rule *rule, int64_t utc_seconds) {
    if (!rule->daylight.is_dst)
        return rule->standard;
    int64_t year = year_of_day(floor_divide(utc_seconds + rule->standard.offset, SECONDS_PER_DAY));
    int64_t start = moment_of(&rule->start, year, rule->standard);
    int64_t end = moment_of(&rule->end, year, rule->daylight);
    bool has_started = utc_seconds >= start, has_ended = utc_seconds >= end;
    bool is_daylight = start <= end ? has_started && !has_ended : has_started || !has_ended;
    return is_daylight ? rule->daylight : rule->standard;
}
