#include "startup/toolchain/runtime/openmp_telling.h"

#include "startup/toolchain/ir/source_lines.h"
#include "startup/toolchain/runtime/openmp_loops.h"
#include "startup/toolchain/runtime/plain_copy.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

extern "C" {
#include "startup/toolchain/ir/library.h"
}

using namespace llvm;

namespace {

enum Meaning { HARMLESS, NEEDS_REGION, TELLS, TELLS_IF_USED };

// libc's functions, by the start of their names. The first that fits counts; any other is harmless.
const struct {
    const char *prefix;
    Meaning meaning;
    const char *what = nullptr; // else it is named
} meanings[] = {
    {"omp_get_wt", HARMLESS},
    {"omp_is_initial_device", HARMLESS},
    {"omp_get_num_devices", HARMLESS},
    {"omp_get_", TELLS_IF_USED},
    {"omp_", TELLS},
    {"__kmpc_global_thread_num", HARMLESS},
    {"__kmpc_push_", HARMLESS},
    {"__kmpc_end_", HARMLESS},
    {"__kmpc_for_static_fini", HARMLESS},
    {"__kmpc_barrier", NEEDS_REGION},
    {"__kmpc_single", NEEDS_REGION},
    {"__kmpc_master", NEEDS_REGION},
    {"__kmpc_taskgroup", NEEDS_REGION},
    {"__kmpc_task_reduction_get", NEEDS_REGION},
    {"__kmpc_omp_taskwait", NEEDS_REGION},
    {"__kmpc_omp_task", TELLS, "makes a task"},
    {"__kmpc_taskloop", TELLS, "has a taskloop that is not wide"},
    {"__kmpc_for_static", TELLS, "has sections, or a loop that is not wide"},
    {"__kmpc_dispatch", TELLS, "has a loop that is not wide"},
    {"__kmpc_flush", TELLS, "has a flush"},
    {"__kmpc_", TELLS, "has a construct that needs a team"},
    {SHARED_NAME(__lanec_omp_begin_critical), TELLS, "has a critical section"},
    {SHARED_NAME(__lanec_omp_reduce), TELLS, "reduces what each thread has computed"},
    {SHARED_NAME(__lanec_omp_run_whole_loop), NEEDS_REGION},
    {SHARED_NAME(__lanec_omp_lanes_for), NEEDS_REGION},
    {"__lanec_omp_", HARMLESS},
    {"pthread_", TELLS},
    {"thrd_sleep", HARMLESS},
    {"thrd_", TELLS},
    {"mtx_", TELLS},
    {"cnd_", TELLS},
    {"tss_", TELLS},
    {"sem_", TELLS},
    {"call_once", TELLS},
    {"sched_", TELLS},
    {"gettid", TELLS},
    {"flockfile", TELLS},
    {"ftrylockfile", TELLS},
    {"MPI_Wti", HARMLESS},
    {"MPI_", TELLS},
    {"lanec_", TELLS},
    {"__cxa_thread_atexit", TELLS},
    {"longjmp", TELLS},
    {"_longjmp", TELLS},
    {"siglongjmp", TELLS},
    {SHARED_NAME(__lanec_longjmp), TELLS, "calls longjmp"},
};

// What they go on to call is no part of an iteration. A throw calls only std::terminate.
const char *const endings[] = {ENDING_FUNCTIONS, "__cxa_throw", "__cxa_rethrow",
                               "__cxa_rethrow_primary_exception", SHARED_NAME(__lanec_throw_on)};

bool is_of_library(const Function &function) {
    return function.isDeclaration() || is_library_function(wrap(&function));
}

bool is_of_openmp(StringRef name) {
    return name.starts_with("__kmpc_") || name.starts_with("__lanec_omp_") ||
           name.ends_with("_wide");
}

// Only OpenMP's runtime calls these, whatever their prototypes suggest.
bool is_outlined(const Function &function) {
    return function.hasFnAttribute(WIDE_JOB_ATTRIBUTE) ||
           function.hasFnAttribute(OPENMP_REGION_ATTRIBUTE) ||
           function.getName().contains(".omp") || function.getName().starts_with(".red_");
}

bool starts_region(const Instruction &step) {
    return callee_name(step) == SHARED_NAME(__lanec_omp_parallel) ||
           callee_name(step) == SHARED_NAME(__lanec_omp_teams);
}

bool ends_run(const Instruction &step) {
    return isa<UnreachableInst>(step.getParent()->getTerminator());
}

std::string at(const Instruction &step, const Twine &what) {
    const DebugLoc &line = step.getDebugLoc();
    return ("it " + what).str() +
           (line && line.getLine() ? " at " + place_of(line, *step.getFunction()) : "");
}

const Value *thread_local_in(const Value *value) {
    if (const auto *variable = dyn_cast<GlobalVariable>(value))
        return variable->isThreadLocal() ? variable : nullptr;
    const auto *expression = dyn_cast<ConstantExpr>(value);
    return expression ? thread_local_in(expression->getOperand(0)) : nullptr;
}

// Mathematics has operands, and no effect.
bool is_gpus_own(const CallInst &call) {
    if (call.isInlineAsm())
        return !cast<InlineAsm>(call.getCalledOperand())->getAsmString().empty();
    const Function *callee = call.getCalledFunction();
    return callee && callee->isTargetIntrinsic() &&
           (call.arg_empty() || call.isConvergent() || !call.doesNotAccessMemory() ||
            callee->getName().contains("mbcnt"));
}

// Its only effect is on errno.
bool is_mathematics(const CallInst &call) {
    auto is_real = [](const Value *value) { return value->getType()->isFloatingPointTy(); };
    return any_of(call.args(), is_real) &&
           none_of(call.args(), [](const Value *value) { return value->getType()->isPointerTy(); });
}

Value *as_lone_thread(CallInst &call) {
    return callee_name(call) == SHARED_NAME(__lanec_omp_role)
               ? ConstantInt::get(call.getType(), OPENMP_IS_ALONE)
               : nullptr;
}

// As any thread but the first would, if all the loops were wide.
Value *as_other_thread(CallInst &call) {
    StringRef name = callee_name(call);
    if (name == SHARED_NAME(__lanec_omp_role))
        return ConstantInt::get(call.getType(), isa<Function>(call.getArgOperand(0))
                                                    ? OPENMP_IN_TEAM
                                                    : OPENMP_IS_ABSENT);
    if (name == SHARED_NAME(__lanec_omp_agree)) { // its argument must stay in sight
        call.replaceAllUsesWith(ConstantInt::getTrue(call.getType()));
        return nullptr;
    }
    if (name == SHARED_NAME(__lanec_omp_team_may_go_wide))
        return ConstantInt::getTrue(call.getType());
    return name == "__kmpc_single" || name == "__kmpc_master"
               ? Constant::getNullValue(call.getType())
               : nullptr;
}

// Then a loop might be given its address, and its lanes would share what each thread had alone.
Instruction *exposure_of(AllocaInst &local) {
    for (auto [kind, step, operand] : accesses_to(local))
        if (kind == Access::CALL && !ends_run(*step) && !is_of_openmp(callee_name(*step)))
            return step;
    return nullptr;
}

} // namespace

