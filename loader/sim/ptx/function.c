// A function's heading, and the steps from its parsed body to code that can run.
#include "loader/sim/ptx/flow.h"
#include "loader/sim/ptx/parser.h"

enum { MOST_KERNEL_PARAMETER_BYTES = 32764, MOST_THREADS = 1024 };

// What a frame costs beyond its variables is up to ptxas. These figures are of the same order: a
// return address, and a function that calls others saves the registers it uses, up to a point.
enum { FRAME_ALIGNMENT = 8, RETURN_ADDRESS_BYTES = 8, MOST_SAVED_REGISTERS = 24 };

// The name follows the result, which must be declared in the function's own scope.
static PtxText peek_name(PtxLexer lexer) {
    if (lexer.token.kind == '(')
        ptx_skip_past(&lexer, ')');
    return ptx_expect(&lexer, PTX_WORD).text;
}

static PtxSymbol add_function(PtxModule *module, PtxText name, uint32_t unit) {
    PtxFunction *function = ptx_own(module, 1, sizeof *function);
    uint64_t index = module->functions.count;
    function->module = module;
    function->name = name.start = ptx_own_text(module, name);
    function->address = PTX_FIRST_FUNCTION_ADDRESS + index * PTX_FUNCTION_SPACING;
    function->unit = unit;
    *PTX_APPEND(module->functions) = function;
    return (PtxSymbol){.name = name, .kind = PTX_SYMBOL_FUNCTION, .value = index};
}

static PtxSymbol find_or_add_function(PtxParser *parser, PtxText name) {
    PtxModule *module = parser->module;
    const PtxSymbol *known = ptx_symbol_find(&module->symbols, name);
    if (known && known->kind == PTX_SYMBOL_FUNCTION)
        return *known;
    struct ptx_linked_name *linked = ptx_linked(parser, name);
    if (linked && !linked->is_placed) {
        linked->symbol = add_function(module, name, linked->unit);
        linked->is_placed = true;
    }
    PtxSymbol symbol = linked ? linked->symbol : add_function(module, name, parser->unit);
    symbol.is_extern = parser->linkage == PTX_EXTERN;
    ptx_symbol_add(&module->symbols, symbol);
    return symbol;
}

static void parse_parameters(PtxParser *parser, PtxFunction *function) {
    PtxLexer *lexer = &parser->lexer;
    PtxBody *body = &parser->body;
    if (!function->is_kernel && ptx_accept(lexer, '(') && !ptx_accept(lexer, ')')) {
        function->result = ptx_parse_parameter(parser);
        ptx_expect(lexer, ')');
    }
    ptx_expect(lexer, PTX_WORD);
    if (ptx_accept(lexer, '(') && !ptx_accept(lexer, ')')) {
        do {
            PtxParameter parameter = ptx_parse_parameter(parser);
            *PTX_APPEND(body->parameters) = parameter;
        } while (ptx_accept(lexer, ','));
        ptx_expect(lexer, ')');
    }
    function->parameter_count = body->parameters.count;
    function->parameter_bytes = body->frame_bytes;
    if (function->is_kernel && function->parameter_bytes > MOST_KERNEL_PARAMETER_BYTES)
        ptx_fail(lexer, "a kernel may have %d bytes of parameters", MOST_KERNEL_PARAMETER_BYTES);
}

static uint32_t parse_block_size(PtxLexer *lexer, uint32_t size[3]) {
    size[0] = ptx_expect_count(lexer, MOST_THREADS);
    for (int i = 1; i < 3; i++)
        size[i] = ptx_accept(lexer, ',') ? ptx_expect_count(lexer, MOST_THREADS) : 1;
    return size[0] * size[1] * size[2];
}

