#include "loader/sim/amdgpu/syntax.h"

#include <stdlib.h>
#include <string.h>

// Ends the word at *cursor and moves past it. Separators within brackets do not count.
static char *cut_word(char **cursor, bool *comma_follows) {
    char *word = *cursor + strspn(*cursor, " \t"), *end = word;
    for (int depth = 0; *end && (depth > 0 || (*end != ' ' && *end != ',')); end++)
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
    *comma_follows = *end == ',';
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

static void add_modifier(struct syntax *syntax, char *word) {
    char *value = strchrnul(word, ':');
    if (*value)
        *value++ = '\0';
    if (syntax->modifier_count < MAX_WORDS)
        syntax->modifiers[syntax->modifier_count++] = (struct modifier){word, value, false};
}

void parse_syntax(struct syntax *syntax, char *text) {
    bool operand_follows;
    syntax->operand_count = syntax->modifier_count = 0;
    syntax->mnemonic = cut_word(&text, &operand_follows);
    // Cache controls are the only instructions here with modifiers but no operand.
    operand_follows = strncmp(syntax->mnemonic, "buffer_", strlen("buffer_")) != 0;
    for (;;) {
        bool is_operand = operand_follows;
        char *word = cut_word(&text, &operand_follows);
        if (!*word)
            return;
        if (!is_operand)
            add_modifier(syntax, word);
        else if (syntax->operand_count < MAX_WORDS)
            syntax->operands[syntax->operand_count++] = word;
    }
}

const char *take_modifier(struct syntax *syntax, const char *name) {
    for (unsigned i = 0; i < syntax->modifier_count; i++) {
        if (strcmp(syntax->modifiers[i].name, name) == 0) {
            syntax->modifiers[i].understood = true;
            return syntax->modifiers[i].value;
        }
    }
    return NULL;
}

long take_number(struct syntax *syntax, const char *name, long absent) {
    const char *value = take_modifier(syntax, name);
    return value ? strtol(value, NULL, 0) : absent;
}

unsigned take_list(struct syntax *syntax, const char *name, unsigned width, unsigned absent) {
    const char *value = take_modifier(syntax, name);
    if (!value)
        return absent;
    unsigned packed = 0;
    for (unsigned shift = 0; *value && shift < 32; value++) {
        if (*value >= '0' && *value <= '9') {
            packed |= (unsigned)(*value - '0') << shift;
            shift += width;
        }
    }
    return packed;
}

bool all_modifiers_understood(const struct syntax *syntax) {
    for (unsigned i = 0; i < syntax->modifier_count; i++)
        if (!syntax->modifiers[i].understood)
            return false;
    return true;
}
