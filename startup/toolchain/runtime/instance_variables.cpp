// Gives each instance of an ensemble its own copy of every variable that may be written, and of
// every constant that points to one. The small ones lie in a block on the kernel's stack, whose
// private address is the same number in every lane. That block holds the address of the other.
//
//     @n = global i32 1                    %private = load @__lanec_variables_address
//     @p = constant ptr @n                 store i32 2, (%private + OFFSET_OF_N)
//     store i32 2, @n                      and at each start: store (%private + OFFSET_OF_N), P
#include "startup/toolchain/language/leave_frames.h"
#include "startup/toolchain/runtime/generic_pointers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

extern "C" {
#include "startup/toolchain/runtime/instances.h"
}

using namespace llvm;

namespace {

// A GPU reserves a stack for every thread that it could hold: 8 GiB for this much, on an H100.
constexpr uint64_t PRIVATE_BYTES = 32 << 10;
constexpr uint64_t MOST_PRIVATE_ALIGNMENT = 64, MEMORY_ALIGNMENT = 128, MOST_ALIGNMENT = 4096;
// The private block starts with these.
constexpr uint32_t IS_LEAVING = 0, MEMORY_ADDRESS = 8, HEADER_BYTES = 16;
constexpr char address_word[] = "__lanec_variables_address";

using Variables = SetVector<GlobalVariable *>;

// ---- Which variables ----

bool belongs_to_device(GlobalVariable &variable) {
    return variable.isDeclaration() || !variable.hasLocalLinkage() ||
           variable.getAddressSpace() == SHARED_SPACE ||
           variable.getName().contains(DEVICE_VARIABLE_PREFIX);
}

void add_holders(Constant &value, Variables &own, SmallPtrSetImpl<Constant *> &seen) {
    for (User *user : value.users()) {
        auto *holder = dyn_cast<GlobalVariable>(user);
        if (holder && !is_reserved(wrap(holder)) && !holder->hasLocalLinkage())
            fatal("'%s' is exported, so all instances share it, but it points to a variable that "
                  "each has for itself",
                  readable_name(name_of(wrap(holder))));
        if (holder && !is_reserved(wrap(holder)))
            own.insert(holder);
        else if (isa<Constant>(user) && !isa<GlobalValue>(user) &&
                 seen.insert(cast<Constant>(user)).second)
            add_holders(*cast<Constant>(user), own, seen);
    }
}

Variables find_own_variables(Module &program) {
    Variables own;
    for (GlobalVariable &variable : program.globals())
        if (!variable.isConstant() && !belongs_to_device(variable))
            own.insert(&variable);
    SmallPtrSet<Constant *, 16> seen;
    for (size_t next = 0; next < own.size(); next++)
        add_holders(*own[next], own, seen);
    return own;
}

// ---- What is done with a variable's address ----

struct Uses {
    bool escapes = false;
    bool escapes_as_global = false; // on AMD, in a type that cannot point to the stack
    SetVector<Instruction *> atomics;
};

bool is_derived_address(const User &user) {
    return user.getType()->isPointerTy() &&
           isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst, FreezeInst>(user);
}

bool is_accessed_through(const Use &use) {
    const User *user = use.getUser();
    return isa<LoadInst, ICmpInst, AnyMemIntrinsic>(user) ||
           (isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(user) &&
            use.getOperandNo() == isa<StoreInst>(user));
}

Uses find_uses(GlobalVariable &variable) {
    Uses uses;
    SetVector<Value *> addresses;
    addresses.insert(&variable);
    for (size_t next = 0; next < addresses.size(); next++)
        for (Use &use : addresses[next]->uses()) {
            auto *step = dyn_cast<Instruction>(use.getUser());
            if (is_derived_address(*use.getUser())) {
                addresses.insert(use.getUser());
            } else if (!is_accessed_through(use)) {
                uses.escapes = true;
                uses.escapes_as_global |= use->getType()->getPointerAddressSpace() != GENERIC_SPACE;
            } else if (step->isAtomic()) {
                uses.atomics.insert(step);
            }
        }
    return uses;
}

// No other thread can see the variable.
void make_plain(Instruction &atomic) {
    if (auto *load = dyn_cast<LoadInst>(&atomic))
        load->setAtomic(AtomicOrdering::NotAtomic), load->setVolatile(true);
    else if (auto *store = dyn_cast<StoreInst>(&atomic))
        store->setAtomic(AtomicOrdering::NotAtomic), store->setVolatile(true);
    else if (auto *update = dyn_cast<AtomicRMWInst>(&atomic))
        lowerAtomicRMWInst(update);
    else
        lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&atomic));
}

