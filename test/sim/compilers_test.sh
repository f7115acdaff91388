#!/usr/bin/env bash
# What real compilers emit: clang's line tables, and nvcc's PTX.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
programs=$root/test/sim/programs

fault_is_located() {
    build_image nvptx64 faulty "$1" -g "$programs/null_in_callee.c" &&
        fails_with 139 'block 1, thread 2.*in scribble at [^:]*callee.c:7.*at [^:]*callee.c:12' \
            simulate --blocks 2 --threads 4 faulty
}

cuda_runs() {
    nvcc -ptx "$@" "$programs/cuda_kernel.cu" -o kernel.ptx || return
    export LD_LIBRARY_PATH=$root/build/lib/lanec/sim
    for seed in 0 1 2; do
        LANEC_SIM_SEED=$seed prints "6048 -0.420632 8.707" "$root/build/test/sim/launch" kernel.ptx || return
    done
}

agrees_with_host() {
    nvcc -ptx "$@" "$programs/compared.cu" -o compared.ptx
    LD_LIBRARY_PATH=$root/build/lib/lanec/sim "$root/build/test/sim/compare" compared.ptx
}

spells_names() {
    cat >names.cpp <<'TEXT'
namespace shapes { template <class T> [[gnu::noinline]] void poke(volatile T *p) { *p = 1; } }
int main(int, char **argv) {
    [](char *p) __attribute__((noinline)) { shapes::poke(p); *(volatile char *)p = 2; }(argv[1]);
}
TEXT
    build_image "$1" names names.cpp
    fails_with 139 'in void shapes::poke<char>\(char volatile\*\).*in main::.*operator\(\)' simulate names
}

check "a backtrace spells C++'s names, for NVIDIA" spells_names nvptx64
check "a backtrace spells C++'s names, for AMD" spells_names gfx942
check "a backtrace has files and lines at -O0" fault_is_located -O0
check "a backtrace has files and lines at -O2" fault_is_located -O2
if "$root/test/cuda_include.sh" >/dev/null && echo | nvcc -ptx -x cu - -o /dev/null 2>/dev/null; then
    check "nvcc's PTX runs" cuda_runs -lineinfo
    check "nvcc's debug PTX runs" cuda_runs -G
    check "libdevice's math and nvcc's wide integers agree with the host" agrees_with_host
    check "so does their debug PTX for sm_90" agrees_with_host -G -arch sm_90
else
    skip "nvcc's PTX runs" "there is no working nvcc"
fi
finish
