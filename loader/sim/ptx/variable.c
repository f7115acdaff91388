// Declarations of registers, variables and parameters.
#include "loader/sim/ptx/rules.h"

#include <inttypes.h>

enum { MOST_REGISTERS = 1 << 23, MOST_FRAME_BYTES = 1 << 30, MOST_SHARED_BYTES = 1 << 20 };
enum { MOST_ALIGNMENT = 1 << 24, MOST_INITIAL_BYTES = 1 << 30, MOST_CONSTANT_BYTES = 1 << 16 };
#define MOST_VARIABLE_BYTES (UINT64_C(1) << 40)

struct variable {
    struct ptx_text name;
    struct ptx_type type;
    uint32_t alignment;
    uint64_t size;
    bool is_array;
};

bool ptx_type_named(struct ptx_text name, struct ptx_type *type) {
    static const char kinds[] = {
        [PTX_BITS] = 'b', [PTX_UNSIGNED] = 'u', [PTX_SIGNED] = 's', [PTX_FLOAT] = 'f'};
    if (ptx_text_is(name, "pred")) {
        *type = (struct ptx_type){PTX_PREDICATE, 1, false};
        return true;
    }
    const char *letter = name.length > 1 ? memchr(kinds, name.start[0], sizeof kinds) : NULL;
    if (!letter)
        return false;
    bool is_bfloat = *letter == 'b' && name.start[1] == 'f';
    struct ptx_text width = {name.start + 1 + is_bfloat, name.length - 1 - is_bfloat};
    type->kind = is_bfloat ? PTX_BFLOAT : (uint8_t)(letter - kinds);
    type->is_pair = type->kind >= PTX_FLOAT && ptx_text_is(width, "16x2");
    if (type->is_pair || ptx_text_is(width, "16"))
        type->bits = 16;
    else if (ptx_text_is(width, "8") && type->kind < PTX_FLOAT)
        type->bits = 8;
    else if (!is_bfloat && (ptx_text_is(width, "32") || ptx_text_is(width, "64")))
        type->bits = width.start[0] == '3' ? 32 : 64;
    else
        return false;
    return true;
}

static uint32_t parse_alignment(struct ptx_lexer *lexer) {
    uint32_t alignment = ptx_expect_count(lexer, MOST_ALIGNMENT);
    if (!alignment || alignment & (alignment - 1))
        ptx_refuse(lexer, "the alignment %" PRIu32 " is not a power of two", alignment);
    return alignment;
}

static bool starts_with_dot(const struct ptx_lexer *lexer) {
    return lexer->token.kind == PTX_WORD && lexer->token.text.start[0] == '.';
}

// Everything between the state space and the name.
static struct variable parse_element(struct ptx_lexer *lexer) {
    struct variable variable = {0};
    uint32_t vector = 1;
    bool is_pointer = false; // what follows .ptr describes the memory pointed to
    while (starts_with_dot(lexer)) {
        struct ptx_text word = ptx_next(lexer).text;
        struct ptx_text name = {word.start + 1, word.length - 1};
        if (name.length >= 5 && !memcmp(name.start + name.length - 5, "align", 5)) {
            uint32_t alignment = parse_alignment(lexer);
            variable.alignment = is_pointer || name.length > 5 ? variable.alignment : alignment;
        } else if (ptx_text_is(name, "v2") || ptx_text_is(name, "v4")) {
            vector = (uint32_t)(name.start[1] - '0');
        } else if (!strncmp(name.start, "ptr", 3)) {
            is_pointer = true;
        } else if (!is_pointer && !ptx_type_named(name, &variable.type)) {
            ptx_refuse(lexer, "the type or attribute '%.*s' is not simulated", PTX_QUOTE(word));
        }
    }
    if (!variable.type.bits)
        ptx_refuse_expecting(lexer, "a type");
    variable.size = vector * ptx_type_bytes(variable.type);
    if (!variable.alignment)
        variable.alignment = (uint32_t)variable.size;
    return variable;
}

