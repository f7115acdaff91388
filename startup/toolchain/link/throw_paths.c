// Finds the calls that a C++ exception can leave on its way to a handler. Only those get a test and
// keep their cleanups: the callee must be able to throw, and a try block must be able to be in
// force. Anywhere else a throw ends the run where it is, as on the host.
#include "startup/toolchain/ir/call_graph.h"
#include "startup/toolchain/ir/library.h"
#include "startup/toolchain/language/exceptions.h"
#include "startup/toolchain/link/link.h"

#include <string.h>

// An attribute of functions, with one of these values.
static const char rule_key[] = "lanec-exceptions";
static const char is_left[] = "is left", tidies[] = "tidies", is_cxx[] = "C++";

// What the caller does about an exception.
enum role { PASSES, HANDLES, FORBIDS };

// From a function, or from the calls by pointer of one type.
struct edge {
    LLVMValueRef call; // NULL for the latter
    size_t from, to;
    enum role role;
    bool stops_all;
};

struct node {
    bool throws, may_run_in_try, has_edges;
};

// C programs call callbacks by wrong prototypes, so their calls by pointer have nodes of their own.
struct paths {
    struct call_graph strict, loose;
    struct reach to_thread_end;
    struct node *nodes;
    struct edge *edges;
    size_t edge_count;
};

static bool has_rule(LLVMValueRef function, const char *rule) {
    const char *own = string_attribute(function, rule_key);
    return own && strcmp(own, rule) == 0;
}

static bool looks_like_cxx(LLVMValueRef function) {
    return after_prefix(name_of(function), "_Z") || LLVMHasPersonalityFn(function);
}

// In C, and under -fno-exceptions, every call claims not to throw.
void note_throw_rules(LLVMModuleRef object) {
    LLVMValueRef personality = LLVMGetNamedFunction(object, "__gxx_personality_v0");
    const char *rule = LLVMGetNamedGlobal(object, SHARED_NAME(__lanec_left_by_exceptions)) ? is_left
                       : LLVMGetNamedGlobal(object, SHARED_NAME(__lanec_tidies_after_exceptions))
                           ? tidies
                       : personality && LLVMIsDeclaration(personality) ? is_cxx
                                                                       : NULL;
    struct values functions = rule ? definitions_of(object) : (struct values){0};
    for (size_t i = 0; i < functions.count; i++)
        if (rule != is_cxx || looks_like_cxx(functions.items[i]))
            set_string_attribute(functions.items[i], rule_key, rule);
}

// ---- Edges ----

static bool calls(LLVMValueRef step, const char *name) {
    return (LLVMIsACallInst(step) || LLVMIsAInvokeInst(step)) &&
           strcmp(name_of(LLVMGetCalledValue(step)), name) == 0;
}

static bool is_reachable(LLVMModuleRef program, const char *name) {
    return way_to(LLVMGetNamedFunction(program, name)).count;
}

static void read_clauses(struct edge *edge) {
    LLVMValueRef pad = LLVMGetFirstInstruction(LLVMGetUnwindDest(edge->call));
    while (LLVMIsAPHINode(pad))
        pad = LLVMGetNextInstruction(pad);
    for (unsigned i = 0; i < LLVMGetNumClauses(pad) && !edge->stops_all; i++) {
        enum clause_kind kind = kind_of_clause(LLVMGetClause(pad, i));
        edge->stops_all = kind == CATCHES_ALL || kind == TERMINATES;
        if (edge->role == PASSES && kind != ONLY_TIDIES)
            edge->role = kind == TERMINATES ? FORBIDS : HANDLES;
    }
}

static bool must_not_throw(LLVMValueRef call) {
    LLVMValueRef caller = function_of(call);
    if (!is_library_function(caller))
        return has_rule(caller, is_cxx) &&
               LLVMGetCallSiteEnumAttribute(call, FUNCTION_INDEX, attribute_kind("nounwind"));
    return !string_attribute(caller, rule_key) &&
           (is_call_by_pointer(call) ? !stays_in_library(call)
                                     : !is_library_function(LLVMGetCalledValue(call)));
}

