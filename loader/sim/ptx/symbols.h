// Names in nested scopes.
#ifndef LOADER_SIM_PTX_SYMBOLS_H
#define LOADER_SIM_PTX_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct ptx_text {
    const char *start;
    uint32_t length;
};

static inline struct ptx_text ptx_text(const char *string) {
    return (struct ptx_text){string, (uint32_t)strlen(string)};
}

static inline bool ptx_text_is(struct ptx_text text, const char *string) {
    return text.length == strlen(string) && !memcmp(text.start, string, text.length);
}

enum ptx_symbol_kind {
    PTX_SYMBOL_REGISTER,
    PTX_SYMBOL_REGISTERS, // %r<8> declares %r0 to %r7
    PTX_SYMBOL_GLOBAL,
    PTX_SYMBOL_SHARED,
    PTX_SYMBOL_DYNAMIC_SHARED,
    PTX_SYMBOL_LOCAL,
    PTX_SYMBOL_UNDEFINED,
    PTX_SYMBOL_FUNCTION,
    PTX_SYMBOL_LABEL,
    PTX_SYMBOL_CALL_TARGETS,
    PTX_SYMBOL_INSTRUCTION,
};

// The state spaces as the text names them.
enum ptx_home {
    PTX_NO_HOME,
    PTX_HOME_GLOBAL,
    PTX_HOME_CONST,
    PTX_HOME_SHARED,
    PTX_HOME_LOCAL,
    PTX_HOME_ARGUMENT, // a .param of a body; the two below belong to its heading
    PTX_HOME_INPUT,
    PTX_HOME_RESULT,
};

// What must agree between a parameter and its argument.
struct ptx_shape {
    uint64_t size;
    uint32_t alignment;
    bool is_array, is_float;
};

struct ptx_prototype {
    struct ptx_shape result; // of no alignment if there is none
    uint32_t count;
    struct ptx_shape parameters[];
};

struct ptx_symbol {
    struct ptx_text name;
    enum ptx_symbol_kind kind;
    uint32_t next_in_bucket;
    uint64_t value;         // an address, an offset, or an index into the list of its kind
    struct ptx_shape shape; // for numbered registers, the size is their number
    uint8_t home, linkage;
    const struct ptx_prototype *prototype; // of a function or a .callprototype
};

struct ptx_symbols {
    struct ptx_symbol *symbols; // oldest first
    uint32_t *buckets;          // one more than the newest symbol's index
    uint32_t count, capacity;
    uint32_t hidden; // so many of the oldest are not found
};

// The name's text must outlive the symbol. Adding moves the symbols.
void ptx_symbol_add(struct ptx_symbols *table, struct ptx_symbol symbol);
struct ptx_symbol *ptx_symbol_find(const struct ptx_symbols *table, struct ptx_text name);
struct ptx_symbol *ptx_symbol_find_older(const struct ptx_symbols *table,
                                         const struct ptx_symbol *symbol);

// What a name in the text means: the innermost symbol that has it or that numbers it. In that case
// `index` is the name's number, and else zero.
struct ptx_symbol *ptx_symbol_resolve(const struct ptx_symbols *table, struct ptx_text name,
                                      uint64_t *index);

// Splits the digits off the end of a name. Returns false if there are none.
bool ptx_split_number(struct ptx_text name, struct ptx_text *stem, uint64_t *number);

// Leaves a scope: drops all but the oldest `count`.
void ptx_symbols_truncate(struct ptx_symbols *table, uint32_t count);
void ptx_symbols_free(struct ptx_symbols *table);

#endif
