#!/usr/bin/env bash
# The cases of device/known_*faults.c expect what the host gives, and without each workaround its
# fault comes back. When one of those checks fails on a new LLVM, that workaround can go.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

cases=$root/test/toolchain/device

host_agrees() {
    build_native -w -rtlib=compiler-rt "$cases/known_faults.c" -lm -o native
    ./native | diff - "$cases/known_faults.stdout"
}

# wrong_without TARGET PASS: the program with just that pass's cases runs, and gives other results.
wrong_without() {
    grep "^CASE(\"$2\"" "$cases/known_faults.def" >chosen.def
    grep "^$2 " "$cases/known_faults.stdout" >expected
    LANEC_TEST_IMAGES='' build_image "$1" x -w -DCASES="\"$PWD/chosen.def\"" "$cases/known_faults.c" \
        "-Wl,--skip-pass=$2"
    # A wrong address or bound may end the run, but only the fault can: the cases pass as they are.
    simulate x >printed || [[ $? == 139 ]]
    fails_with 1 '' cmp printed expected
}

# lanes_wrong_without TARGET PASS STATUS MESSAGE
lanes_wrong_without() {
    build_image "$1" x -O1 "$cases/known_lane_faults.c" "-Wl,--skip-pass=$2"
    fails_with "$3" "$4" simulate --threads 32 x "$2"
}

# has_instruction PATTERN GPU SOURCE FLAGS...
has_instruction() {
    build_image "$2" x -w -nostdlib "${@:3}"
    "$llvm/llvm-objdump" -d x | awk -v pattern="$1" '$0 ~ pattern { n++ } END { print (n ? "yes" : "no") }'
}

# own_powr_is_called COMPILER...
own_powr_is_called() {
    echo '[[gnu::noinline]] float powr(float, float); float square(float x) { return powr(x, 2); }' >powr.cpp
    "$@" -O2 -S -emit-llvm powr.cpp -o - | awk '/call.*powr/ { n++ } END { print n + 0 }'
}

check "the host prints what the cases expect" host_agrees
for pass in narrow-division product-masks dot-products byte-permutes carries nan-selects zero-minus \
    half-products fractions sub-word-operands sign-copies medians upper-halves \
    negative-zero-pairs glued-carries; do
    check "gfx942 is wrong without $pass" wrong_without gfx942 $pass
done
for pass in zero-selects sign-shifts large-loads vector-initializers subnormal-atomics \
    one-bit-conversions nan-signs wrapping-offsets wrapping-strides; do
    check "nvptx64 is wrong without $pass" wrong_without nvptx64 $pass
done
for pass in loop-exits float-atomics; do
    check "gfx942 is wrong without $pass" lanes_wrong_without gfx942 $pass 134 "check_${pass/-/_}"
done
check "gfx1100 is wrong without private-loads" lanes_wrong_without gfx1100 private-loads 134 check_private_loads
check "gfx942 is wrong without live-conditions" lanes_wrong_without gfx942 live-conditions 139 'past the end'

# The simulator lacks gfx950. This is true for three of the eight inputs, and 0x72 has four bits.
cat >logic.ll <<'END'
define amdgpu_kernel void @logic(ptr %words) noinline optnone {
  %a = load volatile i32, ptr %words
  %b = load volatile i32, ptr %words
  %c = load volatile i32, ptr %words
  %both = and i32 %c, %a
  %differs = xor i32 %b, %both
  %either = or i32 %differs, %both
  %not_both = xor i32 %both, -1
  %result = and i32 %either, %not_both
  store i32 %result, ptr %words
  ret void
}
END
check "gfx950 has no truth tables" prints no has_instruction bitop3 gfx950 logic.ll
check "without three-input-logic it has a wrong one" \
    prints yes has_instruction bitop3:0x72 gfx950 logic.ll -Wl,--skip-pass=three-input-logic

echo '__attribute__((amdgpu_kernel)) void latest(int **words) {
    int *own = words[__builtin_amdgcn_workitem_id_x()];
    own[1] = __atomic_fetch_add(own, 0, __ATOMIC_ACQUIRE); }' >latest.c
check "adding zero is an atomic update" prints yes has_instruction _atomic_ gfx942 latest.c -Wl,--skip-pass=merged-atomics
check "without idle-atomics it is a load" \
    prints no has_instruction _atomic_ gfx942 latest.c -Wl,--skip-pass=idle-atomics,--skip-pass=merged-atomics

# A leaf that LLVM takes for over 128 KiB, and whose own values take the registers just below its return address.
{
    echo '__attribute__((noinline)) static int leaf(volatile int *m) { int s = 0;'
    for i in {1..28}; do echo "int u$i = __builtin_amdgcn_readfirstlane(m[$i]);"; done
    echo '_Pragma("nounroll") for (int i = 0; i < 2; i++) { if (__builtin_amdgcn_readfirstlane(*m)) {'
    printf '__asm__("s_nop 0");%.0s\n' {1..17000}
    echo '} else m[1] = 0;'
    for i in {1..28}; do echo "s = s * 3 ^ u$i;"; done
    echo '} return s; } __attribute__((amdgpu_kernel)) void far(int **m) { **m = leaf(m[1]); }'
} >far.c
check "a long branch keeps the return address" prints no has_instruction 'getpc_b64 s.30:' gfx1100 far.c
check "without long-branches it does not" \
    prints yes has_instruction 'getpc_b64 s.30:' gfx1100 far.c -Wl,--skip-pass=long-branches

check "a function with a name of OpenCL's is called" prints 1 own_powr_is_called clang++ --target=amdgcn
check "clang alone replaces the call" \
    prints 0 own_powr_is_called "$llvm/clang++" --target=amdgcn-amd-amdhsa -nogpulib

echo 'float at_least_zero(double x) { return x < 0 ? 0 : (float)x; }' >zero.c
"$llvm/clang" -O2 -S -emit-llvm zero.c -o zero.ll
check "clang alone changes the comparison before a conversion" grep 'fcmp ole' zero.ll

echo 'int is_low(int i) { char local[8]; return (unsigned long)(local + i) < 4096; }' >low.c
"$llvm/clang" --target=amdgcn-amd-amdhsa -nogpulib -O2 -S -emit-llvm low.c -o low.ll
check "clang alone compares a local's offset with a number" grep 'icmp ult ptr addrspace(5)' low.ll

# The two conditionals meet only once the link step has inlined.
echo 'float at_most_one(float x) { return x > 1 ? 1 : x; }' >first.c
echo 'float at_most_one(float); volatile float unknown = __builtin_nanf("");
    int main(void) { float x = at_most_one(unknown); volatile float y = x < 1 ? x : 1; return y != 1; }' >second.c
build_image nvptx64 minima -w first.c second.c
check "a second minimum drops a NaN, across objects too" simulate minima
build_native -O2 -w -include first.c second.c -o minima
check "clang alone keeps it" fails_with 1 '' ./minima
finish