// A dimension of zero is the same as none: the size is then zero.
static struct variable parse_name_and_dimensions(struct ptx_lexer *lexer,
                                                 struct variable variable) {
    variable.name = ptx_expect(lexer, PTX_WORD).text;
    for (; ptx_accept(lexer, '['); ptx_expect(lexer, ']')) {
        uint64_t count = lexer->token.kind == ']' ? 0 : ptx_expect(lexer, PTX_INTEGER).value;
        if (__builtin_mul_overflow(variable.size, count, &variable.size) ||
            variable.size > MOST_VARIABLE_BYTES)
            ptx_refuse(lexer, "'%.*s' is too large", PTX_QUOTE(variable.name));
        variable.is_array = true;
    }
    return variable;
}

void ptx_declare(struct ptx_parser *parser, struct ptx_symbol symbol) {
    ptx_check_new_symbol(parser, &symbol);
    if (!parser->body.function)
        symbol.name.start = ptx_own_text(parser->module, symbol.name);
    ptx_symbol_add(&parser->module->symbols, symbol);
}

static struct ptx_shape shape_of(struct variable variable) {
    return (struct ptx_shape){variable.size, variable.alignment, variable.is_array,
                              variable.type.kind == PTX_FLOAT};
}

static void declare(struct ptx_parser *parser, struct variable variable, enum ptx_symbol_kind kind,
                    uint64_t value, enum ptx_home home) {
    ptx_declare(parser, (struct ptx_symbol){.name = variable.name,
                                            .kind = kind,
                                            .value = value,
                                            .shape = shape_of(variable),
                                            .home = (uint8_t)home,
                                            .linkage = (uint8_t)parser->linkage});
}

static void require_size(const struct ptx_parser *parser, struct variable variable) {
    if (!variable.size)
        ptx_refuse(&parser->lexer, "'%.*s' has no size", PTX_QUOTE(variable.name));
}

uint32_t ptx_new_registers(struct ptx_parser *parser, uint32_t count) {
    if (count > MOST_REGISTERS - parser->body.register_count)
        ptx_refuse(&parser->lexer, "a function may have %d registers at most", MOST_REGISTERS);
    parser->body.register_count += count;
    return parser->body.register_count - count;
}

static void declare_register(struct ptx_parser *parser, struct variable variable) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (variable.is_array || variable.size != ptx_type_bytes(variable.type))
        ptx_refuse(lexer, "vector registers are not simulated");
    bool numbered = ptx_accept(lexer, '<');
    uint32_t count = numbered ? ptx_expect_count(lexer, MOST_REGISTERS) : 1;
    if (numbered)
        ptx_expect(lexer, '>');
    variable.size = count;
    declare(parser, variable, numbered ? PTX_SYMBOL_REGISTERS : PTX_SYMBOL_REGISTER,
            ptx_new_registers(parser, count), PTX_NO_HOME);
}

static void declare_on_stack(struct ptx_parser *parser, struct variable variable,
                             enum ptx_home home) {
    struct ptx_body *body = &parser->body;
    uint64_t offset = ptx_align(body->frame_bytes, variable.alignment);
    if (offset + variable.size > MOST_FRAME_BYTES)
        ptx_refuse(&parser->lexer, "'%.*s' does not fit on a stack", PTX_QUOTE(variable.name));
    body->frame_bytes = (uint32_t)(offset + variable.size);
    if (body->frame_bytes > body->function->frame_bytes)
        body->function->frame_bytes = body->frame_bytes;
    if (variable.alignment > body->function->frame_alignment)
        body->function->frame_alignment = variable.alignment;
    declare(parser, variable, PTX_SYMBOL_LOCAL, offset, home);
}

