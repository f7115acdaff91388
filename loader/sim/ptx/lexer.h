// PTX text as tokens. Errors leave by longjmp.
#ifndef LOADER_SIM_PTX_LEXER_H
#define LOADER_SIM_PTX_LEXER_H

#include "loader/sim/ptx/module.h"
#include "loader/sim/ptx/symbols.h"

#include <setjmp.h>

// A word keeps its dots: "ld.global.u32", ".align" and "%tid.x" are one each. Any other
// character is a token whose kind is that character.
enum { PTX_END, PTX_WORD = 256, PTX_INTEGER, PTX_SINGLE, PTX_DOUBLE, PTX_STRING };

struct ptx_token {
    int kind;
    struct ptx_text text;
    uint64_t value; // a number's bits
    uint32_t line;
};

struct ptx_lexer {
    struct ptx_token token; // the next one to be taken
    uint32_t last_line;
    const char *unit_name; // NULL for a whole program
    struct ptx_error *error;
    jmp_buf *on_error;
};

void ptx_lexer_start(struct ptx_lexer *lexer, const char *text);
struct ptx_token ptx_next(struct ptx_lexer *lexer);

_Noreturn void ptx_refuse(const struct ptx_lexer *lexer, const char *format, ...)
    __attribute__((format(printf, 2, 3), cold));
_Noreturn void ptx_refuse_expecting(struct ptx_lexer *lexer, const char *what)
    __attribute__((cold));

// For "%.*s", cut to a length that fits a message.
#define PTX_QUOTE(text) (int)((text).length < 100 ? (text).length : 100), (text).start

struct ptx_token ptx_expect(struct ptx_lexer *lexer, int kind);
uint32_t ptx_expect_count(struct ptx_lexer *lexer, uint32_t most);

// Skips tokens up to and including one of this kind.
void ptx_skip_past(struct ptx_lexer *lexer, int kind);

// From a block's opening brace to past its closing one.
void ptx_skip_block(struct ptx_lexer *lexer);

static inline bool ptx_accept(struct ptx_lexer *lexer, int kind) {
    if (lexer->token.kind != kind)
        return false;
    ptx_next(lexer);
    return true;
}

static inline bool ptx_accept_word(struct ptx_lexer *lexer, const char *word) {
    return ptx_text_is(lexer->token.text, word) && ptx_accept(lexer, PTX_WORD);
}

#endif
