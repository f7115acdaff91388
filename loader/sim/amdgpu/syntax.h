// One instruction as the disassembler prints it, cut into words.
#ifndef LOADER_SIM_AMDGPU_SYNTAX_H
#define LOADER_SIM_AMDGPU_SYNTAX_H

#include <stdbool.h>

enum { MAX_WORDS = 12 };

struct modifier {
    const char *name;
    const char *value; // what follows the colon; empty for a flag
    bool understood;
};

struct syntax {
    const char *mnemonic;
    const char *operands[MAX_WORDS];
    struct modifier modifiers[MAX_WORDS];
    unsigned operand_count, modifier_count;
};

// Cuts `text` in place. Words beyond MAX_WORDS of a kind, which no instruction has, are dropped.
void parse_syntax(struct syntax *syntax, char *text);

// Returns the modifier's value and marks it as understood, or returns NULL.
const char *take_modifier(struct syntax *syntax, const char *name);

// The modifier's number, or `absent`.
long take_number(struct syntax *syntax, const char *name, long absent);

// A list such as [1,0,3], packed with `width` bits an item, the first lowest; or `absent`.
unsigned take_list(struct syntax *syntax, const char *name, unsigned width, unsigned absent);

bool all_modifiers_understood(const struct syntax *syntax);

#endif
