// The directives at the top level of a text.
#include "loader/sim/core/card.h"
#include "loader/sim/ptx/parser.h"

#include <math.h>
#include <stdlib.h>

enum { OLDEST_TARGET = 20 };

// The survey misses a name only if a directive has swallowed a brace.
struct ptx_linked_name *ptx_linked(const struct ptx_parser *parser, struct ptx_text name,
                                   enum ptx_home home) {
    if (parser->stage != PTX_LINKING || parser->linkage == PTX_UNIT_LOCAL)
        return NULL;
    struct ptx_linked_name *linked = ptx_link_find(parser->link, name);
    if (!linked || linked->home != home)
        ptx_refuse(&parser->lexer, "the braces before '%.*s' do not match", PTX_QUOTE(name));
    return linked;
}

static void parse_version(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (!ptx_accept_word(lexer, ".version"))
        ptx_refuse_expecting(lexer, ".version");
    struct ptx_token token = ptx_expect(lexer, PTX_DOUBLE);
    double version;
    memcpy(&version, &token.value, sizeof version);
    if (round(version * 10) <= (int)PTX_NEWEST_VERSION)
        return;
    lexer->error->kind = PTX_TOO_NEW;
    ptx_refuse(lexer, "PTX version %.*s is newer than the simulator's %d.%d", PTX_QUOTE(token.text),
               PTX_NEWEST_VERSION / 10, PTX_NEWEST_VERSION % 10);
}

static void parse_target(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (!ptx_accept_word(lexer, ".target"))
        ptx_refuse_expecting(lexer, ".target");
    struct ptx_text name = ptx_expect(lexer, PTX_WORD).text;
    unsigned long target = strncmp(name.start, "sm_", 3) ? 0 : strtoul(name.start + 3, NULL, 10);
    unsigned newest = sim_capability(sim_nvidia_card());
    bool for_that_gpu_only = name.start[name.length - 1] == 'a';
    if (target < OLDEST_TARGET || target > newest || (for_that_gpu_only && target != newest))
        ptx_refuse(lexer, "the target is %.*s, but the simulated GPU is sm_%u", PTX_QUOTE(name),
                   newest);
    if (target > parser->module->target)
        parser->module->target = (unsigned)target;
    while (ptx_accept(lexer, ','))
        ptx_expect(lexer, PTX_WORD);
    if (!ptx_accept_word(lexer, ".address_size") || ptx_expect(lexer, PTX_INTEGER).value != 64)
        ptx_refuse(lexer, "the module must have .address_size 64");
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

void ptx_parse_source_file(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    uint32_t number = ptx_expect_count(lexer, UINT32_MAX);
    struct ptx_text quoted = ptx_expect(lexer, PTX_STRING).text;
    if (lexer->token.kind == PTX_STRING) // the first was its folder
        quoted = ptx_next(lexer).text;
    char *path = ptx_own(parser->module, quoted.length, 1), *end = path;
    for (const char *at = quoted.start + 1; at < quoted.start + quoted.length - 1;)
        *end++ = unescape(&at);
    *PTX_APPEND(parser->module->files) = (struct ptx_source_file){parser->unit, number, path};
    while (ptx_accept(lexer, ','))
        ptx_expect(lexer, PTX_INTEGER);
}

static struct ptx_symbol *expect_function(struct ptx_parser *parser) {
    struct ptx_text name = ptx_expect(&parser->lexer, PTX_WORD).text;
    struct ptx_symbol *symbol = ptx_symbol_find(&parser->module->symbols, name);
    if (!symbol || symbol->kind != PTX_SYMBOL_FUNCTION)
        ptx_refuse(&parser->lexer, "'%.*s' is not a function", PTX_QUOTE(name));
    return symbol;
}

// Calls to the alias may have been decoded already, so its record becomes a copy.
static void parse_alias(struct ptx_parser *parser) {
    struct ptx_function **functions = parser->module->functions.items;
    struct ptx_function *alias = functions[expect_function(parser)->value];
    ptx_expect(&parser->lexer, ',');
    const struct ptx_function *original = functions[expect_function(parser)->value];
    ptx_expect(&parser->lexer, ';');
    if (parser->stage == PTX_SURVEY || alias->unit != parser->unit)
        return;
    if (alias->ops || !original->ops || original->is_kernel)
        ptx_refuse(&parser->lexer, "'%s' cannot be an alias of '%s'", alias->name, original->name);
    *alias = *original;
}

static enum ptx_linkage parse_linkage(struct ptx_lexer *lexer) {
    static const char *const names[] = {[PTX_EXTERN] = ".extern",
                                        [PTX_WEAK] = ".weak",
                                        [PTX_COMMON] = ".common",
                                        [PTX_VISIBLE] = ".visible"};
    for (enum ptx_linkage linkage = PTX_EXTERN; linkage <= PTX_VISIBLE; linkage++)
        if (ptx_accept_word(lexer, names[linkage]))
            return linkage;
    return PTX_UNIT_LOCAL;
}

static void parse_definition(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    parser->linkage = parse_linkage(lexer);
    if (ptx_accept_word(lexer, ".entry"))
        ptx_parse_function(parser, true);
    else if (ptx_accept_word(lexer, ".func"))
        ptx_parse_function(parser, false);
    else if (!ptx_parse_declaration(parser))
        ptx_refuse_expecting(lexer, "a function or a variable");
}

void ptx_parse_unit(struct ptx_parser *parser, const char *text) {
    struct ptx_lexer *lexer = &parser->lexer;
    ptx_lexer_start(lexer, text);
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
}
