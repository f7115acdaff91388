// The state of one load, and the stages that share it.
#ifndef SIM_PTX_PARSER_H
#define SIM_PTX_PARSER_H

#include "loader/sim/ptx/link.h"

typedef struct {
    PtxText name;
    uint32_t op; // PTX_UNPLACED until it is defined
    uint32_t scope, line;
    PtxJumpTable *table; // if it names .branchtargets
} PtxLabel;

#define PTX_UNPLACED UINT32_MAX

// The function being parsed. Its edges hold label numbers until it ends.
typedef struct {
    PtxFunction *function;
    PTX_LIST(PtxOp) ops;
    PTX_LIST(PtxLabel) labels;
    PTX_LIST(PtxParameter) parameters;
    PTX_LIST(struct ptx_shape) shapes;   // of the parameters or arguments at hand
    PTX_LIST(uint32_t) enclosing_scopes; // for each { }, the one around it
    PtxSymbols label_names;
    uint32_t scope;
    uint32_t register_count, instruction_count;
    uint32_t frame_bytes;   // of the variables now in scope
    uint32_t lasting_bytes; // the end of the last .local, which a pointer may reach after its block
    uint32_t file, line;
} PtxBody;

enum ptx_stage {
    PTX_WHOLE_PROGRAM,
    PTX_UNIT_ALONE, // what is .extern is taken on trust
    PTX_SURVEY,     // the same, but bodies are skipped and shared names go into the link
    PTX_LINKING,
};

typedef struct {
    PtxLexer lexer;
    enum ptx_stage stage;
    struct ptx_link *link;
    uint32_t unit;
    enum ptx_linkage linkage; // of the declaration at hand
    PtxModule *module;
    uint32_t scope_start; // the first symbol of the innermost scope
    uint64_t constant_bytes;
    PtxSymbols instructions;
    PTX_LIST(const struct PtxForm *) forms;
    PtxBody body;
    PTX_LIST(uint8_t) initial_bytes;
} PtxParser;

// The link's record for the declaration at hand, or NULL if it concerns no other unit.
static inline struct ptx_linked_name *ptx_linked(const PtxParser *parser, PtxText name) {
    bool is_linked = parser->stage == PTX_LINKING && parser->linkage != PTX_UNIT_LOCAL;
    return is_linked ? ptx_link_find(parser->link, name) : NULL;
}

// What the next token names, or NULL.
static inline const PtxSymbol *ptx_peek_symbol(const PtxParser *parser, uint64_t *index) {
    if (parser->lexer.token.kind != PTX_WORD)
        return NULL;
    return ptx_symbol_resolve(&parser->module->symbols, parser->lexer.token.text, index);
}

// unit.c
void ptx_parse_unit(PtxParser *parser, const char *text);
void ptx_parse_source_file(PtxParser *parser);

// variable.c
bool ptx_type_named(PtxText name, PtxType *type);

// Parses a declaration up to its semicolon, if the next word is a state space.
bool ptx_parse_declaration(PtxParser *parser);

// Parses one .param of a heading. With no home it is a .callprototype's, and declares nothing.
struct ptx_shape ptx_parse_parameter(PtxParser *parser, enum ptx_home home);
void ptx_declare(PtxParser *parser, PtxSymbol symbol);
uint32_t ptx_new_registers(PtxParser *parser, uint32_t count);

// constant.c
typedef struct {
    int kind; // PTX_INTEGER, PTX_SINGLE or PTX_DOUBLE
    uint64_t bits;
} PtxConstant;

// Numbers, and the addresses of globals and functions.
PtxConstant ptx_parse_constant(PtxParser *parser);
uint64_t ptx_constant_as(PtxConstant constant, PtxType type);
uint64_t ptx_symbol_address(PtxParser *parser, const PtxSymbol *symbol);

// function.c. These go on from after .entry or .func, and after .callprototype.
void ptx_parse_function(PtxParser *parser, bool is_kernel);
const struct ptx_prototype *ptx_parse_call_prototype(PtxParser *parser);

// Makes a prototype of the body's `shapes`.
const struct ptx_prototype *ptx_own_prototype(PtxParser *parser, struct ptx_shape result);

// body.c: from after the opening brace.
void ptx_parse_body(PtxParser *parser);
uint32_t ptx_refer_to_label(PtxParser *parser);
uint32_t ptx_new_label(PtxParser *parser);

// decode.c
void ptx_index_instructions(PtxParser *parser);
void ptx_parse_instruction(PtxParser *parser, PtxText name);
PtxOp *ptx_emit(PtxParser *parser, PtxCode code);

// control.c and call.c: the operations that the parser adds itself.
void ptx_make_jump(PtxOp *op, uint32_t target);
void ptx_emit_function_end(PtxParser *parser);

// syscall.c
PtxSyscall *ptx_find_syscall(PtxModule *module, const char *name);

#endif
