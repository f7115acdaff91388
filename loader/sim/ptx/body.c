// A function's body: scopes, labels and statements.
#include "loader/sim/ptx/flow.h"
#include "loader/sim/ptx/parser.h"

#include <stdlib.h>

enum { DEEPEST_SCOPE = 256, MOST_OPERATIONS = 1 << 24 };

uint32_t ptx_new_label(struct ptx_parser *parser) {
    struct ptx_body *body = &parser->body;
    *PTX_APPEND(body->labels) = (struct ptx_label){
        .op = PTX_UNPLACED, .scope = body->scope, .line = parser->lexer.last_line};
    return body->labels.count - 1;
}

// A label is looked up when the function ends, since it may lie ahead.
uint32_t ptx_refer_to_label(struct ptx_parser *parser) {
    const struct ptx_symbol *known = ptx_peek_symbol(parser, &(uint64_t){0});
    if (known && known->kind != PTX_SYMBOL_LABEL)
        ptx_refuse_expecting(&parser->lexer, "a label");
    struct ptx_text name = ptx_expect(&parser->lexer, PTX_WORD).text;
    uint32_t number = ptx_new_label(parser);
    parser->body.labels.items[number].name = name;
    return number;
}

static struct ptx_jump_table *parse_jump_table(struct ptx_parser *parser) {
    uint32_t first = parser->body.labels.count;
    do
        ptx_refer_to_label(parser);
    while (ptx_accept(&parser->lexer, ','));
    ptx_expect(&parser->lexer, ';');
    uint32_t count = parser->body.labels.count - first;
    struct ptx_jump_table *table =
        ptx_own(parser->module, 1, sizeof *table + count * sizeof(struct ptx_edge));
    for (; table->count < count; table->count++)
        table->edges[table->count].index = first + table->count;
    return table;
}

static void define_label(struct ptx_parser *parser, struct ptx_text name) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_body *body = &parser->body;
    if (ptx_accept_word(lexer, ".callprototype")) {
        ptx_declare(parser, (struct ptx_symbol){.name = name,
                                                .kind = PTX_SYMBOL_CALL_TARGETS,
                                                .prototype = ptx_parse_call_prototype(parser)});
        return;
    }
    if (ptx_accept_word(lexer, ".calltargets")) {
        ptx_declare(parser, (struct ptx_symbol){.name = name, .kind = PTX_SYMBOL_CALL_TARGETS});
        ptx_skip_past(lexer, ';');
        return;
    }
    ptx_declare(parser, (struct ptx_symbol){.name = name, .kind = PTX_SYMBOL_LABEL});
    struct ptx_jump_table *table =
        ptx_accept_word(lexer, ".branchtargets") ? parse_jump_table(parser) : NULL;
    uint32_t number = ptx_new_label(parser);
    body->labels.items[number].op = body->ops.count;
    body->labels.items[number].table = table;
    ptx_symbol_add(&body->label_names,
                   (struct ptx_symbol){.name = name, .kind = PTX_SYMBOL_LABEL, .value = number});
}

// Inlined code adds where it came from, which backtraces leave out.
static void parse_location(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    parser->body.file = ptx_expect_count(lexer, UINT32_MAX);
    parser->body.line = ptx_expect_count(lexer, UINT32_MAX);
    uint32_t text_line = ptx_expect(lexer, PTX_INTEGER).line;
    if (lexer->token.kind == ',')
        while (lexer->token.kind != PTX_END && lexer->token.line == text_line)
            ptx_next(lexer);
}

static void parse_directive(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (ptx_accept_word(lexer, ".loc"))
        parse_location(parser);
    else if (ptx_accept_word(lexer, ".file"))
        ptx_parse_source_file(parser);
    else if (ptx_accept_word(lexer, ".pragma"))
        ptx_skip_past(lexer, ';');
    else if (!ptx_parse_declaration(parser))
        ptx_refuse_expecting(lexer, "a statement");
}

static void parse_statement(struct ptx_parser *parser) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (parser->body.ops.count > MOST_OPERATIONS)
        ptx_refuse(lexer, "a function may have %d instructions at most", MOST_OPERATIONS);
    if (lexer->token.kind == '@') {
        ptx_parse_instruction(parser, (struct ptx_text){0});
    } else if (lexer->token.kind != PTX_WORD || lexer->token.text.start[0] == '.') {
        parse_directive(parser);
    } else {
        struct ptx_text word = ptx_next(lexer).text;
        if (ptx_accept(lexer, ':'))
            define_label(parser, word);
        else
            ptx_parse_instruction(parser, word);
    }
}

