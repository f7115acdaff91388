#!/usr/bin/env bash
# The link step's ways round LLVM's faults are there, and cannot be lost in silence.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

cases=$root/test/toolchain/device
lost_hook=$root/build/test/toolchain/lost_hook

# check_notices GPU PASS
check_notices() {
    fails_with 1 "in '[a-z_]+': LLVM generated wrong code: .* overwrites the condition" \
        clang --target=amdgcn "-mcpu=$1" -O2 "$cases/stack_addresses.c" "-Wl,--skip-pass=$2"
}

# Field by field it would be 100,000 lines.
large_struct_stays_whole() {
    echo 'struct board { char cell[16384]; };
        struct board step(struct board b) { b.cell[1]++; return b; }
        struct board twice(struct board b) { return step(step(b)); }' >big.c
    clang --target=nvptx64 -O2 -S big.c -o big.ll
    (($(wc -l <big.ll) < 100))
}

back_end_errors_name_the_function() {
    echo '__attribute__((noinline)) void spin(void) { __asm__("s_no_such_thing"); }
        int main(void) { spin(); }' >bad.c
    fails_with 1 "in 'spin': .*invalid instruction" clang --target=amdgcn -O2 bad.c
}

# waits_in_release GPU PATTERN FLAGS...: how often a loop with one release store waits for stores.
waits_in_release() {
    echo '__attribute__((amdgpu_kernel)) void fill(int *flag, int *data, int count) {
        _Pragma("nounroll") for (int i = 0; i < count; i++)
            __atomic_store_n(flag, i, __ATOMIC_RELEASE), data[i] = i; }' >release.c
    build_image "$1" x -nostdlib release.c "${@:3}"
    "$llvm/llvm-objdump" -d --disassemble-symbols=fill x | awk -v wait="$2" '$0 ~ wait { n++ } END { print n + 0 }'
}

# order_of_update ORDER FLAGS...: the fences and the atomic instruction of one fetch-add.
order_of_update() {
    echo "__attribute__((nvptx_kernel)) void add(int *p) { p[1] = __atomic_fetch_add(p, 2, __ATOMIC_$1); }" >add.c
    build_image nvptx64 x -nostdlib add.c -Wl,--skip-pass=merged-atomics "${@:2}"
    sed -n '/\.entry add(/,/^}/p' x | grep -oE '\b(fence|membar|atom)\.[a-z0-9_.]+' | xargs
}

# after_inner_loop FLAGS...: whether the lanes come back, or the fence, first.
after_inner_loop() {
    echo '__attribute__((amdgpu_kernel)) void await(int *words) {
        int *own = words + __builtin_amdgcn_workitem_id_x();
        if (*own) { while (__atomic_load_n(own, __ATOMIC_RELAXED)); __atomic_thread_fence(__ATOMIC_ACQUIRE); }
        *own = 1; }' >await.c
    build_image gfx942 x -nostdlib -w await.c "$@"
    "$llvm/llvm-objdump" -d --disassemble-symbols=await x |
        awk '/s_cbranch_execnz/ { past = 1 } past && /s_or_b64 exec|buffer_inv/ && !said++ { print $1 }'
}

keeps_base_pointer() {
    build_image "$1" x -O0 "$root/test/toolchain/programs/aligned_frame.c"
    simulate x
    build_image "$1" x -O0 "$root/test/toolchain/programs/aligned_frame.c" -Wl,--skip-pass=base-pointers
    fails_with 139 fault simulate x
}

# fails_without TARGET PASS SOURCE STATUS MESSAGE [ARGUMENT]
fails_without() {
    LANEC_TEST_IMAGES='' build_image "$1" x -w "$3" "-Wl,--skip-pass=$2"
    fails_with "$4" "$5" simulate --threads 4 x "${@:6}"
}

# As a whole, which is how cuModuleLoadData takes it, and with the optimiser on.
ptxas_accepts() {
    LANEC_TEST_IMAGES='' build_image nvptx64 x -w "$2" "$cases/$1.c"
    ptxas -suppress-stack-size-warning -arch=sm_90 x -o x.cubin
}

for gpu in gfx90a gfx942 gfx1100; do
    check "$gpu: without the fix, the check finds the overwritten condition" check_notices $gpu stack-addresses
done
for row in 'gfx90a vmcnt' 'gfx942 vmcnt' 'gfx1030 vscnt' 'gfx1100 vscnt'; do
    read -r gpu wait <<<"$row"
    check "$gpu: a release in a loop waits for the last round's stores" prints 1 waits_in_release "$gpu" "$wait"
    check "$gpu: without the fix it does not" prints 0 waits_in_release "$gpu" "$wait" -Wl,--skip-pass=ordering-waits
