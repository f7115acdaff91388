#!/usr/bin/env bash
# fuzz_test.sh [ROUNDS]: fuzzes the loader's options, and its reading of each kind of image.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

bare=(-nostdlib "$root/test/loader/programs/bare.c")
lanec-clang --target=nvptx64 -g "${bare[@]}" -o ptx
lanec-clang --target=amdgcn -mcpu=gfx942 "${bare[@]}" -o code-object
images=(ptx code-object)
if command -v ptxas >/dev/null; then
    lanec-clang --target=nvptx64 -march=sm_90 "${bare[@]}" -o cubin
    images+=(cubin)
fi
"$root/build/test/loader/fuzz" "${1:-20000}" "${images[@]}"
