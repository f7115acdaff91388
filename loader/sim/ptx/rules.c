#include "loader/sim/ptx/rules.h"

#include <inttypes.h>

enum { MOST_PARAMETER_ALIGNMENT = 128 };

static bool is_reserved(struct ptx_text name, bool at_top_level) {
    static const char *const words[] = {"_", "$", "%", "WARP_SZ", "function_name", "inlined_at"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (name.start[0] == words[i][0] && ptx_text_is(name, words[i]))
            return true;
    return memchr(name.start, '.', name.length) || (at_top_level && ptx_text_is(name, "A7"));
}

static bool are_equal(struct ptx_text a, struct ptx_text b) {
    return a.length == b.length && !memcmp(a.start, b.start, a.length);
}

static bool is_covered(const struct ptx_symbol *symbol, const struct ptx_symbol *set) {
    struct ptx_text stem;
    uint64_t number;
    if (symbol->kind == PTX_SYMBOL_REGISTERS)
        return are_equal(symbol->name, set->name);
    return ptx_split_number(symbol->name, &stem, &number) && number < set->shape.size &&
           are_equal(stem, set->name);
}

static const struct ptx_symbol *rival_in_scope(const struct ptx_parser *parser,
                                               const struct ptx_symbol *symbol) {
    const struct ptx_symbols *table = &parser->module->symbols;
    if (symbol->kind != PTX_SYMBOL_REGISTERS) {
        const struct ptx_symbol *rival = ptx_symbol_resolve(table, symbol->name, &(uint64_t){0});
        return rival && rival >= table->symbols + parser->scope_start ? rival : NULL;
    }
    for (uint32_t i = parser->scope_start; i < table->count; i++)
        if (is_covered(&table->symbols[i], symbol))
            return &table->symbols[i];
    return NULL;
}

void ptx_check_new_symbol(const struct ptx_parser *parser, const struct ptx_symbol *symbol) {
    if (symbol->kind != PTX_SYMBOL_REGISTERS && is_reserved(symbol->name, !parser->body.function))
        ptx_refuse(&parser->lexer, "'%.*s' cannot be a name", PTX_QUOTE(symbol->name));
    const struct ptx_symbol *rival = rival_in_scope(parser, symbol);
    bool declares_again = rival && rival->home == symbol->home && rival->linkage &&
                          symbol->linkage &&
                          (rival->linkage == PTX_EXTERN || symbol->linkage == PTX_EXTERN);
    if (rival && !declares_again)
        ptx_refuse(&parser->lexer, "'%.*s' is declared twice", PTX_QUOTE(symbol->name));
}

static bool shapes_agree(struct ptx_shape a, struct ptx_shape b, bool in_kind) {
    return a.size == b.size && a.alignment == b.alignment && a.is_array == b.is_array &&
           (!in_kind || a.is_float == b.is_float);
}

static bool prototypes_agree(const struct ptx_prototype *a, const struct ptx_prototype *b,
                             bool in_kind) {
    bool agree = a->count == b->count && shapes_agree(a->result, b->result, in_kind);
    for (uint32_t i = 0; agree && i < a->count; i++)
        agree = shapes_agree(a->parameters[i], b->parameters[i], in_kind);
    return agree;
}

void ptx_check_redeclaration(const struct ptx_parser *parser, const struct ptx_symbol *function,
                             enum ptx_linkage linkage, const struct ptx_prototype *prototype) {
    if (function->linkage != linkage)
        ptx_refuse(&parser->lexer, "'%.*s' was declared with another linkage",
                   PTX_QUOTE(function->name));
    if (!prototypes_agree(function->prototype, prototype, true))
        ptx_refuse(&parser->lexer, "'%.*s' was declared with other parameters",
                   PTX_QUOTE(function->name));
}

void ptx_check_prototype(const struct ptx_parser *parser, const struct ptx_prototype *prototype,
                         bool is_kernel) {
    bool is_misplaced = prototype->result.is_array && !prototype->result.size;
    for (uint32_t i = 0; i + !is_kernel < prototype->count; i++)
        is_misplaced |= !prototype->parameters[i].size;
    if (is_misplaced)
        ptx_refuse(&parser->lexer, "only a function's last parameter can have no size");
}

void ptx_check_parameter_alignment(const struct ptx_parser *parser, struct ptx_shape shape) {
    if (shape.alignment > MOST_PARAMETER_ALIGNMENT)
        ptx_refuse(&parser->lexer,
                   "a parameter is aligned to %" PRIu32 " bytes, but %d is the most",
                   shape.alignment, MOST_PARAMETER_ALIGNMENT);
}

void ptx_check_call(const struct ptx_parser *parser, const struct ptx_symbol *callee,
                    const struct ptx_prototype *arguments) {
    if (callee->prototype && !prototypes_agree(callee->prototype, arguments, false))
        ptx_refuse(&parser->lexer, "the call does not match the parameters of '%.*s'",
                   PTX_QUOTE(callee->name));
}

static bool is_reached_from(enum ptx_home variable, enum ptx_home named, enum ptx_use use) {
    if (variable >= PTX_HOME_ARGUMENT)
        return named == PTX_HOME_ARGUMENT;
    if (named == PTX_NO_HOME && use != PTX_CONVERTED)
        return variable != PTX_NO_HOME && variable != PTX_HOME_CONST;
    return variable == named;
}

// Returns what is wrong, or NULL.
static const char *misuse(const struct ptx_symbol *symbol, enum ptx_use use, enum ptx_home home) {
    if (symbol->kind == PTX_SYMBOL_LABEL || symbol->kind == PTX_SYMBOL_CALL_TARGETS)
        return "is a label here";
    if (use == PTX_AS_NUMBER)
        return symbol->kind == PTX_SYMBOL_FUNCTION ? NULL : "must be moved to a register first";
    if (use <= PTX_CONVERTED && symbol->home == PTX_HOME_ARGUMENT)
        return "is an argument here, whose address cannot be taken";
    if (use != PTX_MOVED && !is_reached_from(symbol->home, home, use))
        return "lies in another state space";
    if (use == PTX_STORED && symbol->home == PTX_HOME_INPUT)
        return "is a parameter that cannot be written";
    if (use == PTX_LOADED && symbol->home == PTX_HOME_RESULT)
        return "is a result that cannot be read";
    return NULL;
}

void ptx_check_use(const struct ptx_parser *parser, const struct ptx_symbol *symbol,
                   enum ptx_use use, enum ptx_home home) {
    const char *problem = misuse(symbol, use, home);
    if (problem)
        ptx_refuse(&parser->lexer, "'%.*s' %s", PTX_QUOTE(symbol->name), problem);
}