static void declare_in_body(struct ptx_parser *parser, struct variable variable,
                            enum ptx_home home) {
    require_size(parser, variable);
    declare_on_stack(parser, variable, home);
    if (home == PTX_HOME_LOCAL)
        parser->body.lasting_bytes = parser->body.frame_bytes;
    else
        ptx_check_parameter_alignment(parser, shape_of(variable));
}

struct ptx_shape ptx_parse_parameter(struct ptx_parser *parser, enum ptx_home home) {
    struct ptx_lexer *lexer = &parser->lexer;
    if (!ptx_accept_word(lexer, ".param"))
        ptx_refuse_expecting(lexer, ".param");
    struct variable variable = parse_name_and_dimensions(lexer, parse_element(lexer));
    if (home)
        declare_on_stack(parser, variable, home);
    return shape_of(variable);
}

static uint64_t allocate_shared(struct ptx_parser *parser, struct variable variable) {
    uint64_t offset = ptx_align(parser->module->shared_bytes, variable.alignment);
    if (offset + variable.size > MOST_SHARED_BYTES)
        ptx_refuse(&parser->lexer, "'%.*s' does not fit in shared memory",
                   PTX_QUOTE(variable.name));
    parser->module->shared_bytes = (uint32_t)(offset + variable.size);
    return offset;
}

// Braces only group, so the values are taken in a row.
static void parse_initial_bytes(struct ptx_parser *parser, struct ptx_type type) {
    struct ptx_lexer *lexer = &parser->lexer;
    uint64_t depth = 0;
    do {
        while (ptx_accept(lexer, '{'))
            depth++;
        if (!depth || lexer->token.kind != '}') {
            uint64_t bits = ptx_constant_as(ptx_parse_constant(parser), type);
            for (unsigned i = 0; i < (unsigned)type.bits << type.is_pair; i += 8)
                *PTX_APPEND(parser->initial_bytes) = (uint8_t)(bits >> i);
        }
        if (parser->initial_bytes.count > MOST_INITIAL_BYTES)
            ptx_refuse(lexer, "an initialiser may have %d bytes at most", MOST_INITIAL_BYTES);
        while (depth && ptx_accept(lexer, '}'))
            depth--;
    } while (depth && ptx_expect(lexer, ',').kind);
}

static uint64_t allocate_global(struct ptx_parser *parser, struct variable variable,
                                enum sim_memory_kind kind) {
    if (!parser->module->device)
        return 0;
    // PTX has no narrow atomics, so compilers use the whole word that holds a byte.
    uint64_t whole_words = (variable.size + 3) / 4 * 4;
    uint64_t address =
        sim_allocate_zeroed(parser->module->device, kind, whole_words, variable.alignment);
    if (!address) {
        parser->lexer.error->kind = PTX_OUT_OF_MEMORY;
        ptx_refuse(&parser->lexer, "the device has no room for the %" PRIu64 " bytes of '%.*s'",
                   variable.size, PTX_QUOTE(variable.name));
    }
    return *PTX_APPEND(parser->module->variables) = address;
}

static struct ptx_symbol allocate(struct ptx_parser *parser, struct variable variable,
                                  enum ptx_home home) {
    if (home == PTX_HOME_SHARED)
        return (struct ptx_symbol){.kind = PTX_SYMBOL_SHARED,
                                   .value = allocate_shared(parser, variable)};
    if (home == PTX_HOME_CONST && (parser->constant_bytes += variable.size) > MOST_CONSTANT_BYTES)
        ptx_refuse(&parser->lexer, "'%.*s' does not fit in constant memory",
                   PTX_QUOTE(variable.name));
    enum sim_memory_kind kind = home == PTX_HOME_CONST ? SIM_MEMORY_CONSTANT : SIM_MEMORY_DEVICE;
    return (struct ptx_symbol){.kind = PTX_SYMBOL_GLOBAL,
                               .value = allocate_global(parser, variable, kind)};
}