static void add_edge(struct paths *paths, struct edge edge) {
    paths->edges = grow(paths->edges, paths->edge_count, sizeof edge);
    paths->edges[paths->edge_count++] = edge;
}

static size_t node_of_callee(struct paths *paths, LLVMValueRef call) {
    LLVMValueRef caller = function_of(call);
    bool is_loose =
        is_call_by_pointer(call) && !is_library_function(caller) && !looks_like_cxx(caller);
    const struct call_node *node = node_called_by(is_loose ? &paths->loose : &paths->strict, call);
    size_t index = node->index + (is_loose ? paths->strict.nodes.count : 0);
    if (!node->function && !paths->nodes[index].has_edges)
        for (size_t i = 0; i < node->callees.count; i++)
            add_edge(paths, (struct edge){.from = index, .to = node->callees.items[i]->index});
    paths->nodes[index].has_edges = true;
    return index;
}

// A catch (...) passes that on.
static bool may_end_thread(const struct paths *paths, LLVMValueRef call) {
    return calls(call, "__cxa_rethrow") ? has_function(&paths->to_thread_end, function_of(call))
                                        : calls_into(&paths->to_thread_end, call);
}

static void add_edges_of(struct paths *paths, const struct call_node *caller) {
    struct values steps = instructions_of(caller->function);
    bool resumes = false;
    for (size_t i = 0; i < steps.count; i++)
        resumes |= LLVMIsAResumeInst(steps.items[i]) != NULL;
    for (size_t i = 0; i < steps.count; i++) {
        LLVMValueRef call = steps.items[i];
        if (!node_called_by(&paths->strict, call) || calls(call, SHARED_NAME(__lanec_setjmp)))
            continue;
        struct edge edge = {call, caller->index, .to = node_of_callee(paths, call)};
        if (LLVMIsAInvokeInst(call))
            read_clauses(&edge);
        else if (must_not_throw(call))
            edge.role = FORBIDS;
        if (edge.role == PASSES && LLVMIsAInvokeInst(call) && may_end_thread(paths, call))
            edge.role = HANDLES;
        // The construction of a static has the clauses of its caller, and still passes all on.
        edge.stops_all = edge.role == FORBIDS || (edge.stops_all && !resumes);
        add_edge(paths, edge);
    }
}

static struct paths find_paths(LLVMModuleRef program) {
    struct paths paths = {.strict = build_call_graph(program, SAME_PARAMETER_COUNT),
                          .loose = build_call_graph(program, ANY_PROTOTYPE)};
    LLVMValueRef unwinder = LLVMGetNamedFunction(program, SHARED_NAME(__lanec_unwind_thread));
    struct values thread_ends = {&unwinder, way_to(unwinder).count > 0};
    paths.to_thread_end = reach_from(&paths.strict, thread_ends, TO_CALLERS);
    paths.nodes = allocate(paths.strict.nodes.count + paths.loose.nodes.count, sizeof(struct node));
    for (size_t i = 0; i < paths.strict.function_count; i++)
        add_edges_of(&paths, paths.strict.nodes.items[i]);
    return paths;
}

// ---- What follows from them ----

// Returns whether that is news.
static bool learn(bool *fact, bool holds) {
    bool is_news = holds && !*fact;
    *fact |= holds;
    return is_news;
}

static void find_throwers(const struct paths *paths, LLVMValueRef start) {
    paths->nodes[node_of(&paths->strict, start)->index].throws = true;
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (const struct edge *edge = paths->edges + paths->edge_count; edge-- > paths->edges;)
            has_news |= learn(&paths->nodes[edge->from].throws,
                              paths->nodes[edge->to].throws && !edge->stops_all);
    }
}

