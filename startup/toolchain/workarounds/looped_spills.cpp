// On AMD, scalar registers are spilled into the lanes of a vector register. LLVM 22 declares that
// undefined just before its first spill, even inside a loop, and so loses what the last round left
// there: such as the mask of the lanes that have already left. Here it is declared before the loop.
#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/MachineCycleAnalysis.h>
#include <llvm/CodeGen/MachineDominators.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

using namespace llvm;

static bool starts_spill_register(MachineInstr &start) {
    if (!start.isImplicitDef() || !start.getOperand(0).getReg().isVirtual())
        return false;
    MachineFunction &function = *start.getMF();
    return any_of(function.getRegInfo().use_instructions(start.getOperand(0).getReg()),
                  [&](const MachineInstr &use) {
                      return function.getSubtarget().getInstrInfo()->getName(use.getOpcode()) ==
                             "SI_SPILL_S32_TO_VGPR";
                  });
}

void keep_spills_across_rounds(machine_function *wrapped, live_ranges *wrapped_ranges) {
    MachineFunction &function = *reinterpret_cast<MachineFunction *>(wrapped);
    LiveIntervals &ranges = *reinterpret_cast<LiveIntervals *>(wrapped_ranges);
    SmallVector<MachineInstr *> starts;
    for (MachineBasicBlock &block : drop_begin(function))
        for (MachineInstr &instruction : block)
            if (starts_spill_register(instruction))
                starts.push_back(&instruction);
    if (starts.empty())
        return;
    MachineDominatorTree dominators(function);
    MachineCycleInfo cycles;
    cycles.compute(function);
    for (MachineInstr *start : starts) {
        MachineBasicBlock *outside = start->getParent();
        while (cycles.getCycle(outside))
            outside = dominators.getNode(outside)->getIDom()->getBlock();
        if (outside == start->getParent())
            continue;
        ranges.RemoveMachineInstrFromMaps(*start);
        outside->splice(outside->getFirstTerminator(), start->getParent(), start);
        ranges.InsertMachineInstrInMaps(*start);
        ranges.removeInterval(start->getOperand(0).getReg());
        ranges.createAndComputeVirtRegInterval(start->getOperand(0).getReg());
    }
}