done
check "a loop's lanes are back before anything follows it" prints s_or_b64 after_inner_loop
check "without empty-masks they are not" prints buffer_inv after_inner_loop -Wl,--skip-pass=empty-masks
spills=$root/test/toolchain/programs/spills.c
build_image gfx942 spills -w "$spills"
check "a whole wave's spill leaves the other side's lanes alone" simulate --threads 4 spills
check "without whole-wave-spills it does not" fails_without gfx942 whole-wave-spills "$spills" 1 ''
check "a spill lasts from one round of a loop to the next" simulate spills loop
check "without looped-spills it does not" fails_without gfx942 looped-spills "$spills" 1 '' loop
masks=("$root/test/toolchain/programs/nested_masks.c" "-Wl,--registers=32")
build_image gfx1100 masks "${masks[@]}"
check "a register is spilled while it has its value" simulate masks
check "without late-spills the check finds that it is not" fails_with 1 'spills a register that has lost its value' \
    clang --target=amdgcn -mcpu=gfx1100 -O2 "${masks[@]}" -Wl,--skip-pass=late-spills
pairs=("$root/test/toolchain/programs/overlapping_pairs.c" "-Wl,--registers=32")
build_image gfx942 pairs "${pairs[@]}"
check "overlapping values fit few registers" simulate pairs
check "without wide-tuples they do not" fails_with 1 'ran out of registers' \
    clang --target=amdgcn -mcpu=gfx942 -O2 "${pairs[@]}" -Wl,--skip-pass=wide-tuples
atom=atom.global.add.u32
for row in "ACQUIRE $atom fence.acq_rel.sys" "RELEASE fence.acq_rel.sys $atom" \
    "SEQ_CST fence.sc.sys $atom fence.acq_rel.sys"; do
    read -r order instructions <<<"$row"
    check "a fetch-add with $order is ordered" prints "$instructions" order_of_update "$order"
    check "without ordered-atomics it is not" prints $atom order_of_update "$order" -Wl,--skip-pass=ordered-atomics
done
echo 'int main(void) { __builtin_unreachable(); }' >nothing.c
for target in nvptx64 gfx942 gfx1100; do
    build_image $target nothing -O2 nothing.c
    check "$target: code that cannot be reached traps" fails_with 139 'trap' simulate nothing
done
check "the check finds a condition parked in an odd address" check_notices gfx942 even-locals
for gpu in gfx942 gfx1100; do
    check "$gpu: an aligned frame outlives a call, but only with the fix" keeps_base_pointer $gpu
done
check "without branch-results a lane gets another's result" \
    fails_without gfx942 branch-results "$cases/branch_results.c" 134 'assertion failed'
echo 'int main(int argc, char **argv) { char local[8]; return (unsigned long)(local + argc) < 4096; }' >low.c
check "without constant-pointers a local seems to lie near null" fails_without nvptx64 constant-pointers low.c 1 ''
check "and a loop of constants crashes LLVM" \
    fails_with 1 'LLVM crashed' clang --target=nvptx64 -O2 "$cases/constant_pointers.c" -Wl,--skip-pass=constant-pointers
check "without odd-integers the PTX has a type that does not exist" \
    fails_without nvptx64 odd-integers "$cases/layouts.c" 125 u48
check "without funnel-shifts the link fails" \
    fails_with 1 'library call' clang --target=nvptx64 -O2 -w "$cases/odd_widths.c" -Wl,--skip-pass=funnel-shifts
echo 'int main(int argc, char **argv) { void *volatile blocks[2];
    _Pragma("nounroll") for (int i = 0; i <= argc; i++) blocks[i] = __builtin_alloca(8);
    return blocks[0] == blocks[1]; }' >again.c
build_image nvptx64 again again.c
check "alloca in a loop gives new memory" simulate again
check "without repeated-alloca it does not" fails_without nvptx64 repeated-alloca again.c 1 ''

cat >ended.c <<'C'
__attribute__((noinline)) static void fill(int *values) { values[1] = 7; }
volatile int length = 4, result = 7;
int main(void) {
    int count = length, value;
    {
        int values[count];
        fill(values);
        value = values[1];
    }
    if (count == 4)
        return value != result;
}
C
reads_ended_array() {
    build_image nvptx64 ended ended.c
    simulate ended
}
check "a value from a variable-length array outlives the array" reads_ended_array
check "without restored-stacks it is read too late" fails_without nvptx64 restored-stacks ended.c 139 'below the stack'
check "a hook runs before its pass" prints 'the hook ran' "$lost_hook" 'Structurize control flow'
check "a hook with no pass fails" fails_with 1 'no pass "Renamed"' "$lost_hook" Renamed
check "an unknown pass cannot be skipped" \
    fails_with 1 "no pass 'none'" clang --target=nvptx64 "$cases/odd_widths.c" -Wl,--skip-pass=none
check "a large struct is never taken apart" large_struct_stays_whole
check "the back end's errors name the function" back_end_errors_name_the_function
echo '__attribute__((visibility("protected"))) int param0; int main(void) { return param0; }' >exported.c
check "an exported name that PTX reserves" fails_with 1 "'param0' is exported" clang --target=nvptx64 exported.c

skip_all_without_cuda "ptxas accepts the cases"
for case in back_end_names by_value odd_widths stack_addresses tail_calls wide_atomics; do
    for level in -O0 -O2; do
        check "ptxas accepts $case at $level" ptxas_accepts $case $level
    done
done
finish
