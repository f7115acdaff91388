#!/usr/bin/env bash
# The kernels that test the simulator are real PTX: NVIDIA's assembler takes every one.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

assemble_all() {
    local text
    while read -r text; do
        ptxas -O0 -arch sm_90 "$text" -o /dev/null || { cat "$text" && return 1; }
    done < <(cksum ./*.ptx | sort -u -k1,1 | cut -d' ' -f3)
}

keep_kernels() {
    cd "$root" && SIM_TEST_KEEP_PTX=$scratch build/test/sim/simulator_test instructions warps memory
}

skip_all_without_cuda "ptxas accepts the tests' kernels"
check "the tests' kernels are kept" keep_kernels
check "ptxas accepts them" assemble_all
finish
