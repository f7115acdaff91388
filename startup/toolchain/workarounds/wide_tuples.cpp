// To save a copy, LLVM 22 joins AMD's overlapping runs of registers into ever longer ones
// (llvm#168988). Stores of four words can so come to need 32 registers in a row, which a function
// with a limit does not have. Here no run grows beyond what those stores need.
#include "startup/toolchain/ir/virtual_table.h"
#include "startup/toolchain/workarounds/machine_code.h"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

using namespace llvm;

static bool may_join(const TargetRegisterInfo *target, MachineInstr *,
                     const TargetRegisterClass *source, unsigned, const TargetRegisterClass *result,
                     unsigned, const TargetRegisterClass *joined, LiveIntervals &) {
    auto bits = [&](auto *kind) { return target->getRegSizeInBits(*kind).getFixedValue(); };
    return bits(joined) <= std::max({bits(source), bits(result), uint64_t{128}});
}

void keep_tuples_short(machine_function *wrapped) {
    static VirtualTable table;
    if (table.give_to(
            reinterpret_cast<MachineFunction *>(wrapped)->getSubtarget().getRegisterInfo()))
        table.replace(&TargetRegisterInfo::shouldCoalesce, may_join);
}