Survey::Survey(Module &program)
    : graph(build_call_graph(wrap(&program), SAME_PARAMETER_COUNT)),
      watchers(find_watchers(graph)) {}

// The first functions of the program's that libc, or a call by pointer, leads to.
const Survey::Functions &Survey::program_behind(call_node &start) {
    auto [entry, is_new] = targets.try_emplace(&start);
    SetVector<call_node *> nodes;
    if (is_new)
        nodes.insert(&start);
    for (size_t next = 0; next < nodes.size(); next++) {
        auto *function = cast_or_null<Function>(unwrap(nodes[next]->function));
        if (function && !is_of_library(*function)) {
            if (!is_outlined(*function))
                entry->second.insert(function);
        } else if (!function || (!is_of_openmp(function->getName()) &&
                                 !is_contained(endings, function->getName()))) {
            nodes.insert_range(ArrayRef(nodes[next]->callees.items, nodes[next]->callees.count));
        }
    }
    return entry->second;
}

// A task's functions count from where it is made.
Survey::Functions Survey::callees_of(Instruction &step) {
    Functions callees;
    for (Use &operand : step.operands())
        if (auto *function = dyn_cast<Function>(operand);
            function && !is_of_library(*function) && !starts_region(step) &&
            (is_outlined(*function) ||
             (isa<CallBase>(step) && cast<CallBase>(step).isCallee(&operand))))
            callees.insert(function);
    if (call_node *node = node_called_by(&graph, wrap(&step));
        node && (!node->function || is_library_function(node->function)))
        callees.insert_range(program_behind(*node));
    return callees;
}