// The outermost block shares its scope with the parameters.
static void parse_scope(struct ptx_parser *parser, unsigned depth) {
    struct ptx_lexer *lexer = &parser->lexer;
    struct ptx_body *body = &parser->body;
    if (depth > DEEPEST_SCOPE)
        ptx_refuse(lexer, "braces nest more than %d deep", DEEPEST_SCOPE);
    uint32_t symbols = parser->module->symbols.count, frame_bytes = body->frame_bytes;
    uint32_t enclosing_start = parser->scope_start;
    if (depth)
        parser->scope_start = symbols;
    uint32_t enclosing = *PTX_APPEND(body->enclosing_scopes) = body->scope;
    body->scope = body->enclosing_scopes.count - 1;
    while (!ptx_accept(lexer, '}')) {
        if (ptx_accept(lexer, '{'))
            parse_scope(parser, depth + 1);
        else if (!ptx_accept(lexer, ';'))
            parse_statement(parser);
    }
    body->scope = enclosing;
    body->frame_bytes = frame_bytes > body->lasting_bytes ? frame_bytes : body->lasting_bytes;
    parser->scope_start = enclosing_start;
    ptx_symbols_truncate(&parser->module->symbols, symbols);
}

static bool encloses(const struct ptx_body *body, uint32_t outer, uint32_t inner) {
    while (inner > outer)
        inner = body->enclosing_scopes.items[inner];
    return inner == outer;
}

// Inline assembly repeats its labels, each time in braces of their own.
static const struct ptx_label *find_label(struct ptx_parser *parser, uint32_t number) {
    struct ptx_body *body = &parser->body;
    const struct ptx_label *reference = &body->labels.items[number], *found = NULL;
    if (reference->op != PTX_UNPLACED)
        return reference;
    for (const struct ptx_symbol *symbol = ptx_symbol_find(&body->label_names, reference->name);
         symbol; symbol = ptx_symbol_find_older(&body->label_names, symbol)) {
        const struct ptx_label *label = &body->labels.items[symbol->value];
        if (encloses(body, label->scope, reference->scope) &&
            (!found || label->scope > found->scope))
            found = label;
    }
    if (found)
        return found;
    parser->lexer.last_line = reference->line;
    ptx_refuse(&parser->lexer, "the label '%.*s' is not defined", PTX_QUOTE(reference->name));
}

// Each switch gets its own copy of the table, because an edge's rank depends on where it starts.
static void attach_jump_table(struct ptx_parser *parser, struct ptx_op *op) {
    const struct ptx_jump_table *table = find_label(parser, op->edge.index)->table;
    if (!table)
        ptx_refuse(&parser->lexer, "brx.idx needs the label of a .branchtargets list");
    size_t size = sizeof *table + table->count * sizeof(struct ptx_edge);
    op->table = memcpy(ptx_own(parser->module, 1, size), table, size);
}

static void resolve_labels(struct ptx_parser *parser) {
    struct ptx_body *body = &parser->body;
    for (struct ptx_op *op = body->ops.items; op < body->ops.items + body->ops.count; op++) {
        if (op->flow == PTX_SWITCHES)
            attach_jump_table(parser, op);
        struct ptx_edges edges = ptx_edges_of(op);
        for (uint32_t i = 0; i < edges.count; i++)
            edges.first[i].index = find_label(parser, edges.first[i].index)->op;
    }
}

static bool runs_into_next(const struct ptx_op *op) {
    return op->flow == PTX_FALLS_THROUGH || op->flow == PTX_BRANCHES;
}

// Lanes can meet only after a jump, so one is put wherever code runs into a jump's target.
static void lay_out(struct ptx_parser *parser) {
    struct ptx_op *ops = parser->body.ops.items;
    uint32_t count = parser->body.ops.count, added = 0;
    uint32_t *place = sim_new(count, sizeof *place);
    for (uint32_t i = 0; i < count; i++) {
        struct ptx_edges edges = ptx_edges_of(&ops[i]);
        for (uint32_t j = 0; j < edges.count; j++)
            place[edges.first[j].index] = true;
    }
    for (uint32_t i = 0; i < count; i++) {
        added += place[i] && (!i || runs_into_next(&ops[i - 1]));
        place[i] = i + added;
    }

    struct ptx_function *function = parser->body.function;
    function->op_count = count + added;
    function->ops = ptx_own(parser->module, function->op_count + 1, sizeof(struct ptx_op));
    function->ops[function->op_count].ordinal = parser->body.instruction_count;
    for (uint32_t i = 0, next = 0; i < count; i++) {
        if (next < place[i]) {
            function->ops[next] = (struct ptx_op){
                .ordinal = ops[i].ordinal, .file = ops[i].file, .line = ops[i].line};
            ptx_make_jump(&function->ops[next++], place[i]);
        }
        struct ptx_op *op = &function->ops[next++];
        *op = ops[i];
        struct ptx_edges edges = ptx_edges_of(op);
        for (uint32_t j = 0; j < edges.count; j++)
            edges.first[j].index = place[edges.first[j].index];
    }
    free(place);
}

void ptx_parse_body(struct ptx_parser *parser) {
    struct ptx_body *body = &parser->body;
    body->ops.count = body->labels.count = body->enclosing_scopes.count = 0;
    body->scope = body->instruction_count = body->file = body->line = 0;
    body->register_count = PTX_FIXED_REGISTERS;
    ptx_symbols_truncate(&body->label_names, 0);
    parse_scope(parser, 0);
    ptx_emit_function_end(parser);
    resolve_labels(parser);
    lay_out(parser);
}
