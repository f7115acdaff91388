// A module's life, and the directives at its top level.
#include "loader/sim/ptx/parser.h"

#include <math.h>
#include <stdlib.h>

enum { OLDEST_TARGET = 20 };

void *ptx_own(PtxModule *module, size_t count, size_t size) {
    return *PTX_APPEND(module->owned) = sim_new(count, size);
}

const char *ptx_own_text(PtxModule *module, PtxText text) {
    return memcpy(ptx_own(module, text.length + 1, 1), text.start, text.length);
}

static void parse_version(PtxParser *parser) {
    PtxLexer *lexer = &parser->lexer;
    if (!ptx_accept_word(lexer, ".version"))
        ptx_fail_expecting(lexer, ".version");
    PtxToken token = ptx_expect(lexer, PTX_DOUBLE);
    double version;
    memcpy(&version, &token.value, sizeof version);
    if (round(version * 10) <= (int)PTX_NEWEST_VERSION)
        return;
    lexer->error->kind = PTX_TOO_NEW;
    ptx_fail(lexer, "PTX version %.*s is newer than the simulator's %d.%d", PTX_QUOTE(token.text),
             PTX_NEWEST_VERSION / 10, PTX_NEWEST_VERSION % 10);
}

static void parse_target(PtxParser *parser) {
    PtxLexer *lexer = &parser->lexer;
    if (!ptx_accept_word(lexer, ".target"))
        ptx_fail_expecting(lexer, ".target");
    PtxText name = ptx_expect(lexer, PTX_WORD).text;
    unsigned long target = strncmp(name.start, "sm_", 3) ? 0 : strtoul(name.start + 3, NULL, 10);
    if (target < OLDEST_TARGET || target > PTX_NEWEST_TARGET)
        ptx_fail(lexer, "the target is %.*s, but the simulated GPU is sm_%d", PTX_QUOTE(name),
                 PTX_NEWEST_TARGET);
    parser->module->target = (unsigned)target;
    while (ptx_accept(lexer, ','))
        ptx_expect(lexer, PTX_WORD);
    if (!ptx_accept_word(lexer, ".address_size") || ptx_expect(lexer, PTX_INTEGER).value != 64)
        ptx_fail(lexer, "the module must have .address_size 64");
}

static char unescape(const char **at) {
    char c = *(*at)++;
    if (c != '\\')
        return c;
    unsigned code = 0, digits = 0;
    for (; digits < 3 && **at >= '0' && **at <= '7'; digits++)
        code = code * 8 + (unsigned)(*(*at)++ - '0');
    return (char)(digits ? code : (unsigned char)*(*at)++);
}

void ptx_parse_source_file(PtxParser *parser) {
    PtxLexer *lexer = &parser->lexer;
    uint32_t number = ptx_expect_count(lexer, UINT32_MAX);
    PtxText quoted = ptx_expect(lexer, PTX_STRING).text;
    if (lexer->token.kind == PTX_STRING) // the first was its folder
        quoted = ptx_next(lexer).text;
    char *path = ptx_own(parser->module, quoted.length, 1), *end = path;
    for (const char *at = quoted.start + 1; at < quoted.start + quoted.length - 1;)
        *end++ = unescape(&at);
    *PTX_APPEND(parser->module->files) = (PtxSourceFile){number, path};
    while (ptx_accept(lexer, ','))
        ptx_expect(lexer, PTX_INTEGER);
}

static PtxSymbol *expect_function(PtxParser *parser) {
    PtxText name = ptx_expect(&parser->lexer, PTX_WORD).text;
    PtxSymbol *symbol = ptx_symbol_find(&parser->module->symbols, name);
    if (!symbol || symbol->kind != PTX_SYMBOL_FUNCTION)
        ptx_fail(&parser->lexer, "'%.*s' is not a function", PTX_QUOTE(name));
    return symbol;
}

// Calls to the alias may have been decoded already, so its record becomes a copy.
static void parse_alias(PtxParser *parser) {
    PtxFunction **functions = parser->module->functions.items;
    PtxFunction *alias = functions[expect_function(parser)->value];
    ptx_expect(&parser->lexer, ',');
    const PtxFunction *original = functions[expect_function(parser)->value];
    ptx_expect(&parser->lexer, ';');
    if (alias->ops || !original->ops || original->is_kernel)
        ptx_fail(&parser->lexer, "'%s' cannot be an alias of '%s'", alias->name, original->name);
    *alias = *original;
}