static struct ptx_symbol find_place(struct ptx_parser *parser, struct variable variable,
                                    enum ptx_home home) {
    struct ptx_linked_name *linked = ptx_linked(parser, variable.name, home);
    if (linked && linked->linkage != PTX_EXTERN) {
        if (!linked->is_placed) {
            variable.size = linked->size;
            variable.alignment = linked->alignment;
            linked->symbol = allocate(parser, variable, home);
            linked->symbol.name = ptx_text(ptx_own_text(parser->module, variable.name));
            linked->is_placed = true;
        }
        return linked->symbol;
    }
    if (parser->linkage != PTX_EXTERN)
        return allocate(parser, variable, home);
    if (home == PTX_HOME_SHARED && (linked || parser->stage == PTX_WHOLE_PROGRAM))
        return (struct ptx_symbol){.kind = PTX_SYMBOL_DYNAMIC_SHARED};
    return (struct ptx_symbol){.kind = parser->stage == PTX_WHOLE_PROGRAM ? PTX_SYMBOL_UNDEFINED
                                                                          : PTX_SYMBOL_GLOBAL};
}

static uint64_t place(struct ptx_parser *parser, struct variable variable, enum ptx_home home) {
    if (parser->stage == PTX_SURVEY && parser->linkage != PTX_UNIT_LOCAL)
        ptx_link_declare(parser->link, &parser->lexer,
                         (struct ptx_linked_name){variable.name, parser->linkage, home,
                                                  parser->unit, variable.size,
                                                  .alignment = variable.alignment});
    struct ptx_symbol symbol = find_place(parser, variable, home);
    declare(parser, variable, symbol.kind, symbol.value, home);
    return symbol.value;
}

// The name is declared last, since PTX does not let an initialiser use its own variable.
static void define_static(struct ptx_parser *parser, struct variable variable, enum ptx_home home) {
    parser->initial_bytes.count = 0;
    if (home != PTX_HOME_SHARED && ptx_accept(&parser->lexer, '='))
        parse_initial_bytes(parser, variable.type);
    if (!variable.size)
        variable.size = parser->initial_bytes.count;
    require_size(parser, variable);
    if (parser->initial_bytes.count > variable.size)
        ptx_refuse(&parser->lexer, "'%.*s' has too many initial values", PTX_QUOTE(variable.name));
    uint64_t address = place(parser, variable, home);
    const struct ptx_linked_name *linked = ptx_linked(parser, variable.name, home);
    if (parser->module->device && (!linked || linked->unit == parser->unit))
        sim_copy(address, (uintptr_t)parser->initial_bytes.items, parser->initial_bytes.count);
}

bool ptx_parse_declaration(struct ptx_parser *parser) {
    static const char *const names[] = {
        [PTX_NO_HOME] = ".reg",      [PTX_HOME_GLOBAL] = ".global",
        [PTX_HOME_CONST] = ".const", [PTX_HOME_SHARED] = ".shared",
        [PTX_HOME_LOCAL] = ".local", [PTX_HOME_ARGUMENT] = ".param"};
    struct ptx_lexer *lexer = &parser->lexer;
    enum ptx_home home = parser->body.function ? PTX_NO_HOME : PTX_HOME_GLOBAL;
    enum ptx_home last = parser->body.function ? PTX_HOME_ARGUMENT : PTX_HOME_SHARED;
    while (home <= last && !ptx_accept_word(lexer, names[home]))
        home++;
    if (home > last)
        return false;
    struct variable element = parse_element(lexer);
    do {
        struct variable variable = parse_name_and_dimensions(lexer, element);
        if (home == PTX_NO_HOME)
            declare_register(parser, variable);
        else if (home >= PTX_HOME_LOCAL)
            declare_in_body(parser, variable, home);
        else if (parser->linkage == PTX_EXTERN)
            place(parser, variable, home);
        else
            define_static(parser, variable, home);
    } while (ptx_accept(lexer, ','));
    ptx_expect(lexer, ';');
    return true;
}
