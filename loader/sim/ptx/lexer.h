// PTX text as tokens. Errors leave by longjmp.
#ifndef SIM_PTX_LEXER_H
#define SIM_PTX_LEXER_H

#include "loader/sim/ptx/module.h"
#include "loader/sim/ptx/symbols.h"

#include <setjmp.h>

// A word keeps its dots: "ld.global.u32", ".align" and "%tid.x" are one each. Any other
// character is a token whose kind is that character.
enum { PTX_END, PTX_WORD = 256, PTX_INTEGER, PTX_SINGLE, PTX_DOUBLE, PTX_STRING };

typedef struct {
    int kind;
    PtxText text;
    uint64_t value; // a number's bits
    uint32_t line;
} PtxToken;

typedef struct {
    PtxToken token; // the next one to be taken
    uint32_t last_line;
    const char *unit_name; // NULL for a whole program
    PtxError *error;
    jmp_buf *on_error;
} PtxLexer;

void ptx_lexer_start(PtxLexer *lexer, const char *text);
PtxToken ptx_next(PtxLexer *lexer);

_Noreturn void ptx_fail(const PtxLexer *lexer, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));
_Noreturn void ptx_fail_expecting(PtxLexer *lexer, const char *what) __attribute__((cold));

// For "%.*s", cut to a length that fits a message.
#define PTX_QUOTE(text) (int)((text).length < 100 ? (text).length : 100), (text).start

PtxToken ptx_expect(PtxLexer *lexer, int kind);
uint32_t ptx_expect_count(PtxLexer *lexer, uint32_t most);

// Skips tokens up to and including one of this kind.
void ptx_skip_past(PtxLexer *lexer, int kind);

// From a block's opening brace to past its closing one.
void ptx_skip_block(PtxLexer *lexer);

static inline bool ptx_accept(PtxLexer *lexer, int kind) {
    if (lexer->token.kind != kind)
        return false;
    ptx_next(lexer);
    return true;
}

static inline bool ptx_accept_word(PtxLexer *lexer, const char *word) {
    return ptx_text_is(lexer->token.text, word) && ptx_accept(lexer, PTX_WORD);
}

#endif
