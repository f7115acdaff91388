// LLVM has no option for most of a back end's combines, and no hook among them. But it reaches them
// through virtual functions of one object, so that object gets a table of functions of our own.
#include "startup/toolchain/ir/selection.h"
#include "startup/toolchain/ir/virtual_table.h"

#include <bitset>
#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Target/TargetMachine.h>

namespace {

using namespace llvm;
using Combiner = TargetLowering::DAGCombinerInfo;

std::vector<node_fix *> combine_fixes, lowering_fixes;
std::vector<bool (*)(node)> divergence_fixes;
SDValue (*llvms_combine)(const TargetLowering *, SDNode *, Combiner &);
SDValue (*llvms_lowering)(const TargetLowering *, SDValue, SelectionDAG &);
bool (*llvms_divergence)(const TargetLowering *, SDNode *, void *, void *);
std::bitset<ISD::BUILTIN_OP_END> llvm_combines;
// Of the step that is under way.
SelectionDAG *graph;
Combiner *combiner;

SDValue value_of(node wrapped) {
    return {static_cast<SDNode *>(wrapped.pointer), wrapped.result};
}

node node_of(SDValue value) {
    return {value.getNode(), value.getResNo()};
}

std::optional<SDValue> first_answer(ArrayRef<node_fix *> fixes, SDValue value) {
    for (node_fix *fix : fixes)
        if (node answer = fix(node_of(value)); answer.pointer || answer.result)
            return answer.pointer ? value_of(answer) : SDValue();
    return std::nullopt;
}

SDValue combine_as_llvm(SDNode *subject) {
    unsigned opcode = subject->getOpcode();
    return opcode >= llvm_combines.size() || llvm_combines[opcode]
               ? llvms_combine(&graph->getTargetLoweringInfo(), subject, *combiner)
               : SDValue();
}

SDValue combine(const TargetLowering *, SDNode *subject, Combiner &caller) {
    graph = &caller.DAG;
    combiner = &caller;
    std::optional<SDValue> answer = first_answer(combine_fixes, {subject, 0});
    return answer ? *answer : combine_as_llvm(subject);
}

SDValue lower(const TargetLowering *target, SDValue subject, SelectionDAG &dag) {
    graph = &dag;
    std::optional<SDValue> answer = first_answer(lowering_fixes, subject);
    return answer ? *answer : llvms_lowering(target, subject, dag);
}

bool diverges(const TargetLowering *target, SDNode *subject, void *function, void *uniformity) {
    return llvms_divergence(target, subject, function, uniformity) ||
           any_of(divergence_fixes, [&](auto *fix) { return fix({subject, 0}); });
}

// A back end is asked only about the operations that it has named.
void ask_about_everything(TargetLowering *target) {
    struct Unprotected : TargetLowering {
        using TargetLowering::setTargetDAGCombine;
    };
    for (unsigned opcode = 0; opcode < llvm_combines.size(); opcode++) {
        if (target->hasTargetDAGCombine(ISD::NodeType(opcode)))
            llvm_combines.set(opcode);
        (target->*&Unprotected::setTargetDAGCombine)(ISD::NodeType(opcode));
    }
}

void take_over(TargetLowering *target) {
    static VirtualTable table;
    if (!table.give_to(target))
        return;
    ask_about_everything(target);
    llvms_combine = table.replace(&TargetLowering::PerformDAGCombine, combine);
    llvms_lowering = table.replace(&TargetLowering::LowerOperation, lower);
    llvms_divergence = table.replace(&TargetLowering::isSDNodeSourceOfDivergence, diverges);
}

} // namespace

void add_selection_fix(LLVMTargetMachineRef machine, LLVMModuleRef program, selection_fix fix) {
    if (fix.on_combine)
        combine_fixes.push_back(fix.on_combine);
    if (fix.on_lowering)
        lowering_fixes.push_back(fix.on_lowering);
    if (fix.diverges)
        divergence_fixes.push_back(fix.diverges);
    // Functions with the same attributes share one.
    DenseSet<AttributeSet> seen;
    for (const Function &function : *unwrap(program)) {
        if (function.isDeclaration() || !seen.insert(function.getAttributes().getFnAttrs()).second)
            continue;
        auto *target = const_cast<TargetLowering *>(reinterpret_cast<TargetMachine *>(machine)
                                                        ->getSubtargetImpl(function)
                                                        ->getTargetLowering());
        take_over(target);
        if (fix.on_target)
            fix.on_target(reinterpret_cast<target_lowering *>(target));
    }
}

