#include "loader/command_line.h"

#include "loader/failure.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SECONDS = 1000000000, HELP_COLUMN = 26 };

bool read_flag(const char *text, void *field) {
    (void)text;
    *(bool *)field = true;
    return true;
}

bool read_text(const char *text, void *field) {
    *(const char **)field = text;
    return true;
}

bool read_repeated(const char *text, void *field) {
    struct word_list *list = field;
    const char **words = reallocarray(list->words, list->count + 1, sizeof *words);
    if (!words)
        return fail("%s", strerror(errno));
    words[list->count++] = text;
    list->words = words;
    return true;
}

// Returns what follows the digits, or NULL if there are none or too many.
static const char *read_digits(const char *text, uint64_t *number) {
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *rest;
    errno = 0;
    *number = strtoull(text, &rest, 10);
    return errno ? NULL : rest;
}

static bool read_in_range(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
    const char *rest = read_digits(text, number);
    if (!rest || *rest || *number < least || *number > most)
        return fail("expected a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return true;
}

static bool read_32_bits(const char *text, uint32_t least, uint32_t *field) {
    uint64_t number = 0;
    if (!read_in_range(text, least, UINT32_MAX, &number))
        return false;
    *field = (uint32_t)number;
    return true;
}

bool read_index(const char *text, void *field) {
    return read_32_bits(text, 0, field);
}

bool read_count(const char *text, void *field) {
    return read_32_bits(text, 1, field);
}

bool read_number(const char *text, void *field) {
    return read_in_range(text, 0, UINT64_MAX, field);
}

// The power of two that a unit stands for, or -1.
static int unit_shift(const char *unit) {
    static const char letters[] = "KMGT";
    if (!*unit || !strcasecmp(unit, "B"))
        return 0;
    const char *letter = strchr(letters, toupper((unsigned char)*unit++));
    if (!letter || (*unit && strcasecmp(unit, "B") && strcasecmp(unit, "iB")))
        return -1;
    return 10 * (int)(letter - letters + 1);
}

bool read_size(const char *text, void *field) {
    uint64_t number = 0;
    const char *unit = read_digits(text, &number);
    int shift = unit ? unit_shift(unit) : -1;
    if (shift < 0 || number > (uint64_t)INT64_MAX >> shift)
        return fail("expected a size such as 4096, 64K, 512M or 2G");
    *(uint64_t *)field = number << shift;
    return true;
}

bool read_seconds(const char *text, void *field) {
    char *rest;
    double seconds = strtod(text, &rest);
    if (rest == text || *rest || !(seconds >= 0 && seconds <= (double)MOST_SECONDS))
        return fail("expected a number of seconds from 0 to %d", MOST_SECONDS);
    *(double *)field = seconds;
    return true;
}

int find_choice(const char *text, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (!strcmp(text, choices[i]))
            return i;
    return -1;
}

bool is_option(const char *word) {
    return word && word[0] == '-' && word[1] && strcmp(word, "--");
}

bool read_option(const struct option_row *table, char ***words, void *settings) {
    const char *word = *(*words)++;
    size_t length = strcspn(word, "=");
    const struct option_row *row = table;
    while (row->name && (strncmp(row->name, word, length) || row->name[length]))
        row++;
    if (!row->name)
        return fail("unknown option '%s' (see --help)", word);

    const char *value = word[length] ? word + length + 1 : NULL;
    if (value && !row->value)
        return fail("%s takes no value", row->name);
    if (!value && row->value) {
        if (!**words)
            return fail("%s needs a value: %s %s", row->name, row->name, row->value);
        value = *(*words)++;
    }
    return row->read(value, (char *)settings + row->offset) ||
           fail("%s '%s': %s", row->name, value, failure());
}

void print_options(const struct option_row *table) {
    for (const struct option_row *row = table; row->name; row++) {
        if (!row->help)
            continue;
        int width = printf("  %s %s", row->name, row->value ? row->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", row->help);
    }
}
