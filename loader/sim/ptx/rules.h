// Rules of NVIDIA's assembler that running the code would not need. Each fails through the lexer.
#ifndef LOADER_SIM_PTX_RULES_H
#define LOADER_SIM_PTX_RULES_H

#include "loader/sim/ptx/parser.h"

// The name must be one that PTX allows, and new in the innermost scope.
void ptx_check_new_symbol(const struct ptx_parser *parser, const struct ptx_symbol *symbol);

// A function's heading, against the function's first.
void ptx_check_redeclaration(const struct ptx_parser *parser, const struct ptx_symbol *function,
                             enum ptx_linkage linkage, const struct ptx_prototype *prototype);

void ptx_check_prototype(const struct ptx_parser *parser, const struct ptx_prototype *prototype,
                         bool is_kernel);

// For a parameter that takes up room: an argument, or one of a function that is defined.
void ptx_check_parameter_alignment(const struct ptx_parser *parser, struct ptx_shape shape);

void ptx_check_call(const struct ptx_parser *parser, const struct ptx_symbol *callee,
                    const struct ptx_prototype *arguments);

enum ptx_use { PTX_AS_NUMBER, PTX_MOVED, PTX_CONVERTED, PTX_LOADED, PTX_STORED };

// A variable's or function's name as an operand of an instruction that names this home, if any.
void ptx_check_use(const struct ptx_parser *parser, const struct ptx_symbol *symbol,
                   enum ptx_use use, enum ptx_home home);

#endif
