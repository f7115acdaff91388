// Constant expressions, as compilers write them: sums of numbers and addresses.
#include "loader/sim/ptx/floating.h"
#include "loader/sim/ptx/parser.h"

enum { DEEPEST_NESTING = 64 };

static struct ptx_constant parse_sum(struct ptx_parser *parser, unsigned depth);

uint64_t ptx_symbol_address(struct ptx_parser *parser, const struct ptx_symbol *symbol) {
    if (symbol->kind == PTX_SYMBOL_FUNCTION) {
        struct ptx_function *function = parser->module->functions.items[symbol->value];
        function->is_address_taken = true;
        return function->address;
    }
    if (symbol->kind == PTX_SYMBOL_UNDEFINED)
        ptx_refuse(&parser->lexer, "the variable '%.*s' is not defined", PTX_QUOTE(symbol->name));
    if (symbol->kind != PTX_SYMBOL_GLOBAL || symbol->home == PTX_HOME_SHARED)
        ptx_refuse(&parser->lexer, "'%.*s' has no constant address", PTX_QUOTE(symbol->name));
    return symbol->value;
}

static uint64_t parse_name(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_text name = ptx_next(lexer).text;
    if (ptx_text_is(name, "WARP_SZ"))
        return PTX_WARP_SIZE;
    bool is_generic = ptx_text_is(name, "generic") && ptx_accept(lexer, '(');
    if (is_generic) {
        name = ptx_expect(lexer, PTX_WORD).text;
        ptx_expect(lexer, ')');
    }
    const struct ptx_symbol *symbol =
        ptx_symbol_resolve(&parser->module->symbols, name, &(uint64_t){0});
    if (!symbol)
        ptx_refuse(lexer, "'%.*s' is not declared", PTX_QUOTE(name));
    return ptx_symbol_address(parser, symbol);
}

static struct ptx_constant negate(struct ptx_constant constant) {
    if (constant.kind == PTX_INTEGER)
        constant.bits = -constant.bits;
    else
        constant.bits ^= UINT64_C(1) << (constant.kind == PTX_SINGLE ? 31 : 63);
    return constant;
}

static struct ptx_constant parse_bracketed(struct ptx_parser *parser, unsigned depth) {
    struct ptx_constant inner = parse_sum(parser, depth + 1);
    ptx_expect(&parser->lexer, ')');
    return inner;
}

static struct ptx_constant parse_term(struct ptx_parser *parser, unsigned depth) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (depth > DEEPEST_NESTING)
        ptx_refuse(lexer, "an expression nests more than %d deep", DEEPEST_NESTING);
    if (ptx_accept(lexer, '-'))
        return negate(parse_term(parser, depth + 1));
    if (ptx_accept(lexer, '~'))
        return (struct ptx_constant){PTX_INTEGER, ~parse_term(parser, depth + 1).bits};
    if (ptx_accept(lexer, '('))
        return parse_bracketed(parser, depth);
    if (lexer->token.kind == PTX_WORD)
        return (struct ptx_constant){PTX_INTEGER, parse_name(parser)};
    if (lexer->token.kind < PTX_INTEGER || lexer->token.kind > PTX_DOUBLE)
        ptx_refuse_expecting(lexer, "a value");
    struct ptx_token number = ptx_next(lexer);
    // 0xFF00(address) is the address's second byte.
    if (number.kind == PTX_INTEGER && number.value && ptx_accept(lexer, '('))
        number.value =
            (parse_bracketed(parser, depth).bits & number.value) >> __builtin_ctzll(number.value);
    return (struct ptx_constant){number.kind, number.value};
}

static struct ptx_constant parse_sum(struct ptx_parser *parser, unsigned depth) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_constant sum = parse_term(parser, depth);
    while (lexer->token.kind == '-' || ptx_accept(lexer, '+')) {
        struct ptx_constant term = parse_term(parser, depth);
        if (sum.kind != PTX_INTEGER || term.kind != PTX_INTEGER)
            ptx_refuse(lexer, "sums of floating-point constants are not simulated");
        sum.bits += term.bits;
    }
    return sum;
}

struct ptx_constant ptx_parse_constant(struct ptx_parser *parser) {
    return parse_sum(parser, 0);
}

uint64_t ptx_constant_as(struct ptx_constant constant, struct ptx_type type) {
    struct ptx_type written_as = {PTX_FLOAT, constant.kind == PTX_SINGLE ? 32 : 64, false};
    if (constant.kind == PTX_INTEGER || type.kind != PTX_FLOAT || type.bits == written_as.bits)
        return constant.bits;
    return ptx_float_bits(ptx_float_value(constant.bits, written_as), type, PTX_NEAREST);
}
