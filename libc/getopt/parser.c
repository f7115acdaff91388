#include "libc/getopt/parser.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { END_OF_OPTIONS = -1, OPERAND_IN_ORDER = 1 };

// What follows a leading + or -.
static const char *letters_of(const struct command_line *line) {
    return line->letters + (*line->letters == '+' || *line->letters == '-');
}

// `message` takes the program's name, dashes, and a length and text naming the option.
static struct parsed_option complain(const struct command_line *line, int culprit,
                                     const char *message, const char *dashes, const char *name,
                                     size_t name_length) {
    if (line->reports_errors && *letters_of(line) != ':')
        fprintf(stderr, message, line->words[0], dashes, (int)name_length, name);
    return (struct parsed_option){.code = '?', .culprit = culprit};
}

static struct parsed_option as_missing_argument(const struct command_line *line,
                                                struct parsed_option complaint) {
    complaint.code = *letters_of(line) == ':' ? ':' : '?';
    return complaint;
}

static const char *find_letter(const struct command_line *line, char letter) {
    return letter == ':' || letter == ';' ? NULL : strchr(letters_of(line), letter);
}

// An exact match, or else the first name that `text` abbreviates.
static const struct option *find_name(const struct command_line *line, const char *text,
                                      size_t length, bool *is_ambiguous) {
    const struct option *found = NULL;
    for (const struct option *option = line->names; option->name; option++) {
        if (strncmp(option->name, text, length) != 0)
            continue;
        if (option->name[length] == '\0') {
            *is_ambiguous = false;
            return option;
        }
        if (!found)
            found = option;
        else if (line->names_take_one_dash || option->has_arg != found->has_arg ||
                 option->flag != found->flag || option->val != found->val)
            *is_ambiguous = true;
    }
    return found;
}

static struct parsed_option take_named(const struct command_line *line,
                                       struct option_cursor *cursor, const struct option *option,
                                       const char *dashes, char *argument) {
    size_t length = strlen(option->name);
    if (argument && option->has_arg == no_argument)
        return complain(line, option->val, "%s: option '%s%.*s' doesn't allow an argument\n",
                        dashes, option->name, length);
    if (!argument && option->has_arg == required_argument) {
        if (cursor->index == line->count)
            return as_missing_argument(line, complain(line, option->val,
                                                      "%s: option '%s%.*s' requires an argument\n",
                                                      dashes, option->name, length));
        argument = line->words[cursor->index++];
    }
    return (struct parsed_option){option->flag ? 0 : option->val, .argument = argument,
                                  .name = option};
}

static struct parsed_option parse_name(const struct command_line *line,
                                       struct option_cursor *cursor, const char *dashes,
                                       char *text) {
    size_t length = strcspn(text, "=");
    bool is_ambiguous = false;
    const struct option *option = find_name(line, text, length, &is_ambiguous);
    if (option && !is_ambiguous)
        return take_named(line, cursor, option, dashes, text[length] ? text + length + 1 : NULL);
    return complain(line, 0,
                    option ? "%s: option '%s%.*s' is ambiguous\n"
                           : "%s: unrecognized option '%s%.*s'\n",
                    dashes, text, strlen(text));
}

static struct parsed_option parse_letter(const struct command_line *line,
                                         struct option_cursor *cursor) {
    char *letter = cursor->cluster, *rest = letter[1] ? letter + 1 : NULL;
    const char *known = find_letter(line, *letter);
    bool takes_name = known && line->names && *letter == 'W' && known[1] == ';';
    bool takes_argument = takes_name || (known && known[1] == ':');
    cursor->cluster = takes_argument ? NULL : rest;
    cursor->index += !cursor->cluster;
    if (!known)
        return complain(line, *letter, "%s: invalid option -- '%s%.*s'\n", "", letter, 1);
    if (takes_argument && !rest && (takes_name || known[2] != ':')) {
        if (cursor->index == line->count)
            return as_missing_argument(
                line, complain(line, *letter, "%s: option requires an argument -- '%s%.*s'\n", "",
                               letter, 1));
        rest = line->words[cursor->index++];
    }
    if (takes_name) // With "W;", -W NAME stands for --NAME.
        return parse_name(line, cursor, "-W ", rest);
    return (struct parsed_option){.code = *letter, .argument = takes_argument ? rest : NULL};
}

static struct parsed_option parse_word(const struct command_line *line,
                                       struct option_cursor *cursor) {
    char *word = line->words[cursor->index];
    bool has_two_dashes = word[1] == '-',
         may_be_letter = !has_two_dashes && strchr(letters_of(line), word[1]);
    if (line->names &&
        (has_two_dashes || (line->names_take_one_dash && (word[2] || !may_be_letter)))) {
        const char *dashes = has_two_dashes ? "--" : "-";
        char *text = word + strlen(dashes);
        if (!may_be_letter || find_name(line, text, strcspn(text, "="), &(bool){false})) {
            cursor->index++;
            return parse_name(line, cursor, dashes, text);
        }
    }
    cursor->cluster = word + 1;
    return parse_letter(line, cursor);
}

static void reverse(char **words, int begin, int end) {
    for (; begin < --end; begin++) {
        char *held = words[begin];
        words[begin] = words[end];
        words[end] = held;
    }
}

// Moves the operands passed over so far to just before the cursor. Writes nothing if they are
// there.
static void gather_operands(char **words, struct option_cursor *cursor) {
    int begin = cursor->operands_begin, end = cursor->operands_end, index = cursor->index;
    if (begin < end && end < index) {
        reverse(words, begin, end);
        reverse(words, end, index);
        reverse(words, begin, index);
    }
    cursor->operands_begin = index - (end <= index ? end - begin : 0);
    cursor->operands_end = index;
}

static bool is_operand(const char *word) {
    return word[0] != '-' || word[1] == '\0';
}

struct parsed_option __lanec_next_option(const struct command_line *line,
                                         struct option_cursor *cursor) {
    if (cursor->cluster)
        return parse_letter(line, cursor);
    if (cursor->index > line->count)
        return (struct parsed_option){.code = END_OF_OPTIONS};
    char **words = line->words;
    gather_operands(words, cursor);
    if (letters_of(line) == line->letters && !getenv("POSIXLY_CORRECT"))
        while (cursor->index < line->count && is_operand(words[cursor->index]))
            cursor->operands_end = ++cursor->index;

    if (cursor->index < line->count) {
        char *word = words[cursor->index];
        if (strcmp(word, "--") == 0) {
            cursor->index++;
            gather_operands(words, cursor);
        } else if (!is_operand(word)) {
            return parse_word(line, cursor);
        } else if (*line->letters == '-') {
            return (struct parsed_option){OPERAND_IN_ORDER, .argument = words[cursor->index++]};
        }
    }
    cursor->index = cursor->operands_end = cursor->operands_begin;
    return (struct parsed_option){.code = END_OF_OPTIONS};
}
