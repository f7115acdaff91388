// Names in nested scopes.
#ifndef SIM_PTX_SYMBOLS_H
#define SIM_PTX_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start;
    uint32_t length;
} PtxText;

static inline PtxText ptx_text(const char *string) {
    return (PtxText){string, (uint32_t)strlen(string)};
}

static inline bool ptx_text_is(PtxText text, const char *string) {
    return text.length == strlen(string) && !memcmp(text.start, string, text.length);
}

typedef enum {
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
} PtxSymbolKind;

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

typedef struct {
    PtxText name;
    PtxSymbolKind kind;
    uint32_t next_in_bucket;
    uint64_t value;         // an address, an offset, or an index into the list of its kind
    struct ptx_shape shape; // for numbered registers, the size is their number
    uint8_t home, linkage;
    const struct ptx_prototype *prototype; // of a function or a .callprototype
} PtxSymbol;

typedef struct {
    PtxSymbol *symbols; // oldest first
    uint32_t *buckets;  // one more than the newest symbol's index
    uint32_t count, capacity;
    uint32_t hidden; // so many of the oldest are not found
} PtxSymbols;

// The name's text must outlive the symbol. Adding moves the symbols.
void ptx_symbol_add(PtxSymbols *table, PtxSymbol symbol);
PtxSymbol *ptx_symbol_find(const PtxSymbols *table, PtxText name);
PtxSymbol *ptx_symbol_find_older(const PtxSymbols *table, const PtxSymbol *symbol);

// What a name in the text means: the innermost symbol that has it or that numbers it. In that case
// `index` is the name's number, and else zero.
PtxSymbol *ptx_symbol_resolve(const PtxSymbols *table, PtxText name, uint64_t *index);

// Splits the digits off the end of a name. Returns false if there are none.
bool ptx_split_number(PtxText name, PtxText *stem, uint64_t *number);

// Leaves a scope: drops all but the oldest `count`.
void ptx_symbols_truncate(PtxSymbols *table, uint32_t count);
void ptx_symbols_free(PtxSymbols *table);

#endif
