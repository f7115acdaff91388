#!/usr/bin/env bash
# libc in kernels of CUDA C++ and HIP, served by lanec's start and stop. All runs are on the
# simulator; HIP's runtime is a stand-in over HSA.
# shellcheck source=desks.sh
source "$(dirname "$0")/desks.sh"
# shellcheck source=sums.sh
source "$root/test/embedding/sums.sh"

source=$root/test/embedding/programs/sums.cu
application=$root/build/test/embedding/sums_app
library_ptx=$prefix/lib/lanec/nvptx64/libc.ptx
write_numbers

# adds_numbers cuda|hip IMAGE...
adds_numbers() {
    rm -f sums.txt
    LANEC_SIM_SEED=1 simulated "$application" "$1" sums "${@:2}" >out
    diff - <(sed -E 's/(out of device memory): .*(OUT_OF_MEMORY|OutOfMemory).*/\1/' out) <<'TEXT'
stop: the server is not running
start: out of device memory
start: ok
start: the server is already running
opened
stop: ok
stop: the server is not running
start: ok
from the first kernel: No such file or directory
stop: ok
start: the module has had another server; load it again
TEXT
    has_right_sums
}

# reports_losses cuda|hip IMAGE...
reports_losses() {
    prints $'start: ok\nstop: some of the kernels\' output could not be written: No space left on device' \
        simulated "$application" "$1" fill_disk "${@:2}"
    simulated "$application" "$1" fail "${@:2}" >out
    prints $'start: ok\nlast wordsstop: a kernel failed: it ended with status 134' cat out
}

finds_no_gpu() {
    LANEC_SIM_DEVICES=0 simulated "$application" "$1" no-gpu >out
    grep -x "start: there is no GPU, or no driver for it: .*$2.*" out
    grep -x 'stop: the server is not running' out
}

# compile_with_clang OUTPUT FLAGS...
compile_with_clang() {
    "$llvm/clang" "${@:2}" -O2 -Wall -Wextra -Werror -Wno-unknown-cuda-version \
        --offload-device-only -fgpu-rdc -nogpulib -emit-llvm \
        -I "$prefix/include" -c "$source" -o "$1"
}

runs_in_cuda_mode() {
    compile_with_clang cuda.bc -x cuda --offload-arch=sm_75 -nogpuinc -DSTANDARD_NAMES
    build_image nvptx64 cuda.ptx cuda.bc
    adds_numbers cuda cuda.ptx
}

runs_in_hip_mode() {
    compile_with_clang hip.bc -x hip --offload-arch="$1" -nogpuinc --no-gpu-bundle-output "${@:2}"
    build_image "$1" "hip.$1" hip.bc
    LANEC_SIM_AMD_GPU=$1 adds_numbers hip "hip.$1"
}

# CUDA's headers declare a printf, a malloc and a free of their own.
outranks_cuda_headers() {
    compile_with_clang headers.bc -x cuda --offload-arch=sm_75 --cuda-path="${cuda_include%/*}" \
        -DSTANDARD_NAMES
    "$llvm/llvm-nm" -u -j headers.bc >names
    grep -x __lanec_cuda_printf names
    ! grep -v '^__lanec_cuda_\|^stdout$' names
}

runs_from_nvcc() {
    nvcc -ptx -rdc=true -arch=sm_75 -Werror all-warnings -ccbin "$(command -v g++)" \
        -I "$prefix/include" "$source" -o nvcc.ptx
    adds_numbers cuda nvcc.ptx "$library_ptx"
}

check "clang's CUDA mode: 1,024 threads read, parse, allocate and write" runs_in_cuda_mode
check "clang's HIP mode, gfx942: the same" runs_in_hip_mode gfx942 -DSTANDARD_NAMES
check "clang's HIP mode, gfx1100: the same, in namespace lanec" runs_in_hip_mode gfx1100
check "HIP: stop reports a full disk and a failed kernel" reports_losses hip hip.gfx942
check "CUDA: so does it" reports_losses cuda cuda.ptx
check "CUDA: start says that there is no GPU" finds_no_gpu cuda CUDA_ERROR_NO_DEVICE
check "HIP: so does it" finds_no_gpu hip hipErrorNoDevice

skip_all_without_cuda "kernels that nvcc compiles"
cuda_include=$("$root/test/cuda_include.sh")
if [[ -f $cuda_include/curand_mtgp32_kernel.h ]]; then
    check "in clang's CUDA mode, the standard names outrank CUDA's own" outranks_cuda_headers
else
    skip "clang with CUDA's headers" "clang needs cuRAND's too"
fi
check "nvcc: 1,024 threads read, parse, allocate and write" runs_from_nvcc
check "nvcc: stop reports a full disk and a failed kernel" reports_losses cuda nvcc.ptx "$library_ptx"
finish
