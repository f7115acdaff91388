// Rules of NVIDIA's assembler that running the code would not need. Each fails through the lexer.
#ifndef SIM_PTX_RULES_H
#define SIM_PTX_RULES_H

#include "loader/sim/ptx/parser.h"

// The name must be one that PTX allows, and new in the innermost scope.
void ptx_check_new_symbol(const PtxParser *parser, const PtxSymbol *symbol);

// A function's heading, against the function's first.
void ptx_check_redeclaration(const PtxParser *parser, const PtxSymbol *function,
                             enum ptx_linkage linkage, const struct ptx_prototype *prototype);

void ptx_check_prototype(const PtxParser *parser, const struct ptx_prototype *prototype,
                         bool is_kernel);

// For a parameter that takes up room: an argument, or one of a function that is defined.
void ptx_check_parameter_alignment(const PtxParser *parser, struct ptx_shape shape);

void ptx_check_call(const PtxParser *parser, const PtxSymbol *callee,
                    const struct ptx_prototype *arguments);

enum ptx_use { PTX_AS_NUMBER, PTX_MOVED, PTX_CONVERTED, PTX_LOADED, PTX_STORED };

// A variable's or function's name as an operand of an instruction that names this home, if any.
void ptx_check_use(const PtxParser *parser, const PtxSymbol *symbol, enum ptx_use use,
                   enum ptx_home home);

#endif
