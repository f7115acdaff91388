// Long options, written `--name VALUE` or `--name=VALUE`, read and described from one table.
#ifndef LOADER_COMMAND_LINE_H
#define LOADER_COMMAND_LINE_H

#include <stdbool.h>
#include <stddef.h>

// Stores what `text` means in `field`, or fails with what was expected instead.
typedef bool value_reader(const char *text, void *field);

// A table ends with a row that has no name.
struct option_row {
    const char *name;
    const char *value; // what the help calls it; NULL if the option takes none
    value_reader *read;
    size_t offset;    // of the field in the settings
    const char *help; // NULL leaves the row out of the help
};

struct word_list {
    const char **words;
    size_t count;
};

value_reader read_flag;     // bool
value_reader read_text;     // const char *
value_reader read_repeated; // struct word_list, which grows by one
value_reader read_index;    // uint32_t, from 0
value_reader read_count;    // uint32_t, from 1
value_reader read_number;   // uint64_t
value_reader read_size;     // uint64_t: bytes, with an optional K, M, G or T
value_reader read_seconds;  // double

// The position of `text` among the NULL-terminated `choices`, or -1.
int find_choice(const char *text, const char *const *choices);

bool is_option(const char *word);

// Reads the option at **words, and its value, into `settings`, and moves past them.
bool read_option(const struct option_row *table, char ***words, void *settings);

void print_options(const struct option_row *table);

#endif
