// A function's heading, and the steps from its parsed body to code that can run.
#include "loader/sim/core/random.h"
#include "loader/sim/ptx/flow.h"
#include "loader/sim/ptx/rules.h"

enum { MOST_KERNEL_PARAMETER_BYTES = 32764, MOST_THREADS = 1024 };

// What a frame costs beyond its variables is up to ptxas. These figures are of the same order: a
// return address, and a function that calls others saves the registers it uses, up to a point.
enum { FRAME_ALIGNMENT = 8, RETURN_ADDRESS_BYTES = 8, MOST_SAVED_REGISTERS = 24 };

// The name follows the result, which must be declared in the function's own scope.
static struct ptx_text peek_name(struct ptx_lexer lexer) {
    if (lexer.token.kind == '(')
        ptx_skip_past(&lexer, ')');
    return ptx_expect(&lexer, PTX_WORD).text;
}

static struct ptx_symbol add_function(struct ptx_module *module, struct ptx_text name,
                                      uint32_t unit) {
    struct ptx_function *function = ptx_own(module, 1, sizeof *function);
    uint64_t index = module->functions.count;
    function->module = module;
    function->name = name.start = ptx_own_text(module, name);
    function->address = PTX_FIRST_FUNCTION_ADDRESS + index * PTX_FUNCTION_SPACING;
    function->unit = unit;
    *PTX_APPEND(module->functions) = function;
    return (struct ptx_symbol){.name = name, .kind = PTX_SYMBOL_FUNCTION, .value = index};
}

// Returns the symbol's index.
static uint32_t find_or_add_function(struct ptx_parser *parser, struct ptx_text name) {
    struct ptx_module *module = parser->module;
    const struct ptx_symbol *known = ptx_symbol_find(&module->symbols, name);
    if (known && known->kind == PTX_SYMBOL_FUNCTION)
        return (uint32_t)(known - module->symbols.symbols);
    struct ptx_linked_name *linked = ptx_linked(parser, name, PTX_NO_HOME);
    if (linked && !linked->is_placed) {
        linked->symbol = add_function(module, name, linked->unit);
        linked->is_placed = true;
    }
    struct ptx_symbol symbol = linked ? linked->symbol : add_function(module, name, parser->unit);
    symbol.linkage = (uint8_t)parser->linkage;
    ptx_declare(parser, symbol);
    return module->symbols.count - 1;
}

const struct ptx_prototype *ptx_own_prototype(struct ptx_parser *parser, struct ptx_shape result) {
    uint32_t count = parser->body.shapes.count;
    struct ptx_prototype *prototype =
        ptx_own(parser->module, 1, sizeof *prototype + count * sizeof result);
    for (prototype->result = result; prototype->count < count; prototype->count++)
        prototype->parameters[prototype->count] = parser->body.shapes.items[prototype->count];
    return prototype;
}

// Parses "(result) name (parameters)". If it declares them, they become the newest symbols.
static const struct ptx_prototype *parse_prototype(struct ptx_parser *parser, bool is_kernel,
                                                   bool declares) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_shape result = {0};
    if (!is_kernel && ptx_accept(lexer, '(') && !ptx_accept(lexer, ')')) {
        result = ptx_parse_parameter(parser, declares ? PTX_HOME_RESULT : PTX_NO_HOME);
        ptx_expect(lexer, ')');
    }
    ptx_expect(lexer, PTX_WORD);
    parser->body.shapes.count = 0;
    if (ptx_accept(lexer, '(') && !ptx_accept(lexer, ')')) {
        do {
            struct ptx_shape shape =
                ptx_parse_parameter(parser, declares ? PTX_HOME_INPUT : PTX_NO_HOME);
            *PTX_APPEND(parser->body.shapes) = shape;
        } while (ptx_accept(lexer, ','));
        ptx_expect(lexer, ')');
    }
    const struct ptx_prototype *prototype = ptx_own_prototype(parser, result);
    ptx_check_prototype(parser, prototype, is_kernel);
    return prototype;
}

const struct ptx_prototype *ptx_parse_call_prototype(struct ptx_parser *parser) {
    const struct ptx_prototype *prototype = parse_prototype(parser, false, false);
    ptx_skip_past(&parser->lexer, ';');
    return prototype;
}

// nvlink tells integers from floats, but does not compare alignments.
static uint64_t hash_prototype(const struct ptx_prototype *prototype, bool is_kernel) {
    uint64_t hash = sim_mix(is_kernel, prototype->result.size * 2 + prototype->result.is_float);
    for (uint32_t i = 0; i < prototype->count; i++)
        hash = sim_mix(hash, prototype->parameters[i].size * 2 + prototype->parameters[i].is_float);
    return hash;
}

