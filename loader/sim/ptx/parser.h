// The state of one load, and the stages that share it.
#ifndef LOADER_SIM_PTX_PARSER_H
#define LOADER_SIM_PTX_PARSER_H

#include "loader/sim/ptx/link.h"

struct ptx_label {
    struct ptx_text name;
    uint32_t op; // PTX_UNPLACED until it is defined
    uint32_t scope, line;
    struct ptx_jump_table *table; // if it names .branchtargets
};

#define PTX_UNPLACED UINT32_MAX

// The function being parsed. Its edges hold label numbers until it ends.
struct ptx_body {
    struct ptx_function *function;
    PTX_LIST(struct ptx_op) ops;
    PTX_LIST(struct ptx_label) labels;
    PTX_LIST(struct ptx_parameter) parameters;
    PTX_LIST(struct ptx_shape) shapes;   // of the parameters or arguments at hand
    PTX_LIST(uint32_t) enclosing_scopes; // for each { }, the one around it
    struct ptx_symbols label_names;
    uint32_t scope;
    uint32_t register_count, instruction_count;
    uint32_t frame_bytes;   // of the variables now in scope
    uint32_t lasting_bytes; // the end of the last .local, which a pointer may reach after its block
    uint32_t file, line;
};

enum ptx_stage {
    PTX_WHOLE_PROGRAM,
    PTX_UNIT_ALONE, // what is .extern is taken on trust
    PTX_SURVEY,     // the same, but bodies are skipped and shared names go into the link
    PTX_LINKING,
};

struct ptx_parser {
    struct ptx_lexer lexer;
    enum ptx_stage stage;
    struct ptx_link *link;
    uint32_t unit;
    enum ptx_linkage linkage; // of the declaration at hand
    struct ptx_module *module;
    uint32_t scope_start; // the first symbol of the innermost scope
    uint64_t constant_bytes;
    struct ptx_symbols instructions;
    PTX_LIST(const struct ptx_form *) forms;
    struct ptx_body body;
    PTX_LIST(uint8_t) initial_bytes;
};

// unit.c. The link's record for the declaration at hand, or NULL if it concerns no other unit.
struct ptx_linked_name *ptx_linked(const struct ptx_parser *parser, struct ptx_text name,
                                   enum ptx_home home);

// What the next token names, or NULL.
static inline const struct ptx_symbol *ptx_peek_symbol(const struct ptx_parser *parser,
                                                       uint64_t *index) {
    if (parser->lexer.token.kind != PTX_WORD)
        return NULL;
    return ptx_symbol_resolve(&parser->module->symbols, parser->lexer.token.text, index);
}

// unit.c
void ptx_parse_unit(struct ptx_parser *parser, const char *text);
void ptx_parse_source_file(struct ptx_parser *parser);

// variable.c
bool ptx_type_named(struct ptx_text name, struct ptx_type *type);

// Parses a declaration up to its semicolon, if the next word is a state space.
bool ptx_parse_declaration(struct ptx_parser *parser);

// Parses one .param of a heading. With no home it is a .callprototype's, and declares nothing.
struct ptx_shape ptx_parse_parameter(struct ptx_parser *parser, enum ptx_home home);
void ptx_declare(struct ptx_parser *parser, struct ptx_symbol symbol);
uint32_t ptx_new_registers(struct ptx_parser *parser, uint32_t count);

// constant.c
struct ptx_constant {
    int kind; // PTX_INTEGER, PTX_SINGLE or PTX_DOUBLE
    uint64_t bits;
};

// Numbers, and the addresses of globals and functions.
struct ptx_constant ptx_parse_constant(struct ptx_parser *parser);
uint64_t ptx_constant_as(struct ptx_constant constant, struct ptx_type type);
uint64_t ptx_symbol_address(struct ptx_parser *parser, const struct ptx_symbol *symbol);

// function.c. These go on from after .entry or .func, and after .callprototype.
void ptx_parse_function(struct ptx_parser *parser, bool is_kernel);
const struct ptx_prototype *ptx_parse_call_prototype(struct ptx_parser *parser);

// Makes a prototype of the body's `shapes`.
const struct ptx_prototype *ptx_own_prototype(struct ptx_parser *parser, struct ptx_shape result);

// body.c: from after the opening brace.
void ptx_parse_body(struct ptx_parser *parser);
uint32_t ptx_refer_to_label(struct ptx_parser *parser);
uint32_t ptx_new_label(struct ptx_parser *parser);

// decode.c
void ptx_index_instructions(struct ptx_parser *parser);
void ptx_parse_instruction(struct ptx_parser *parser, struct ptx_text name);
struct ptx_op *ptx_emit(struct ptx_parser *parser, struct ptx_code code);

// control.c and call.c: the operations that the parser adds itself.
void ptx_make_jump(struct ptx_op *op, uint32_t target);
void ptx_emit_function_end(struct ptx_parser *parser);

// syscall.c
ptx_syscall *ptx_find_syscall(struct ptx_module *module, const char *name);

#endif