void Survey::note_call(Findings &found, CallInst &call) {
    SmallVector<const Function *> called;
    if (const Function *callee = dyn_cast<Function>(call.getCalledOperand()))
        called.push_back(callee);
    else if (call_node *pointer = node_called_by(&graph, wrap(&call)))
        for (call_node *node : ArrayRef(pointer->callees.items, pointer->callees.count))
            called.push_back(unwrap<Function>(node->function));
    for (const Function *callee : called) {
        StringRef name = callee->getName();
        const auto *row =
            find_if(meanings, [&](const auto &each) { return name.starts_with(each.prefix); });
        if (!is_of_library(*callee) || row == std::end(meanings))
            continue;
        if (row->meaning == NEEDS_REGION)
            found.needs_region = at(call, "has another OpenMP construct");
        if (found.tells.empty() &&
            (row->meaning == TELLS || (row->meaning == TELLS_IF_USED && !call.use_empty())))
            found.tells = at(call, row->what ? row->what : "calls " + name.str());
    }
    if (is_gpus_own(call))
        found.tells = at(call, "uses the GPU's own instructions");
    if (starts_region(call))
        found.regions.insert(cast<Function>(call.getArgOperand(0)));
    if (callee_name(call) == SHARED_NAME(__lanec_omp_only_read) && !only_reads(call, 0))
        found.tells =
            "a function that it calls may change private data, which outlives an iteration";
}

const Survey::Findings &Survey::findings_in(Function &function) {
    auto [entry, is_new] = findings.try_emplace(&function);
    Findings &found = entry->second;
    if (!is_new)
        return found;
    PlainCopy copy(function, as_lone_thread);
    for (Instruction &step : instructions(copy.function)) {
        for (Function *callee : callees_of(step))
            (callee->hasFnAttribute(WIDE_JOB_ATTRIBUTE) ? found.jobs : found.callees)
                .insert(callee);
        if (auto *call = dyn_cast<CallInst>(&step))
            note_call(found, *call);
        for (Value *operand : step.operand_values())
            if (const Value *variable = thread_local_in(operand))
                found.tells = at(step, Twine("uses the thread-local '") +
                                           readable_name(name_of(wrap(variable))) + "'");
    }
    if (const Instruction *wait = find_wait(watchers, function, *copy.function))
        found.tells = at(*wait, "may wait for another thread");
    return found;
}

Survey::Functions Survey::reached_from(Function &start) {
    Functions reached;
    reached.insert(&start);
    for (size_t next = 0; next < reached.size(); next++)
        reached.insert_range(findings_in(*reached[next]).callees);
    return reached;
}

std::string Survey::what_tells(Function &start, bool is_job) {
    for (Function *function : reached_from(start)) {
        const Findings &found = findings_in(*function);
        if (!found.tells.empty())
            return found.tells;
        if (is_job && !found.needs_region.empty())
            return found.needs_region;
        if (any_of(found.jobs, [&](Function *job) { return !why_narrow(*job).empty(); }))
            return "it has a loop that is not wide";
        if (any_of(found.regions, [&](Function *region) { return !why_team(*region).empty(); }))
            return "it starts a region that has a team";
    }
    return {};
}

bool Survey::only_reads(Value &address, unsigned depth) {
    constexpr unsigned DEEPEST = 8;
    return all_of(accesses_to(address), [&](const Access &access) {
        auto *call = dyn_cast<CallInst>(access.step);
        Function *callee = call ? call->getCalledFunction() : nullptr;
        if (access.kind != Access::CALL || !callee)
            return access.kind == Access::READ;
        unsigned index = access.operand;
        if (call->onlyReadsMemory(index) && call->doesNotCapture(index))
            return true;
        return !callee->isDeclaration() && index < callee->arg_size() && depth < DEEPEST &&
               only_reads(*PlainCopy(*callee).function->getArg(index), depth + 1);
    });
}

