// One pass over a command line, with the behaviour and messages of GNU's getopt.
#ifndef LIBC_GETOPT_PARSER_H
#define LIBC_GETOPT_PARSER_H

#include <bits/getopt_long.h>
#include <stdbool.h>

struct command_line {
    int count;
    char **words;
    const char *letters;
    const struct option *names; // NULL for getopt
    bool names_take_one_dash;
    bool reports_errors;
};

struct option_cursor {
    int index;                        // of the next word
    char *cluster;                    // letters left in a word such as "-abc", or NULL
    int operands_begin, operands_end; // passed over, and still to be moved behind later options
};

struct parsed_option {
    int code; // what getopt returns
    int culprit;
    char *argument;
    const struct option *name; // the long option found, if it was used rightly
};

// May move operands behind options in line->words.
struct parsed_option __lanec_next_option(const struct command_line *line,
                                         struct option_cursor *cursor);

#endif
