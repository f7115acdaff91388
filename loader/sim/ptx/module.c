// A module's life: from one text or several to code that can be launched.
#include "loader/sim/ptx/parser.h"

#include <stdlib.h>

void *ptx_own(struct ptx_module *module, size_t count, size_t size) {
    return *PTX_APPEND(module->owned) = sim_new(count, size);
}

const char *ptx_own_text(struct ptx_module *module, struct ptx_text text) {
    return memcpy(ptx_own(module, text.length + 1, 1), text.start, text.length);
}

static _Noreturn void refuse_undefined(const struct ptx_parser *parser, const char *kind,
                                       struct ptx_text name) {
    ptx_refuse(&parser->lexer, "the %s '%.*s' is not defined", kind, PTX_QUOTE(name));
}

static void resolve_functions(struct ptx_parser *parser) {
    struct ptx_module *module = parser->module;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        struct ptx_function *function = module->functions.items[i];
        if (function->is_kernel && function->is_called)
            ptx_refuse(&parser->lexer, "the kernel '%.100s' is called like a function",
                       function->name);
        if (function->ops)
            continue;
        bool is_used = function->is_called || function->is_address_taken;
        if (is_used)
            function->syscall = ptx_find_syscall(module, function->name);
        if (parser->stage == PTX_LINKING)
            continue;
        struct ptx_text name = ptx_text(function->name);
        if (ptx_symbol_find(&module->symbols, name)->linkage != PTX_EXTERN ||
            (is_used && !function->syscall && parser->stage == PTX_WHOLE_PROGRAM))
            refuse_undefined(parser, "function", name);
    }
}

// The host finds a shared name before one that a unit keeps to itself.
static void show_all_symbols(struct ptx_parser *parser) {
    struct ptx_symbols *symbols = &parser->module->symbols;
    symbols->hidden = 0;
    for (uint32_t i = 0; i < parser->link->names.count; i++)
        if (parser->link->names.items[i].is_placed)
            ptx_symbol_add(symbols, parser->link->names.items[i].symbol);
}

static void finish_survey(struct ptx_parser *parser) {
    const struct ptx_linked_name *missing = ptx_missing_variable(parser->link);
    if (missing)
        refuse_undefined(parser, "variable", missing->name);
}

static void finish_module(struct ptx_parser *parser) {
    resolve_functions(parser);
    if (parser->stage == PTX_LINKING) {
        const struct ptx_function *missing = ptx_missing_function(parser->module);
        if (missing)
            refuse_undefined(parser, "function", ptx_text(missing->name));
        show_all_symbols(parser);
    }
    parser->module->shared_bytes = (uint32_t)ptx_align(parser->module->shared_bytes, 16);
    ptx_bound_stacks(parser->module);
}

static bool try_parse(struct ptx_parser *parser, uint32_t unit_count) {
    jmp_buf on_error;
    parser->lexer.on_error = &on_error;
    if (setjmp(on_error))
        return false;
    for (; parser->unit < unit_count; parser->unit++) {
        const struct ptx_unit *unit = &parser->link->units[parser->unit];
        parser->scope_start = parser->module->symbols.hidden = parser->module->symbols.count;
        parser->lexer.unit_name = unit->name;
        ptx_parse_unit(parser, unit->text);
    }
    // What is wrong from here on lies on no one line.
    parser->lexer.last_line = 0;
    if (unit_count > 1)
        parser->lexer.unit_name = NULL;
    if (parser->stage == PTX_SURVEY)
        finish_survey(parser);
    else
        finish_module(parser);
    return true;
}

static void free_parser(struct ptx_parser *parser) {
    ptx_symbols_free(&parser->instructions);
    ptx_symbols_free(&parser->body.label_names);
    free(parser->forms.items);
    free(parser->body.ops.items);
    free(parser->body.labels.items);
    free(parser->body.parameters.items);
    free(parser->body.shapes.items);
    free(parser->body.enclosing_scopes.items);
    free(parser->initial_bytes.items);
}

static struct ptx_module *parse(struct sim_device *device, struct ptx_link *link,
                                uint32_t unit_count, enum ptx_stage stage,
                                struct ptx_error *error) {
    struct ptx_module *module = sim_new(1, sizeof *module);
    module->device = device;
    error->kind = stage >= PTX_SURVEY ? PTX_UNLINKABLE : PTX_INVALID;
    struct ptx_parser parser = {
        .module = module, .stage = stage, .link = link, .lexer.error = error};
    ptx_index_instructions(&parser);
    bool parsed = try_parse(&parser, unit_count);
    free_parser(&parser);
    if (parsed)
        return module;
    ptx_unload(module);
    return NULL;
}

// Returns whether there was a module.
static bool discard(struct ptx_module *module) {
    if (!module)
        return false;
    ptx_unload(module);
    return true;
}

static void free_link(struct ptx_link *link) {
    ptx_symbols_free(&link->index);
    free(link->names.items);
}

struct ptx_module *ptx_load(struct sim_device *device, const char *text, struct ptx_error *error) {
    struct ptx_link link = {.units = &(struct ptx_unit){.text = text}};
    return parse(device, &link, 1, PTX_WHOLE_PROGRAM, error);
}

bool ptx_check_unit(const struct ptx_unit *unit, struct ptx_error *error) {
    return discard(parse(NULL, &(struct ptx_link){.units = unit}, 1, PTX_UNIT_ALONE, error));
}

static bool lacks_a_function(const struct ptx_link *link) {
    for (uint32_t i = 0; i < link->names.count; i++)
        if (link->names.items[i].home == PTX_NO_HOME && link->names.items[i].linkage == PTX_EXTERN)
            return true;
    return false;
}

// Only the functions' bodies tell whether one that is lacking is missed.
bool ptx_check_link(const struct ptx_unit *units, uint32_t count, struct ptx_error *error) {
    struct ptx_link link = {.units = units};
    bool links =
        discard(parse(NULL, &link, count, PTX_SURVEY, error)) &&
        (!lacks_a_function(&link) || discard(parse(NULL, &link, count, PTX_LINKING, error)));
    free_link(&link);
    return links;
}

struct ptx_module *ptx_load_linked(struct sim_device *device, const struct ptx_unit *units,
                                   uint32_t count, struct ptx_error *error) {
    struct ptx_link link = {.units = units};
    struct ptx_module *module = discard(parse(NULL, &link, count, PTX_SURVEY, error))
                                    ? parse(device, &link, count, PTX_LINKING, error)
                                    : NULL;
    free_link(&link);
    return module;
}

void ptx_unload(struct ptx_module *module) {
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

const struct ptx_function *ptx_find_kernel(const struct ptx_module *module, const char *name) {
    const struct ptx_symbol *symbol = ptx_symbol_find(&module->symbols, ptx_text(name));
    if (!symbol || symbol->kind != PTX_SYMBOL_FUNCTION)
        return NULL;
    const struct ptx_function *function = module->functions.items[symbol->value];
    return function->is_kernel && function->ops ? function : NULL;
}

bool ptx_find_variable(const struct ptx_module *module, const char *name, struct sim_range *range) {
    const struct ptx_symbol *symbol = ptx_symbol_find(&module->symbols, ptx_text(name));
    return symbol && symbol->kind == PTX_SYMBOL_GLOBAL && sim_find_range(symbol->value, range);
}

struct ptx_kernel_facts ptx_kernel_facts(const struct ptx_function *kernel) {
    struct ptx_kernel_facts facts = {.parameters = kernel->parameters,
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
