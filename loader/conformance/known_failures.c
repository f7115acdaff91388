#include "loader/conformance/known_failures.h"

#include "loader/conformance/settings.h"
#include "loader/failure.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

// Ends the line before the first # that follows a blank, and returns what follows it.
static const char *cut_reason(char *line) {
    for (char *at = line + 1; *at; at++) {
        if (*at == '#' && isblank((unsigned char)at[-1])) {
            *at++ = '\0';
            return at + strspn(at, " \t");
        }
    }
    return "";
}

static bool read_conditions(const struct words *words, struct known_failure *entry) {
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->at[i];
        if (!(*word == '-' ? read_levels(word, &entry->levels)
                           : read_targets(word, &entry->targets)))
            return fail("'%s': %s", word, failure());
    }
    return true;
}

static bool read_entry(char *line, struct known_failures *list) {
    const char *reason = cut_reason(line);
    if (!*reason)
        return fail("no reason given; write NAME [TARGET...] [LEVEL...] # REASON");
    list->at = resize(list->at, list->count + 1, sizeof *list->at);
    struct known_failure *entry = &list->at[list->count++];
    *entry = (struct known_failure){.reason = format("%s", reason)};
    struct words words = {};
    bool understood = split_words(line, &words) && read_conditions(&words, entry);
    if (understood)
        entry->pattern = format("%s", words.at[0]);
    free_words(&words);
    return understood;
}

bool read_known_failures(const char *path, struct known_failures *list) {
    struct bytes text;
    if (!read_file(path, &text))
        return false;
    normalise_text(&text);
    bool understood = true;
    char *rest = text.data, *line;
    for (int number = 1; understood && (line = next_line(&rest)); number++)
        if (*line && *line != '#' && !read_entry(line, list))
            understood = fail("%s:%d: %s", path, number, failure());
    free(text.data);
    return understood;
}

bool matches_name(const char *pattern, const char *name) {
    char *with_suffix = format("%s.c", pattern);
    bool matches = false;
    for (const char *tail = name; *tail && !matches; tail++)
        if (tail == name || tail[-1] == '/')
            matches = !fnmatch(pattern, tail, 0) || !fnmatch(with_suffix, tail, 0);
    free(with_suffix);
    return matches;
}

const char *reason_for_failure(const struct known_failures *list, const char *name,
                               const char *target, const char *level) {
    for (const struct known_failure *entry = list->at; entry < list->at + list->count; entry++)
        if (covers_target(&entry->targets, target) &&
            (!entry->levels.count || has_word(&entry->levels, level)) &&
            matches_name(entry->pattern, name))
            return entry->reason;
    return NULL;
}