uint64_t size_of(GlobalVariable &variable) {
    return std::max<uint64_t>(variable.getDataLayout().getTypeAllocSize(variable.getValueType()),
                              1);
}

Align alignment_of(GlobalVariable &variable) {
    return std::max(variable.getAlign().valueOrOne(),
                    variable.getDataLayout().getABITypeAlign(variable.getValueType()));
}

bool may_be_private(GlobalVariable &variable) {
    variable.removeDeadConstantUsers();
    Uses uses = find_uses(variable);
    for (Instruction *atomic : uses.atomics)
        make_plain(*atomic);
    return !uses.escapes_as_global && alignment_of(variable) <= MOST_PRIVATE_ALIGNMENT &&
           !(uses.escapes && variable.getMetadata(MAY_BE_LOCKED_MARK));
}

// ---- First values ----

bool names_any(Constant &value, const Variables &own) {
    if (auto *global = dyn_cast<GlobalValue>(&value))
        return own.contains(dyn_cast<GlobalVariable>(global));
    return any_of(value.operands(), [&](Value *part) {
        return isa<Constant>(part) && names_any(*cast<Constant>(part), own);
    });
}

// Returns the value, which lies at that offset in the variable, without its pointers to own
// variables. The builder stores those.
Constant *without_own_pointers(Constant &value, GlobalVariable &variable, uint64_t offset,
                               const Variables &own, IRBuilder<> &builder) {
    if (!names_any(value, own))
        return &value;
    if (!isa<ConstantStruct, ConstantArray>(value)) {
        builder.CreateAlignedStore(&value,
                                   builder.CreatePtrAdd(&variable, builder.getInt64(offset)),
                                   commonAlignment(alignment_of(variable), offset));
        return Constant::getNullValue(value.getType());
    }
    const DataLayout &layout = variable.getDataLayout();
    auto *record = dyn_cast<StructType>(value.getType());
    SmallVector<Constant *> parts;
    for (Use &part : value.operands()) {
        uint64_t start = record
                             ? layout.getStructLayout(record)->getElementOffset(part.getOperandNo())
                             : layout.getTypeAllocSize(part->getType()) * part.getOperandNo();
        parts.push_back(
            without_own_pointers(*cast<Constant>(part), variable, offset + start, own, builder));
    }
    return record ? ConstantStruct::get(record, parts)
                  : ConstantArray::get(cast<ArrayType>(value.getType()), parts);
}

// ---- The two blocks ----

enum Start { WITH_VALUES, WITH_ZEROS, WITH_ANYTHING };

Start start_of(GlobalVariable &variable) {
    Constant *value = variable.getInitializer();
    return isa<UndefValue>(value) ? WITH_ANYTHING : value->isNullValue() ? WITH_ZEROS : WITH_VALUES;
}

GlobalVariable *add_global(Module &program, const Twine &name, Constant *value, bool is_constant,
                           Align alignment, unsigned space = GLOBAL_SPACE) {
    auto *variable =
        new GlobalVariable(program, value->getType(), is_constant, GlobalValue::InternalLinkage,
                           value, name, nullptr, GlobalValue::NotThreadLocal, space);
    variable->setAlignment(alignment);
    return variable;
}

struct Block {
    uint64_t size;
    Align alignment;
    MapVector<GlobalVariable *, uint64_t> offsets = {};