// A handler counts if its call can throw, and its function can run. Returns whether any does.
static bool settle_roles(const struct paths *paths) {
    bool catches = false, is_live = false;
    LLVMValueRef asked_about = NULL;
    for (struct edge *edge = paths->edges; edge < paths->edges + paths->edge_count; edge++) {
        if (!paths->nodes[edge->to].throws)
            edge->role = PASSES;
        if (edge->role != HANDLES)
            continue;
        if (asked_about != function_of(edge->call))
            is_live = way_to(asked_about = function_of(edge->call)).count;
        edge->role = is_live ? HANDLES : FORBIDS;
        catches |= is_live;
    }
    return catches;
}

static void find_what_runs_in_try(const struct paths *paths) {
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (const struct edge *edge = paths->edges; edge < paths->edges + paths->edge_count;
             edge++)
            has_news |= learn(&paths->nodes[edge->to].may_run_in_try,
                              edge->role == HANDLES || (edge->role == PASSES &&
                                                        paths->nodes[edge->from].may_run_in_try));
    }
}

static struct throw_plan start_plan(const struct paths *paths, const struct call_node *node) {
    return (struct throw_plan){node->function,
                               .may_run_in_try = paths->nodes[node->index].may_run_in_try,
                               .outlasts_throws = is_library_function(node->function) &&
                                                  !has_rule(node->function, is_left)};
}

static void plan_call(const struct paths *paths, const struct edge *edge, struct throw_plan *plan) {
    if (!paths->nodes[edge->to].throws || (edge->role != HANDLES && !plan->may_run_in_try))
        return;
    if (edge->role == HANDLES)
        add_value(&plan->awaited, edge->call);
    if (edge->role == FORBIDS)
        add_value(&plan->forbidden, edge->call);
    else if (!plan->outlasts_throws ||
             (!has_rule(plan->function, tidies) && may_end_thread(paths, edge->call)))
        add_value(&plan->tested, edge->call);
}

// The graph shows neither where a signal may come, nor where a jump may come from.
static void plan_sudden_arrivals(struct throw_plan *plan) {
    struct values steps = instructions_of(plan->function);
    for (size_t i = 0; i < steps.count; i++)
        if (calls(steps.items[i], SHARED_NAME(__lanec_call_handler)))
            add_value(&plan->forbidden, steps.items[i]);
        else if (calls(steps.items[i], SHARED_NAME(__lanec_setjmp)))
            add_value(&plan->set_jumps, steps.items[i]);
}

// The forms of new that cannot throw have asked whether the program has replaced the others.
static void drop_unused_ways_of_new(LLVMModuleRef program) {
    struct values functions = definitions_of(program);
    for (size_t i = 0; i < functions.count; i++)
        if (after_prefix(name_of(functions.items[i]), "_Zn"))
            run_function_passes(functions.items[i], "sccp");
}

// Returns whether the program catches anything.
static bool lower_program(LLVMModuleRef program, LLVMValueRef start) {
    drop_unused_ways_of_new(program);
    struct paths paths = find_paths(program);
    find_throwers(&paths, start);
    bool catches = settle_roles(&paths);
    find_what_runs_in_try(&paths);
    struct throw_plan *plans = allocate(paths.strict.function_count, sizeof *plans);
    for (size_t i = 0; i < paths.strict.function_count; i++)
        plans[i] = start_plan(&paths, paths.strict.nodes.items[i]);
    for (const struct edge *edge = paths.edges; edge < paths.edges + paths.edge_count; edge++)
        if (edge->call)
            plan_call(&paths, edge, &plans[edge->from]);
    struct values types = {0};
    for (size_t i = 0; i < paths.strict.function_count; i++) {
        if (catches)
            plan_sudden_arrivals(&plans[i]);
        lower_exceptions(plans[i], &types);
    }
    return catches;
}

void connect_throws(LLVMModuleRef program) {
    LLVMValueRef start = LLVMGetNamedFunction(program, SHARED_NAME(__lanec_throw_on));
    // A terminate handler may ask what was thrown.
    bool catches = start && (lower_program(program, start) ||
                             is_reachable(program, "__cxa_current_primary_exception") ||
                             is_reachable(program, "__cxa_current_exception_type"));
    define_constant(program, SHARED_NAME(__lanec_catches), integer(8, catches));
}
