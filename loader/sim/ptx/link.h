// The names that a module's units share, under nvlink's rules.
#ifndef LOADER_SIM_PTX_LINK_H
#define LOADER_SIM_PTX_LINK_H

#include "loader/sim/ptx/lexer.h"
#include "loader/sim/ptx/program.h"

// From the weakest claim on a name to the strongest.
enum ptx_linkage { PTX_UNIT_LOCAL, PTX_EXTERN, PTX_WEAK, PTX_COMMON, PTX_VISIBLE };

// What one declaration says, and then what all of them together say.
struct ptx_linked_name {
    struct ptx_text name;
    enum ptx_linkage linkage;
    enum ptx_home home; // none for a function
    uint32_t unit;      // whose definition counts
    uint64_t size;      // zero if not given; for a function, a hash of its prototype
    uint32_t alignment;

    bool is_placed;
    struct ptx_symbol symbol; // once it is placed
};

struct ptx_link {
    const struct ptx_unit *units;
    struct ptx_symbols index;
    PTX_LIST(struct ptx_linked_name) names;
};

// Fails through the lexer if the declaration is at odds with an earlier one.
void ptx_link_declare(struct ptx_link *link, const struct ptx_lexer *lexer,
                      struct ptx_linked_name name);

// Returns NULL unless the name has been declared.
struct ptx_linked_name *ptx_link_find(const struct ptx_link *link, struct ptx_text name);

// These return the first name that is missed, or NULL. A function is missed only if it can be
// reached from a kernel or through a pointer.
const struct ptx_linked_name *ptx_missing_variable(const struct ptx_link *link);
const struct ptx_function *ptx_missing_function(const struct ptx_module *module);

#endif