    // Also defines libc's description of the block.
    void lay_out(Module &program, const char *description) {
        Type *byte = Type::getInt8Ty(program.getContext());
        SmallVector<Constant *> values;
        uint64_t filled = 0, ends[WITH_ANYTHING + 1];
        auto pad_to = [&](uint64_t end) {
            values.push_back(Constant::getNullValue(ArrayType::get(byte, end - filled)));
            filled = end;
        };
        for (Start start : {WITH_VALUES, WITH_ZEROS, WITH_ANYTHING}) {
            for (auto &[variable, offset] : offsets) {
                if (start_of(*variable) != start)
                    continue;
                alignment = std::max(alignment, alignment_of(*variable));
                offset = alignTo(size, alignment_of(*variable));
                size = offset + size_of(*variable);
                if (start == WITH_VALUES) {
                    pad_to(offset);
                    values.push_back(variable->getInitializer());
                    filled += program.getDataLayout().getTypeAllocSize(variable->getValueType());
                }
            }
            ends[start] = size = alignTo(size, VARIABLES_STEP);
        }
        pad_to(std::max<uint64_t>(ends[WITH_VALUES], VARIABLES_STEP));
        size = alignTo(size, alignment);

        GlobalVariable *first =
            add_global(program, Twine(description) + "_values",
                       ConstantStruct::getAnon(values, true), true, Align(VARIABLES_STEP));
        GlobalVariable *variable = program.getNamedGlobal(description);
        auto *type = cast<StructType>(variable->getValueType());
        auto number = [&](uint64_t bytes) {
            return ConstantInt::get(type->getElementType(1), bytes);
        };
        variable->setInitializer(ConstantStruct::get(
            type, {ConstantExpr::getPointerCast(first, type->getElementType(0)),
                   number(ends[WITH_VALUES]), number(ends[WITH_ZEROS]), number(size)}));
        variable->setLinkage(GlobalValue::InternalLinkage);
    }
};

Value *private_field(IRBuilder<> &builder, uint32_t offset) {
    Module &program = *builder.GetInsertBlock()->getModule();
    return builder.CreateInBoundsPtrAdd(
        builder.CreateLoad(builder.getPtrTy(PRIVATE_SPACE), program.getNamedGlobal(address_word)),
        builder.getInt32(offset));
}

// Gives one of libc's declarations a body, and returns a builder at its end.
BasicBlock *define(Module &program, const char *name) {
    Function *function = program.getFunction(name);
    function->setLinkage(GlobalValue::InternalLinkage);
    return BasicBlock::Create(program.getContext(), "", function);
}

void set_up_in_kernel(Function &kernel, const Block &block) {
    // A tail call promises not to touch its caller's stack.
    for (Instruction &step : instructions(kernel))
        if (auto *call = dyn_cast<CallInst>(&step))
            call->setTailCall(false);
    Module &program = *kernel.getParent();
    IRBuilder<> builder(&kernel.front().front());
    AllocaInst *local = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), block.size));
    local->setAlignment(block.alignment);
    builder.SetInsertPoint(unwrap<Instruction>(first_statement(wrap(&kernel))));
    builder.CreateStore(builder.CreatePointerCast(local, builder.getPtrTy(PRIVATE_SPACE)),
                        program.getNamedGlobal(address_word));
    Value *generic = builder.CreatePointerCast(local, builder.getPtrTy());
    values calls = calls_to(wrap(program.getFunction(SHARED_NAME(__lanec_private_variables))));
    for (LLVMValueRef call : ArrayRef(calls.items, calls.count))
        replace_instruction(call, wrap(generic));
}

// ---- Uses ----

// A function finds each block once, as it starts.
class Bases {
    DenseMap<Function *, Instruction *> bases[2];

  public:
    Instruction *in(Function &function, bool is_private) {
        Instruction *&base = bases[is_private][&function];
        if (base)
            return base;
        IRBuilder<> builder(unwrap<Instruction>(first_statement(wrap(&function))));
        Value *block = is_private ? private_field(builder, 0)
                                  : builder.CreateLoad(builder.getPtrTy(GLOBAL_SPACE),
                                                       private_field(builder, MEMORY_ADDRESS));
        return base = cast<Instruction>(builder.CreateAddrSpaceCast(block, builder.getPtrTy()));
    }
    void give(Function &function, Instruction &block_in_memory) {
        bases[false][&function] = &block_in_memory;
    }
};

void redirect(GlobalVariable &variable, uint64_t offset, bool is_private, Bases &bases) {
    MapVector<Function *, SmallVector<Use *>> uses;
    for (Use &use : variable.uses())
        if (auto *step = dyn_cast<Instruction>(use.getUser()))
            uses[step->getFunction()].push_back(&use);
    for (auto &[function, in_function] : uses) {
        if (is_kernel(wrap(function)))
            fatal("the kernel '%s' uses '%s' outside any instance", name_of(wrap(function)),
                  name_of(wrap(&variable)));
        Instruction *base = bases.in(*function, is_private);
        IRBuilder<> builder(base->getNextNode());
        Value *address = builder.CreateInBoundsPtrAdd(base, builder.getInt64(offset));
        auto *old = cast<Instruction>(builder.CreateFreeze(&variable));
        for (Use *use : in_function)
            use->set(old);
        replace_by_generic(*old, *address);
    }
}

} // namespace

