// On AMD, scalar registers are spilled into the lanes of a vector register, and that in turn is
// spilled with every lane on. LLVM 22 lets it share a slot with a value that is dead on this side
// of a branch, though lanes that took the other side still need theirs. Here it gets a slot that
// LLVM has no live range for, and so does not share.
#include "startup/toolchain/workarounds/whole_wave_spills.h"
#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/PseudoSourceValueManager.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

using namespace llvm;

bool is_whole_wave_spill(const MachineInstr &instruction) {
    const TargetInstrInfo &target = *instruction.getMF()->getSubtarget().getInstrInfo();
    return target.getName(instruction.getOpcode()).starts_with("SI_SPILL_WWM_");
}

void keep_whole_wave_spills_apart(machine_function *wrapped, live_ranges *) {
    MachineFunction &function = *reinterpret_cast<MachineFunction *>(wrapped);
    MachineFrameInfo &frame = function.getFrameInfo();
    DenseMap<int, int> own_slots;
    for (MachineBasicBlock &block : function)
        for (MachineInstr &spill : block) {
            if (!is_whole_wave_spill(spill))
                continue;
            MachineOperand &slot = *find_if(spill.operands(), std::mem_fn(&MachineOperand::isFI));
            auto [own, is_new] = own_slots.try_emplace(slot.getIndex());
            if (is_new)
                own->second = frame.CreateSpillStackObject(
                    static_cast<uint64_t>(frame.getObjectSize(slot.getIndex())),
                    frame.getObjectAlign(slot.getIndex()));
            slot.setIndex(own->second);
            for (MachineMemOperand *access : spill.memoperands())
                access->setValue(function.getPSVManager().getFixedStack(own->second));
        }
}
