// What must be known of an ensemble's program while its functions and variables still have their
// names and their kinds.
#include "startup/toolchain/ir/library.h"
#include "startup/toolchain/runtime/instances.h"
#include "startup/toolchain/runtime/thread_local_uses.h"

// An instance has one thread, so its thread-locals are variables like its others.
void make_thread_locals_plain(LLVMModuleRef program) {
    struct values variables = variables_of(program);
    for (size_t i = 0; i < variables.count; i++)
        if (LLVMIsThreadLocal(variables.items[i]))
            share_between_threads(variables.items[i]);
}

// The atomics of <lanec/gpu.h> are assembly on NVIDIA.
static bool has_assembly_on_memory(LLVMValueRef function) {
    struct values steps = instructions_of(function);
    for (size_t i = 0; i < steps.count; i++) {
        if (!LLVMIsACallInst(steps.items[i]) ||
            !LLVMIsAInlineAsm(LLVMGetCalledValue(steps.items[i])))
            continue;
        struct values operands = arguments_of(steps.items[i]);
        if (operands.count && LLVMGetTypeKind(LLVMTypeOf(operands.items[0])) == LLVMPointerTypeKind)
            return true;
    }
    return false;
}

static bool takes_locks(LLVMValueRef function) {
    static const char *const prefixes[] = {MEETING_PREFIXES, "omp_init_", "__kmpc_",
                                           "__lanec_omp_"};
    if (!is_library_function(function))
        return !is_startup_kernel(function) && has_assembly_on_memory(function);
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (after_prefix(name_of(function), prefixes[i]))
            return true;
    return false;
}

bool lends_locks(LLVMModuleRef program) {
    struct values functions = definitions_of(program);
    for (size_t i = 0; i < functions.count; i++)
        if (takes_locks(functions.items[i]))
            return true;
    return false;
}

static bool is_used_by_program(LLVMValueRef value) {
    struct values users = users_of(value);
    for (size_t i = 0; i < users.count; i++) {
        LLVMValueRef user = users.items[i];
        if (LLVMIsAInstruction(user) ? !is_library_function(function_of(user))
                                     : !LLVMIsAConstantExpr(user) || is_used_by_program(user))
            return true;
    }
    return false;
}

static bool sees_environment(LLVMModuleRef program) {
    enum { ENVP = 2 };
    LLVMValueRef main_function = LLVMGetNamedFunction(program, "main"),
                 variable = LLVMGetNamedGlobal(program, "environ");
    return (variable && is_used_by_program(variable)) ||
           (main_function && LLVMCountParams(main_function) > ENVP &&
            LLVMGetFirstUse(LLVMGetParam(main_function, ENVP)));
}

static bool awaits_record_locks(LLVMModuleRef program) {
    enum { COMMAND_ARGUMENT = 1, SET_LOCK_AND_WAIT = 7 };
    LLVMValueRef control = LLVMGetNamedFunction(program, "fcntl");
    struct values users = control ? users_of(control) : (struct values){0};
    for (size_t i = 0; i < users.count; i++) {
        if (!LLVMIsACallInst(users.items[i]) || LLVMGetCalledValue(users.items[i]) != control)
            return true;
        LLVMValueRef command = LLVMGetOperand(users.items[i], COMMAND_ARGUMENT);
        if (!LLVMIsAConstantInt(command) || LLVMConstIntGetZExtValue(command) == SET_LOCK_AND_WAIT)
            return true;
    }
    return false;
}

void find_instance_facts(LLVMModuleRef program) {
    define_constant(program, SHARED_NAME(__lanec_program_awaits_record_locks),
                    integer(8, awaits_record_locks(program)));
    define_constant(program, SHARED_NAME(__lanec_program_sees_environment),
                    integer(8, sees_environment(program)));
    bool lends = lends_locks(program);
    struct values variables = variables_of(program);
    for (size_t i = 0; i < variables.count; i++)
        // The second kind are the guards of C++'s statics.
        if (lends || after_prefix(name_of(variables.items[i]), "_ZGV"))
            mark_variable(variables.items[i], MAY_BE_LOCKED_MARK);
}