void give_instances_variables(LLVMModuleRef module) {
    Module &program = *unwrap(module);
    Variables own = find_own_variables(program);
    SmallVector<GlobalVariable *> by_size(own.begin(), own.end());
    sort(by_size, [](auto *a, auto *b) { return size_of(*a) < size_of(*b); });
    Block on_stack = {HEADER_BYTES, Align(VARIABLES_STEP)},
          in_memory = {0, Align(MEMORY_ALIGNMENT)};
    uint64_t taken = 0;
    for (GlobalVariable *variable : by_size) {
        if (alignment_of(*variable) > MOST_ALIGNMENT)
            fatal("'%s' is aligned to more than the %d bytes that an ensemble can give",
                  readable_name(name_of(wrap(variable))), static_cast<int>(MOST_ALIGNMENT));
        bool is_private = may_be_private(*variable) && taken + size_of(*variable) <= PRIVATE_BYTES;
        taken += is_private ? size_of(*variable) : 0;
        (is_private ? on_stack : in_memory).offsets[variable] = 0;
    }

    IRBuilder<> builder(define(program, SHARED_NAME(__lanec_adopt_variables)));
    add_global(program, address_word, UndefValue::get(builder.getPtrTy(PRIVATE_SPACE)), false,
               Align(8), SHARED_SPACE);
    Function &adopt = *builder.GetInsertBlock()->getParent();
    Value *global = builder.CreateAddrSpaceCast(adopt.getArg(0), builder.getPtrTy(GLOBAL_SPACE));
    Bases bases;
    bases.give(adopt, *cast<Instruction>(builder.CreateAddrSpaceCast(global, builder.getPtrTy())));
    builder.CreateStore(global, private_field(builder, MEMORY_ADDRESS));
    for (GlobalVariable *variable : own)
        variable->setInitializer(
            without_own_pointers(*variable->getInitializer(), *variable, 0, own, builder));
    builder.CreateRetVoid();

    on_stack.lay_out(program, SHARED_NAME(__lanec_private_block));
    in_memory.lay_out(program, SHARED_NAME(__lanec_block_in_memory));
    set_up_in_kernel(*program.getFunction(MAIN_KERNEL), on_stack);
    Type *bytes = ArrayType::get(builder.getInt8Ty(), in_memory.size);
    builder.SetInsertPoint(define(program, SHARED_NAME(__lanec_lone_variables)));
    builder.CreateRet(ConstantExpr::getPointerCast(add_global(program, "__lanec_lone_block",
                                                              Constant::getNullValue(bytes), false,
                                                              in_memory.alignment),
                                                   builder.getPtrTy()));
    builder.SetInsertPoint(define(program, SHARED_NAME(__lanec_leave_instance)));
    builder.CreateStore(builder.getInt8(1), private_field(builder, IS_LEAVING));
    builder.CreateRetVoid();

    convertUsersOfConstantsToInstructions(SmallVector<Constant *>(own.begin(), own.end()));
    for (Block *block : {&on_stack, &in_memory})
        for (auto [variable, offset] : block->offsets)
            redirect(*variable, offset, block == &on_stack, bases);
    for (GlobalVariable *variable : own)
        if (LLVMValueRef user = first_referrer(wrap(variable)); LLVMIsAFunction(user))
            fatal("'%s' would still share '%s' among instances", readable_name(name_of(user)),
                  readable_name(name_of(wrap(variable))));
}

void let_instances_leave(LLVMModuleRef module) {
    leave_frames_to_kernel(*unwrap(module)->getFunction(SHARED_NAME(__lanec_leave_instance)),
                           [](IRBuilder<> &builder) { return private_field(builder, IS_LEAVING); });
}

unsigned long long instance_bytes(LLVMModuleRef module) {
    GlobalVariable *block = unwrap(module)->getNamedGlobal(SHARED_NAME(__lanec_block_in_memory));
    constexpr unsigned size = offsetof(variables_block, size) / sizeof(uint64_t);
    return block ? cast<ConstantInt>(block->getInitializer()->getAggregateElement(size))
                       ->getZExtValue()
                 : 0;
}
