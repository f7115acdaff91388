#include "loader/sim/ptx/decode.h"

void ptx_next_operand(struct ptx_instruction *instruction) {
    if (instruction->operand_count++)
        ptx_expect(&instruction->parser->lexer, ',');
}

struct ptx_operand ptx_temporary(struct ptx_instruction *instruction) {
    return (struct ptx_operand){ptx_new_registers(instruction->parser, 1), 0};
}

static bool is_register(const struct ptx_symbol *symbol) {
    return symbol && (symbol->kind == PTX_SYMBOL_REGISTER || symbol->kind == PTX_SYMBOL_REGISTERS);
}

static struct ptx_operand parse_register(struct ptx_instruction *instruction) {
    struct ptx_lexer *lexer = &instruction->parser->lexer;
    if (ptx_accept_word(lexer, "_"))
        return (struct ptx_operand){PTX_SINK, 0};
    uint64_t index;
    const struct ptx_symbol *symbol = ptx_peek_symbol(instruction->parser, &index);
    if (!is_register(symbol))
        ptx_refuse_expecting(lexer, "a declared register");
    ptx_next(lexer);
    return (struct ptx_operand){(uint32_t)(symbol->value + index), 0};
}

static struct ptx_operand address_of(struct ptx_instruction *instruction,
                                     const struct ptx_symbol *symbol) {
    if (symbol->kind == PTX_SYMBOL_LOCAL)
        return (struct ptx_operand){PTX_FRAME_POINTER, symbol->value};
    if (symbol->kind == PTX_SYMBOL_DYNAMIC_SHARED)
        return ptx_read_dynamic_shared_address(instruction);
    if (symbol->home == PTX_HOME_SHARED)
        return (struct ptx_operand){PTX_ZERO, symbol->value};
    return (struct ptx_operand){PTX_ZERO, ptx_symbol_address(instruction->parser, symbol)};
}

// Returns false, taking nothing, if the name is a constant.
static bool parse_named_value(struct ptx_instruction *instruction, enum ptx_use use,
                              struct ptx_operand *value) {
    struct ptx_lexer *lexer = &instruction->parser->lexer;
    uint64_t index;
    const struct ptx_symbol *symbol = ptx_peek_symbol(instruction->parser, &index);
    if (is_register(symbol)) {
        *value = (struct ptx_operand){(uint32_t)(symbol->value + index), 0};
    } else if (symbol) {
        ptx_check_use(instruction->parser, symbol, use, instruction->home);
        *value = address_of(instruction, symbol);
        if (use >= PTX_LOADED && instruction->home == PTX_NO_HOME)
            value->constant += symbol->home == PTX_HOME_LOCAL    ? PTX_LOCAL_WINDOW
                               : symbol->home == PTX_HOME_SHARED ? PTX_SHARED_WINDOW
                                                                 : 0;
    } else if (!ptx_read_special(instruction, lexer->token.text, value)) {
        return false;
    }
    ptx_next(lexer);
    return true;
}

static struct ptx_operand parse_value(struct ptx_instruction *instruction, struct ptx_type type,
                                      enum ptx_use use) {
    struct ptx_parser *parser = instruction->parser;
    struct ptx_lexer *lexer = &parser->lexer;
    bool negated = ptx_accept(lexer, '!');
    struct ptx_operand value = {PTX_ZERO, 0};
    if (lexer->token.kind != PTX_WORD || !parse_named_value(instruction, use, &value))
        value.constant = ptx_constant_as(ptx_parse_constant(parser), type);
    else if (lexer->token.kind == '-' || ptx_accept(lexer, '+'))
        value.constant += ptx_parse_constant(parser).bits;
    value.constant += negated;
    return value;
}

struct ptx_operand ptx_destination(struct ptx_instruction *instruction) {
    ptx_next_operand(instruction);
    return parse_register(instruction);
}

struct ptx_operand ptx_second_destination(struct ptx_instruction *instruction) {
    if (ptx_accept(&instruction->parser->lexer, '|'))
        return parse_register(instruction);
    return (struct ptx_operand){PTX_SINK, 0};
}

struct ptx_operand ptx_source(struct ptx_instruction *instruction, struct ptx_type type) {
    ptx_next_operand(instruction);
    return parse_value(instruction, type, instruction->use);
}

struct ptx_operand ptx_address(struct ptx_instruction *instruction, enum ptx_use use) {
    ptx_next_operand(instruction);
    ptx_expect(&instruction->parser->lexer, '[');
    if (instruction->parser->lexer.token.kind != PTX_WORD && instruction->home != PTX_HOME_LOCAL)
        ptx_refuse(&instruction->parser->lexer, "only a local address can be a plain number");
    struct ptx_operand address =
        parse_value(instruction, (struct ptx_type){PTX_UNSIGNED, 64, false}, use);
    ptx_expect(&instruction->parser->lexer, ']');
    return address;
}

unsigned ptx_vector(struct ptx_instruction *instruction, bool written,
                    struct ptx_operand elements[4]) {
    struct ptx_lexer *lexer = &instruction->parser->lexer;
    ptx_next_operand(instruction);
    bool in_braces = ptx_accept(lexer, '{');
    unsigned count = 0;
    do
        elements[count++] = written
                                ? parse_register(instruction)
                                : parse_value(instruction, instruction->types[1], instruction->use);
    while (in_braces && count < 4 && ptx_accept(lexer, ','));
    if (in_braces)
        ptx_expect(lexer, '}');
    return count;
}