// The heading's symbols are all that the scope has so far.
static void take_parameters(struct ptx_parser *parser, struct ptx_function *function) {
    const struct ptx_symbols *table = &parser->module->symbols;
    function->parameters =
        ptx_own(parser->module, table->count - parser->scope_start, sizeof(struct ptx_parameter));
    for (uint32_t i = parser->scope_start; i < table->count; i++) {
        const struct ptx_symbol *symbol = &table->symbols[i];
        struct ptx_parameter parameter = {(uint32_t)symbol->value, (uint32_t)symbol->shape.size};
        if (!function->is_kernel)
            ptx_check_parameter_alignment(parser, symbol->shape);
        if (symbol->home == PTX_HOME_RESULT)
            function->result = parameter;
        else
            function->parameters[function->parameter_count++] = parameter;
    }
    function->parameter_bytes = parser->body.frame_bytes;
    if (function->is_kernel && function->parameter_bytes > MOST_KERNEL_PARAMETER_BYTES)
        ptx_refuse(&parser->lexer, "a kernel may have %d bytes of parameters",
                   MOST_KERNEL_PARAMETER_BYTES);
}

static uint32_t parse_block_size(struct ptx_lexer *lexer, uint32_t size[3]) {
    size[0] = ptx_expect_count(lexer, MOST_THREADS);
    for (int i = 1; i < 3; i++)
        size[i] = ptx_accept(lexer, ',') ? ptx_expect_count(lexer, MOST_THREADS) : 1;
    return size[0] * size[1] * size[2];
}

static void parse_tuning(struct ptx_lexer *lexer, struct ptx_function *function) {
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

static void size_frame(struct ptx_function *function) {
    bool makes_calls = false;
    for (uint32_t i = 0; i < function->op_count; i++)
        makes_calls |= function->ops[i].is_call;
    uint32_t used = function->register_count - PTX_FIXED_REGISTERS;
    uint32_t saved = used < MOST_SAVED_REGISTERS ? used : MOST_SAVED_REGISTERS;
    if (makes_calls && !function->is_kernel)
        function->frame_bytes += RETURN_ADDRESS_BYTES + 4 * saved;
    function->frame_bytes = (uint32_t)ptx_align(function->frame_bytes, function->frame_alignment);
}

static void define(struct ptx_parser *parser, struct ptx_function *function) {
    struct ptx_body *body = &parser->body;
    take_parameters(parser, function);
    ptx_parse_body(parser);
    if (!parser->module->device)
        return;

    struct ptx_graph graph = ptx_build_graph(function);
    ptx_rank_operations(function, &graph, &parser->module->rank_count);
    ptx_allocate_registers(function, &graph, body->register_count);
    ptx_free_graph(&graph);
    size_frame(function);
}

static void parse_body_or_skip(struct ptx_parser *parser, struct ptx_function *function) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (parser->stage == PTX_SURVEY || function->unit != parser->unit) {
        ptx_skip_block(lexer);
        return;
    }
    ptx_expect(lexer, '{');
    *function = *parser->body.function;
    parser->body.function = function;
    define(parser, function);
}

static void record_heading(struct ptx_parser *parser, struct ptx_symbol *symbol,
                           enum ptx_linkage linkage, const struct ptx_prototype *prototype) {
    if (symbol->prototype)
        ptx_check_redeclaration(parser, symbol, linkage, prototype);
    symbol->prototype = prototype;
}

void ptx_parse_function(struct ptx_parser *parser, bool is_kernel) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_body *body = &parser->body;
    struct ptx_symbols *table = &parser->module->symbols;
    struct ptx_text name = peek_name(*lexer);
    uint32_t symbol = find_or_add_function(parser, name);
    struct ptx_function *function = parser->module->functions.items[table->symbols[symbol].value];
    enum ptx_linkage linkage = parser->linkage;
    parser->linkage = PTX_UNIT_LOCAL;
    parser->scope_start = table->count;

    // Another unit may have the definition that counts, so the heading is read into a copy.
    struct ptx_function heading = {.module = function->module,
                                   .name = function->name,
                                   .address = function->address,
                                   .is_kernel = is_kernel,
                                   .is_address_taken = function->is_address_taken,
                                   .is_called = function->is_called,
                                   .unit = function->unit,
                                   .most_registers =
                                       parser->link->units[parser->unit].most_registers,
                                   .frame_alignment = FRAME_ALIGNMENT};
    body->function = &heading;
    body->frame_bytes = body->lasting_bytes = 0;
    const struct ptx_prototype *prototype = parse_prototype(parser, is_kernel, true);
    record_heading(parser, &table->symbols[symbol], linkage, prototype);
    parse_tuning(lexer, &heading);
    if (function->ops && function->unit == parser->unit)
        ptx_refuse(lexer, "the function '%.100s' is already defined", function->name);
    if (parser->stage == PTX_SURVEY && linkage != PTX_UNIT_LOCAL)
        ptx_link_declare(parser->link, lexer,
                         (struct ptx_linked_name){name, linkage, PTX_NO_HOME, parser->unit,
                                                  .size = hash_prototype(prototype, is_kernel)});
    if (linkage == PTX_EXTERN)
        ptx_expect(lexer, ';');
    else if (!ptx_accept(lexer, ';'))
        parse_body_or_skip(parser, function);
    body->function = NULL;
    ptx_symbols_truncate(table, parser->scope_start);
    parser->scope_start = table->hidden;
}
