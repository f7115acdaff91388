#include "loader/sim/ptx/decode.h"

enum { MOST_INDEX_DIGITS = 8 };

void ptx_next_operand(PtxInstruction *instruction) {
    if (instruction->operand_count++)
        ptx_expect(&instruction->parser->lexer, ',');
}

PtxOperand ptx_temporary(PtxInstruction *instruction) {
    return (PtxOperand){ptx_new_registers(instruction->parser, 1), 0};
}

// Returns a copy, in which one of a numbered set of registers stands alone.
static bool find_symbol(const PtxSymbols *symbols, PtxText name, PtxSymbol *found) {
    PtxText stem = name;
    uint64_t index = 0;
    for (uint64_t weight = 1; name.length - stem.length < MOST_INDEX_DIGITS; weight *= 10) {
        unsigned digit = (unsigned)(stem.start[stem.length - 1] - '0');
        if (digit > 9)
            break;
        index += digit * weight;
        stem.length--;
    }
    const PtxSymbol *symbol = stem.length < name.length ? ptx_symbol_find(symbols, stem) : NULL;
    while (symbol && (symbol->kind != PTX_SYMBOL_REGISTERS || index >= symbol->size))
        symbol = ptx_symbol_find_older(symbols, symbol);
    if (symbol) {
        *found = (PtxSymbol){.kind = PTX_SYMBOL_REGISTER, .value = symbol->value + index};
        return true;
    }
    symbol = ptx_symbol_find(symbols, name);
    if (symbol)
        *found = *symbol;
    return symbol;
}

static PtxOperand parse_register(PtxInstruction *instruction) {
    PtxLexer *lexer = &instruction->parser->lexer;
    if (ptx_accept_word(lexer, "_"))
        return (PtxOperand){PTX_SINK, 0};
    PtxSymbol symbol;
    if (lexer->token.kind != PTX_WORD ||
        !find_symbol(&instruction->parser->module->symbols, lexer->token.text, &symbol) ||
        symbol.kind != PTX_SYMBOL_REGISTER)
        ptx_fail_expecting(lexer, "a declared register");
    ptx_next(lexer);
    return (PtxOperand){(uint32_t)symbol.value, 0};
}

// Returns false, taking nothing, if the name is a constant.
static bool parse_named_value(PtxInstruction *instruction, PtxOperand *value) {
    PtxLexer *lexer = &instruction->parser->lexer;
    PtxSymbol symbol;
    if (!find_symbol(&instruction->parser->module->symbols, lexer->token.text, &symbol)) {
        if (!ptx_read_special(instruction, lexer->token.text, value))
            return false;
    } else if (symbol.kind == PTX_SYMBOL_REGISTER) {
        *value = (PtxOperand){(uint32_t)symbol.value, 0};
    } else if (symbol.kind == PTX_SYMBOL_LOCAL) {
        *value = (PtxOperand){PTX_FRAME_POINTER, symbol.value};
    } else if (symbol.kind == PTX_SYMBOL_DYNAMIC_SHARED) {
        *value = ptx_read_dynamic_shared_address(instruction);
    } else {
        return false;
    }
    ptx_next(lexer);
    return true;
}

static PtxOperand parse_value(PtxInstruction *instruction, PtxType type) {
    PtxParser *parser = instruction->parser;
    PtxLexer *lexer = &parser->lexer;
    bool negated = ptx_accept(lexer, '!');
    PtxOperand value = {PTX_ZERO, 0};
    if (lexer->token.kind != PTX_WORD || !parse_named_value(instruction, &value))
        value.constant = ptx_constant_as(ptx_parse_constant(parser), type);
    else if (lexer->token.kind == '-' || ptx_accept(lexer, '+'))
        value.constant += ptx_parse_constant(parser).bits;
    value.constant += negated;
    return value;
}

PtxOperand ptx_destination(PtxInstruction *instruction) {
    ptx_next_operand(instruction);
    return parse_register(instruction);
}

PtxOperand ptx_second_destination(PtxInstruction *instruction) {
    if (ptx_accept(&instruction->parser->lexer, '|'))
        return parse_register(instruction);
    return (PtxOperand){PTX_SINK, 0};
}

PtxOperand ptx_source(PtxInstruction *instruction, PtxType type) {
    ptx_next_operand(instruction);
    return parse_value(instruction, type);
}

PtxOperand ptx_address(PtxInstruction *instruction) {
    ptx_next_operand(instruction);
    ptx_expect(&instruction->parser->lexer, '[');
    PtxOperand address = parse_value(instruction, (PtxType){PTX_UNSIGNED, 64, false});
    ptx_expect(&instruction->parser->lexer, ']');
    return address;
}

unsigned ptx_vector(PtxInstruction *instruction, bool written, PtxOperand elements[4]) {
    PtxLexer *lexer = &instruction->parser->lexer;
    ptx_next_operand(instruction);
    bool in_braces = ptx_accept(lexer, '{');
    unsigned count = 0;
    do
        elements[count++] =
            written ? parse_register(instruction) : parse_value(instruction, instruction->types[1]);
    while (in_braces && count < 4 && ptx_accept(lexer, ','));
    if (in_braces)
        ptx_expect(lexer, '}');
    return count;
}