bool is_operation(node wrapped, const char *name) {
    // Every fix asks this of every node, so names are kept where the opcode decides them.
    static const char *names[UINT16_MAX + 1];
    const SDNode &subject = *static_cast<SDNode *>(wrapped.pointer);
    auto opcode = static_cast<uint16_t>(subject.getOpcode());
    if (opcode == ISD::INTRINSIC_WO_CHAIN || opcode == ISD::CONDCODE)
        return subject.getOperationName(graph) == name;
    if (!names[opcode])
        names[opcode] = strdup(subject.getOperationName(graph).c_str());
    return strcmp(names[opcode], name) == 0;
}

bool is_any_operation(node wrapped, const char *const *names) {
    return *names && (is_operation(wrapped, *names) || is_any_operation(wrapped, names + 1));
}

bool has_type(node wrapped, const char *name) {
    return value_of(wrapped).getValueType().getEVTString() == name;
}

bool is_vector(node wrapped) {
    return value_of(wrapped).getValueType().isVector();
}

unsigned width_of(node wrapped) {
    return static_cast<unsigned>(value_of(wrapped).getScalarValueSizeInBits());
}

node operand_of(node wrapped, unsigned index) {
    return node_of(value_of(wrapped).getOperand(index));
}

bool is_used(node wrapped) {
    return !value_of(wrapped).use_empty();
}

bool all_users(node wrapped, bool (*test)(node)) {
    return all_of(value_of(wrapped)->users(), [&](SDNode *user) { return test({user, 0}); });
}

bool fits_register(node wrapped) {
    return graph->getTargetLoweringInfo().isTypeLegal(value_of(wrapped).getValueType());
}

bool may_be_nan(node wrapped) {
    return !graph->isKnownNeverNaN(value_of(wrapped));
}

bool is_divergent(node wrapped) {
    return value_of(wrapped)->isDivergent();
}

bool reads_memory(node wrapped, unsigned space) {
    const auto *access = dyn_cast<MemSDNode>(value_of(wrapped));
    return access && access->readMem() && access->getAddressSpace() == space;
}

bool has_bits(node wrapped, uint64_t bits) {
    if (const auto *number = dyn_cast<ConstantFPSDNode>(value_of(wrapped)))
        return number->getValueAPF().bitcastToAPInt() == bits;
    const auto *number = dyn_cast<ConstantSDNode>(value_of(wrapped));
    return number && number->getAPIntValue() == bits;
}

unsigned signed_bits(node wrapped) {
    return graph->ComputeMaxSignificantBits(value_of(wrapped));
}

unsigned unsigned_bits(node wrapped) {
    return graph->computeKnownBits(value_of(wrapped)).countMaxActiveBits();
}

node hidden(node wrapped) {
    SDValue value = value_of(wrapped);
    return {graph->getMachineNode(TargetOpcode::COPY, SDLoc(value), value.getValueType(), value),
            0};
}

node hidden_signed(node wrapped, unsigned bits) {
    SDValue value = value_of(hidden(wrapped));
    return node_of(
        graph->getNode(ISD::AssertSext, SDLoc(value), value.getValueType(), value,
                       graph->getValueType(EVT::getIntegerVT(*graph->getContext(), bits))));
}

node with_operand(node wrapped, unsigned index, node operand) {
    SDNode *old = value_of(wrapped).getNode();
    SmallVector<SDValue> operands(old->op_values());
    operands[index] = value_of(operand);
    return node_of(
        graph->getNode(old->getOpcode(), SDLoc(old), old->getVTList(), operands, old->getFlags()));
}

static node with_logic(unsigned opcode, node wrapped, uint64_t mask) {
    SDValue value = value_of(wrapped);
    SDLoc place(value);
    auto bits = static_cast<unsigned>(value.getValueSizeInBits());
    EVT integer = EVT::getIntegerVT(*graph->getContext(), bits);
    SDValue masks =
        graph->getConstant(APInt::getSplat(bits, APInt(width_of(wrapped), mask)), place, integer);
    SDValue result =
        graph->getNode(opcode, place, integer, graph->getBitcast(integer, value), masks);
    return node_of(graph->getBitcast(value.getValueType(), value_of(hidden(node_of(result)))));
}

node with_bits_flipped(node wrapped, uint64_t mask) {
    return with_logic(ISD::XOR, wrapped, mask);
}

node with_bits_kept(node wrapped, uint64_t mask) {
    return with_logic(ISD::AND, wrapped, mask);
}

node unrolled(node wrapped) {
    return node_of(graph->UnrollVectorOp(value_of(wrapped).getNode()));
}

node combined_by_llvm(node wrapped) {
    return node_of(combine_as_llvm(value_of(wrapped).getNode()));
}

node lowered_by_llvm(node wrapped) {
    return node_of(llvms_lowering(&graph->getTargetLoweringInfo(), value_of(wrapped), *graph));
}
