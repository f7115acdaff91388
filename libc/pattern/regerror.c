#include <regex.h>
#include <stdbool.h>
#include <string.h>

size_t regerror(int error, const regex_t *restrict regex, char *restrict text, size_t capacity) {
    static const char *const messages[] = {
        "Success",
        [REG_NOMATCH] = "No match",
        [REG_BADPAT] = "Invalid regular expression",
        [REG_ECOLLATE] = "A collating element is not one character",
        [REG_ECTYPE] = "Unknown character class",
        [REG_EESCAPE] = "Trailing backslash",
        [REG_ESUBREG] = "A back-reference names no finished group",
        [REG_EBRACK] = "Unmatched [",
        [REG_EPAREN] = "Unmatched parenthesis",
        [REG_EBRACE] = "Unmatched brace",
        [REG_BADBR] = "Invalid repetition count",
        [REG_ERANGE] = "Invalid range",
        [REG_ESPACE] = "Out of memory, or the expression is too costly",
        [REG_BADRPT] = "Nothing to repeat",
    };
    (void)regex;
    bool is_known = (unsigned)error < sizeof messages / sizeof *messages;
    return strlcpy(text, is_known ? messages[error] : "Unknown error", capacity) + 1;
}
