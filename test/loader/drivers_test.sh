#!/usr/bin/env bash
# The back ends agree with the vendors' own headers and libraries.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# agrees_with_cuda_h FOLDER: FOLDER holds loader/cuda/declarations.h.
agrees_with_cuda_h() {
    "$llvm/clang" -fsyntax-only -x c -iquote "$1" -isystem "$cuda_headers" \
        "$root/test/loader/cuda_declarations.h"
}

notices_wrong_declaration() {
    mkdir -p wrong/loader/cuda
    sed "$1" "$root/loader/cuda/declarations.h" >wrong/loader/cuda/declarations.h
    fails_with 1 'static assertion failed' agrees_with_cuda_h wrong
}

hsa_functions_exist() {
    local used exported
    used=$(grep -oP '^ +X\(\K\w+' "$root/loader/hsa/runtime.h" | sort)
    exported=$("$llvm/llvm-nm" -D --defined-only -j "$("$llvm/clang" -print-file-name=libhsa-runtime64.so)" |
        cut -d@ -f1 | sort -u)
    [[ $used == *hsa_init* ]] && ! comm -23 <(echo "$used") <(echo "$exported") | grep .
}

needs_no_driver_to_start() {
    local libraries
    libraries=$(ldd "$root/build/bin/lanec-run") && ! grep -Ei 'cuda|hsa|llvm' <<<"$libraries"
}

if cuda_headers=$("$root/test/cuda_include.sh"); then
    check "every CUDA declaration is that of cuda.h" agrees_with_cuda_h "$root"
    check "a wrong constant would be noticed" notices_wrong_declaration 's/READY, 600/READY, 601/'
    check "a wrong type would be noticed" notices_wrong_declaration 's/Init, unsigned/Init, long/'
    check "an old name would be noticed" notices_wrong_declaration 's/cuMemAlloc_v2/cuMemAlloc/'
else
    skip "every CUDA declaration is that of cuda.h" "the CUDA toolkit is not installed"
fi
check "every HSA function is in AMD's runtime" hsa_functions_exist
check "lanec-run is linked to no driver" needs_no_driver_to_start
finish