static void parse_tuning(PtxLexer *lexer, PtxFunction *function) {
    for (;;) {
        if (ptx_accept_word(lexer, ".maxntid"))
            function->most_threads = parse_block_size(lexer, (uint32_t[3]){0});
        else if (ptx_accept_word(lexer, ".reqntid"))
            function->most_threads = parse_block_size(lexer, function->required_block);
        else if (ptx_accept_word(lexer, ".minnctapersm") || ptx_accept_word(lexer, ".maxnreg"))
            ptx_expect(lexer, PTX_INTEGER);
        else if (ptx_accept_word(lexer, ".pragma"))
            ptx_skip_past(lexer, ';');
        else if (!ptx_accept_word(lexer, ".noreturn"))
            return;
    }
}

static void size_frame(PtxFunction *function) {
    bool makes_calls = false;
    for (uint32_t i = 0; i < function->op_count; i++)
        makes_calls |= function->ops[i].is_call;
    uint32_t used = function->register_count - PTX_FIXED_REGISTERS;
    uint32_t saved = used < MOST_SAVED_REGISTERS ? used : MOST_SAVED_REGISTERS;
    if (makes_calls && !function->is_kernel)
        function->frame_bytes += RETURN_ADDRESS_BYTES + 4 * saved;
    function->frame_bytes = (uint32_t)ptx_align(function->frame_bytes, function->frame_alignment);
}

static void define(PtxParser *parser, PtxFunction *function) {
    PtxBody *body = &parser->body;
    function->parameters = ptx_own(parser->module, body->parameters.count, sizeof(PtxParameter));
    for (uint32_t i = 0; i < body->parameters.count; i++)
        function->parameters[i] = body->parameters.items[i];
    ptx_parse_body(parser);

    PtxGraph graph = ptx_build_graph(function);
    ptx_rank_operations(function, &graph, &parser->module->rank_count);
    ptx_allocate_registers(function, &graph, body->register_count);
    ptx_free_graph(&graph);
    size_frame(function);
}

static void parse_body_or_skip(PtxParser *parser, PtxFunction *function) {
    PtxLexer *lexer = &parser->lexer;
    if (parser->stage == PTX_SURVEY || function->unit != parser->unit) {
        ptx_skip_block(lexer);
        return;
    }
    ptx_expect(lexer, '{');
    if (function->ops)
        ptx_fail(lexer, "the function '%.100s' is defined twice", function->name);
    *function = *parser->body.function;
    parser->body.function = function;
    define(parser, function);
}

void ptx_parse_function(PtxParser *parser, bool is_kernel) {
    PtxLexer *lexer = &parser->lexer;
    PtxBody *body = &parser->body;
    PtxText name = peek_name(*lexer);
    PtxSymbol symbol = find_or_add_function(parser, name);
    PtxFunction *function = parser->module->functions.items[symbol.value];
    uint32_t module_scope = parser->module->symbols.count;
    enum ptx_linkage linkage = parser->linkage;
    parser->linkage = PTX_UNIT_LOCAL;

    // A declaration may follow the definition, so the heading is read into a copy.
    PtxFunction heading = {.module = function->module,
                           .name = function->name,
                           .address = function->address,
                           .is_kernel = is_kernel,
                           .is_address_taken = function->is_address_taken,
                           .is_called = function->is_called,
                           .unit = function->unit,
                           .most_registers = parser->link->units[parser->unit].most_registers,
                           .frame_alignment = FRAME_ALIGNMENT};
    body->function = &heading;
    body->parameters.count = body->frame_bytes = 0;
    body->prototype = is_kernel;
    parse_parameters(parser, &heading);
    parse_tuning(lexer, &heading);
    if (parser->stage == PTX_SURVEY && linkage != PTX_UNIT_LOCAL)
        ptx_link_declare(
            parser->link, lexer,
            (struct ptx_linked_name){name, linkage, PTX_IN_CODE, parser->unit,
                                     .size = body->prototype + heading.parameter_count});
    if (!ptx_accept(lexer, ';')) {
        if (symbol.is_extern && lexer->token.kind == '{')
            ptx_fail(lexer, "'%.100s' is defined, but was declared .extern", function->name);
        parse_body_or_skip(parser, function);
    }
    body->function = NULL;
    ptx_symbols_truncate(&parser->module->symbols, module_scope);
}