static void parse_definition(PtxParser *parser) {
    PtxLexer *lexer = &parser->lexer;
    bool is_extern = ptx_accept_word(lexer, ".extern");
    while (ptx_accept_word(lexer, ".visible") || ptx_accept_word(lexer, ".weak") ||
           ptx_accept_word(lexer, ".common"))
        continue;
    if (ptx_accept_word(lexer, ".entry"))
        ptx_parse_function(parser, true);
    else if (ptx_accept_word(lexer, ".func"))
        ptx_parse_function(parser, false);
    else if (!ptx_parse_declaration(parser, is_extern))
        ptx_fail_expecting(lexer, "a function or a variable");
}

static void resolve_functions(PtxParser *parser) {
    PtxModule *module = parser->module;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        PtxFunction *function = module->functions.items[i];
        if (function->is_kernel && function->is_called)
            ptx_fail(&parser->lexer, "the kernel '%.100s' is called like a function",
                     function->name);
        if (function->ops || !function->is_referenced)
            continue;
        function->syscall = ptx_find_syscall(module, function->name);
        if (!function->syscall)
            ptx_fail(&parser->lexer, "the function '%.100s' is not defined", function->name);
    }
}

static void parse_module(PtxParser *parser) {
    PtxLexer *lexer = &parser->lexer;
    parse_version(parser);
    parse_target(parser);
    while (lexer->token.kind != PTX_END) {
        if (ptx_accept_word(lexer, ".file"))
            ptx_parse_source_file(parser);
        else if (ptx_accept_word(lexer, ".section"))
            ptx_skip_past(lexer, '}');
        else if (ptx_accept_word(lexer, ".pragma"))
            ptx_skip_past(lexer, ';');
        else if (ptx_accept_word(lexer, ".alias"))
            parse_alias(parser);
        else
            parse_definition(parser);
    }
    resolve_functions(parser);
    parser->module->shared_bytes = (uint32_t)ptx_align(parser->module->shared_bytes, 16);
    ptx_bound_stacks(parser->module);
}

static bool try_parse(PtxParser *parser, const char *text) {
    jmp_buf on_error;
    parser->lexer.on_error = &on_error;
    if (setjmp(on_error))
        return false;
    ptx_lexer_start(&parser->lexer, text);
    parse_module(parser);
    return true;
}

static void free_parser(PtxParser *parser) {
    ptx_symbols_free(&parser->instructions);
    ptx_symbols_free(&parser->body.label_names);
    free(parser->forms.items);
    free(parser->body.ops.items);
    free(parser->body.labels.items);
    free(parser->body.parameters.items);
    free(parser->body.enclosing_scopes.items);
    free(parser->initial_bytes.items);
}

PtxModule *ptx_load(SimDevice *device, const char *text, PtxError *error) {
    PtxModule *module = sim_new(1, sizeof *module);
    module->device = device;
    error->kind = PTX_INVALID;
    PtxParser parser = {.module = module, .lexer.error = error};
    ptx_index_instructions(&parser);
    bool parsed = try_parse(&parser, text);
    free_parser(&parser);
    if (parsed)
        return module;
    ptx_unload(module);
    return NULL;
}

void ptx_unload(PtxModule *module) {
    for (uint32_t i = 0; i < module->variables.count; i++)
        sim_free(module->variables.items[i]);
    for (uint32_t i = 0; i < module->owned.count; i++)
        free(module->owned.items[i]);
    ptx_symbols_free(&module->symbols);
    free(module->functions.items);
    free(module->files.items);
    free(module->variables.items);
    free(module->owned.items);
    free(module);
}

const PtxFunction *ptx_find_kernel(const PtxModule *module, const char *name) {
    const PtxSymbol *symbol = ptx_symbol_find(&module->symbols, ptx_text(name));
    if (!symbol || symbol->kind != PTX_SYMBOL_FUNCTION)
        return NULL;
    const PtxFunction *function = module->functions.items[symbol->value];
    return function->is_kernel && function->ops ? function : NULL;
}

bool ptx_find_variable(const PtxModule *module, const char *name, SimRange *range) {
    const PtxSymbol *symbol = ptx_symbol_find(&module->symbols, ptx_text(name));
    return symbol && symbol->kind == PTX_SYMBOL_GLOBAL && sim_find_range(symbol->value, range);
}

PtxKernelFacts ptx_kernel_facts(const PtxFunction *kernel) {
    PtxKernelFacts facts = {.parameters = kernel->parameters,
                            .parameter_count = kernel->parameter_count,
                            .parameter_bytes = kernel->parameter_bytes,
                            .shared_bytes = kernel->module->shared_bytes,
                            .stack_bytes = kernel->stack_bytes,
                            .registers = kernel->register_count,
                            .most_threads = kernel->most_threads,
                            .target = kernel->module->target,
                            .uses_heap = kernel->module->uses_heap};
    memcpy(facts.required_block, kernel->required_block, sizeof facts.required_block);
    return facts;
}
