#include "loader/sim/ptx/link.h"

#include <stdlib.h>

struct ptx_linked_name *ptx_link_find(const struct ptx_link *link, struct ptx_text name) {
    const struct ptx_symbol *entry = ptx_symbol_find(&link->index, name);
    return entry ? &link->names.items[entry->value] : NULL;
}

// Returns what is wrong, or NULL.
static const char *conflict(const struct ptx_linked_name *known,
                            const struct ptx_linked_name *name) {
    if (known->home != name->home)
        return "has another memory space";
    if (known->linkage == PTX_VISIBLE && name->linkage == PTX_VISIBLE && known->unit != name->unit)
        return "is also defined";
    if (known->size == name->size || !known->size || !name->size)
        return NULL;
    if (name->home == PTX_NO_HOME)
        return "has another prototype";
    return known->linkage == PTX_COMMON && name->linkage == PTX_COMMON ? NULL : "has another size";
}

void ptx_link_declare(struct ptx_link *link, const struct ptx_lexer *lexer,
                      struct ptx_linked_name name) {
    struct ptx_linked_name *known = ptx_link_find(link, name.name);
    if (!known) {
        ptx_symbol_add(&link->index,
                       (struct ptx_symbol){.name = name.name, .value = link->names.count});
        *PTX_APPEND(link->names) = name;
        return;
    }
    const char *problem = conflict(known, &name);
    if (problem)
        ptx_refuse(lexer, "'%.*s' %s in %.60s", PTX_QUOTE(name.name), problem,
                   link->units[known->unit].name);
    if (name.linkage > known->linkage) {
        known->linkage = name.linkage;
        known->unit = name.unit;
    }
    if (name.size > known->size)
        known->size = name.size;
    if (name.alignment > known->alignment)
        known->alignment = name.alignment;
}

// Shared memory of no size is what a launch adds.
const struct ptx_linked_name *ptx_missing_variable(const struct ptx_link *link) {
    for (uint32_t i = 0; i < link->names.count; i++) {
        const struct ptx_linked_name *name = &link->names.items[i];
        if (name->linkage == PTX_EXTERN && name->home != PTX_NO_HOME &&
            !(name->home == PTX_HOME_SHARED && !name->size))
            return name;
    }
    return NULL;
}

struct walk {
    bool *is_reached;
    PTX_LIST(const struct ptx_function *) to_visit;
};

static void reach(struct walk *walk, const struct ptx_function *function) {
    if (walk->is_reached[ptx_function_index(function)])
        return;
    walk->is_reached[ptx_function_index(function)] = true;
    *PTX_APPEND(walk->to_visit) = function;
}

const struct ptx_function *ptx_missing_function(const struct ptx_module *module) {
    struct walk walk = {.is_reached = sim_new(module->functions.count, sizeof(bool))};
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->is_kernel || module->functions.items[i]->is_address_taken)
            reach(&walk, module->functions.items[i]);
    const struct ptx_function *missing = NULL;
    while (walk.to_visit.count && !missing) {
        const struct ptx_function *function = walk.to_visit.items[--walk.to_visit.count];
        if (!function->ops && !function->syscall)
            missing = function;
        for (uint32_t i = 0; function->ops && i < function->op_count; i++)
            if (function->ops[i].is_call && function->ops[i].call->callee)
                reach(&walk, function->ops[i].call->callee);
    }
    free(walk.is_reached);
    free(walk.to_visit.items);
    return missing;
}
