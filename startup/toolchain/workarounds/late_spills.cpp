// On AMD, a block may start with instructions that bring its lanes back, and LLVM 22 puts a spill
// after all of them. By then one of them may have moved the value out of its register and loaded
// another (llvm#176538, #193880). Here the spill comes before the first that reads the register.
#include "startup/toolchain/ir/virtual_table.h"
#include "startup/toolchain/workarounds/machine_code.h"
#include "startup/toolchain/workarounds/whole_wave_spills.h"

#include <llvm/CodeGen/LiveIntervals.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

extern "C" {
#include "startup/toolchain/common/base.h"
}

using namespace llvm;

static bool (*llvms_answer)(const TargetInstrInfo *, const MachineInstr &, Register);

static bool precedes_spill(const TargetInstrInfo *target, const MachineInstr &instruction,
                           Register spilled) {
    return llvms_answer(target, instruction, spilled) &&
           !(spilled.isVirtual() && instruction.readsVirtualRegister(spilled));
}

void spill_while_live(machine_function *wrapped) {
    static VirtualTable table;
    if (table.give_to(reinterpret_cast<MachineFunction *>(wrapped)->getSubtarget().getInstrInfo()))
        llvms_answer = table.replace(&TargetInstrInfo::isBasicBlockPrologue, precedes_spill);
}

void check_spills(machine_function *wrapped, live_ranges *wrapped_ranges) {
    MachineFunction &function = *reinterpret_cast<MachineFunction *>(wrapped);
    LiveIntervals &ranges = *reinterpret_cast<LiveIntervals *>(wrapped_ranges);
    for (MachineBasicBlock &block : function)
        for (MachineInstr &spill : block) {
            if (!spill.mayStore() || !is_whole_wave_spill(spill))
                continue;
            const MachineOperand &value = spill.getOperand(0);
            if (value.getReg().isVirtual() && !value.isUndef() &&
                !ranges.getInterval(value.getReg()).liveAt(ranges.getInstructionIndex(spill)))
                fatal("LLVM generated wrong code: it spills a register that has lost its value");
        }
}