// Whether nobody could notice that other threads than the first have not taken the step.
bool Survey::is_harmless(Instruction &step) {
    if (!step.mayWriteToMemory() || isa<LoadInst, FenceInst>(step) || step.isLifetimeStartOrEnd())
        return true;
    if (isa<StoreInst, MemIntrinsic>(step)) {
        SmallVector<const Value *> objects;
        getUnderlyingObjects(step.getOperand(isa<StoreInst>(step) ? 1 : 0), objects, nullptr, 0);
        return all_of(objects, IsaPred<AllocaInst>);
    }
    auto *call = dyn_cast<CallInst>(&step);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    if (!callee)
        return false;
    if (!is_of_library(*callee))
        return effect_on_other_threads(*callee).empty();
    StringRef name = callee->getName();
    return is_mathematics(*call) || name.starts_with("omp_get_") ||
           (callee->isIntrinsic() &&
            (call->onlyAccessesInaccessibleMemory() || name.starts_with("llvm.stack"))) ||
           is_contained({"__kmpc_global_thread_num", "__kmpc_barrier", "__kmpc_omp_taskwait",
                         "__kmpc_push_num_threads", "__kmpc_push_proc_bind",
                         SHARED_NAME(__lanec_omp_agree)},
                        name);
}

const std::string &Survey::effect_on_other_threads(Function &function) {
    auto [entry, is_new] = effects.try_emplace(&function, "it is recursive");
    if (!is_new)
        return entry->second;
    PlainCopy copy(function, as_other_thread);
    for (Instruction &step : instructions(copy.function)) {
        if (!ends_run(step) && !is_harmless(step))
            return entry->second = at(step, "has work for every thread");
        if (auto *local = dyn_cast<AllocaInst>(&step))
            if (Instruction *exposure = exposure_of(*local))
                return entry->second = at(*exposure, "hands on the address of private data");
    }
    return entry->second = "";
}

// Whatever comes back to itself has a team at one level at most, and is not wide at the others.
const std::string &Survey::why_narrow(Function &job) {
    auto [entry, is_new] = verdicts.try_emplace(&job, "it is recursive");
    return is_new ? entry->second = what_tells(job, true) : entry->second;
}

const std::string &Survey::why_team(Function &region) {
    auto [entry, is_new] = verdicts.try_emplace(&region, "it is recursive");
    if (!is_new)
        return entry->second;
    std::string reason = has_wide_loop(region) ? what_tells(region, false) : "it has no wide loop";
    return entry->second = reason.empty() ? effect_on_other_threads(region) : reason;
}

bool Survey::has_wide_loop(Function &region) {
    return any_of(reached_from(region), [&](Function *function) {
        const Findings &found = findings_in(*function);
        return any_of(found.jobs, [&](Function *job) { return why_narrow(*job).empty(); }) ||
               any_of(found.regions, [&](Function *inner) { return why_team(*inner).empty(); });
    });
}

Survey::Functions Survey::run_by(Function &start) {
    Functions reached;
    reached.insert(&start);
    for (size_t next = 0; next < reached.size(); next++)
        for (Instruction &step : instructions(reached[next]))
            reached.insert_range(callees_of(step));
    return reached;
}

bool Survey::may_wait(Function &function) {
    return any_of(instructions(function),
                  [](const Instruction &step) {
                      StringRef name = callee_name(step);
                      return name.contains("_lock") || name.ends_with("wait") ||
                             name.ends_with("_join");
                  }) ||
           (has_function(&watchers, wrap(&function)) &&
            find_wait(watchers, function, *PlainCopy(function).function));
}

bool Survey::is_costly(Function &job) {
    SetVector<call_node *> nodes;
    nodes.insert(node_of(&graph, wrap(&job)));
    for (size_t next = 0; next < nodes.size(); next++) {
        if (!nodes[next]->function) {
            nodes.insert_range(ArrayRef(nodes[next]->callees.items, nodes[next]->callees.count));
            continue;
        }
        auto *function = unwrap<Function>(nodes[next]->function);
        StringRef name = function->getName();
        if (is_contained({COSTLY_FUNCTIONS}, name))
            return true;
        if (is_of_openmp(name))
            continue;
        for (Instruction &step : instructions(function))
            if (call_node *callee = node_called_by(&graph, wrap(&step)); callee && !ends_run(step))
                nodes.insert(callee);
    }
    return false;
}
