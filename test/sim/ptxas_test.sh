#!/usr/bin/env bash
# The kernels that test the simulator are real PTX: NVIDIA's assembler takes every one.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

assemble_all() {
    local text
    while read -r text; do
        ptxas -O0 -arch sm_90 "$text" -o /dev/null || { cat "$text"; return 1; }
    done < <(cksum ./*.ptx | sort -u -k1,1 | cut -d' ' -f3)
}

refuse_all() {
    local text
    for text in ./*.refused; do
        fails_with 255 'error|fatal' ptxas -O0 -arch sm_90 "$text" -o /dev/null || { cat "$text"; return 1; }
    done
    [[ -f $text ]]
}

# link_pair FIRST_UNIT
link_pair() {
    ptxas -c -O0 -arch sm_90 "$1" -o first.o && ptxas -c -O0 -arch sm_90 "${1/-0./-1.}" -o second.o &&
        nvlink -arch sm_90 first.o second.o -o linked.cubin
}

nvlink_agrees() {
    local unit
    for unit in ./*-0.linkable; do
        link_pair "$unit" || { cat "$unit"; return 1; }
    done
    for unit in ./*-0.unlinkable; do
        ! link_pair "$unit" 2>/dev/null || { cat "$unit"; return 1; }
    done
}

keep_kernels() {
    cd "$root" && SIM_TEST_KEEP_PTX=$scratch build/test/sim/simulator_test instructions warps memory linking rules
}

skip_all_without_cuda "ptxas accepts the tests' kernels"
check "the tests' kernels are kept" keep_kernels
check "ptxas accepts them" assemble_all
check "ptxas refuses what the simulator refuses" refuse_all
check "nvlink links the same units as the simulator" nvlink_agrees
finish
