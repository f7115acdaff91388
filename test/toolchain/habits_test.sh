#!/usr/bin/env bash
# Flags that users bring from other compilers: each has its effect, or is refused.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

printf '#include <stdlib.h>\nint main(int argc, char **argv) { return atoi(argv[1]); }\n' >main.c
echo 'int main(void) { return 0; }' >empty.c
clang --target=nvptx64 -c main.c
clang --target=nvptx64 -g -c empty.c

# compiles_for GPU FLAGS...
compiles_for() {
    clang "${@:2}" -S empty.c -o - | grep "\"target-cpu\"=\"$1\""
}

native_is_the_installed_gpu() {
    LANEC_SIM_CARD=a100 LD_LIBRARY_PATH=$root/build/lib/lanec/sim compiles_for sm_80 --target=nvptx64 "$1"
    HSA_OVERRIDE_GFX_VERSION=10.3.0 compiles_for gfx1030 --target=amdgcn "$1"
}

native_is_else_the_default() {
    mkdir -p no_driver
    : >no_driver/libcuda.so.1
    echo -march=native >flags
    LD_LIBRARY_PATH=no_driver clang --target=nvptx64 -Werror @flags empty.c -o x
    grep -x '.target sm_75' x
}

# returns_7 FLAGS...
returns_7() {
    clang "$@" -o x
    fails_with 7 '' simulate x 7
}

takes_printed_files() {
    local start library
    start=$(clang "$1" -print-file-name=crt1.o)
    library=$(clang "$1" -print-file-name=libc.a)
    returns_7 "$1" -flto -nostdlib main.c "$start" "$library"
}

emits_bitcode() {
    clang --target=nvptx64 -Wl,--lto-emit-llvm main.o -o x
    "$llvm/llvm-dis" x -o - | grep 'define.* @_start'
}

strips() {
    clang --target=nvptx64 empty.o -o x
    grep -qP '\.loc\t' x
    clang --target=nvptx64 -s empty.o -o x
    fails_with 1 '' grep -qP '\.loc\t' x
}

takes_members() {
    echo 'int unused(void) { return 1; }' | clang --target=nvptx64 -c -x c - -o unused.o
    "$llvm/llvm-ar" rc libunused.a unused.o
    fails_with 0 'unused.o' clang --target=nvptx64 -r -Wl,--verbose -u unused empty.o libunused.a
    clang --target=nvptx64 -r -Wl,-Map=map,--push-state,--whole-archive,--pop-state empty.o libunused.a
    fails_with 1 '' grep unused map
}

finds_ptxas() {
    mkdir -p cuda/bin
    printf '#!/bin/sh\necho "our own" >&2; exit 1\n' >cuda/bin/ptxas
    chmod +x cuda/bin/ptxas
    fails_with 1 'our own' clang --target=nvptx64 -march=sm_90 "$1" empty.o
}

refuses() {
    local flag
    for flag; do
        fails_with 1 'not supported' clang --target=nvptx64 "$flag" empty.o
    done
}

has_one_error() {
    echo 'int fork(void); int main(void) { return fork(); }' >fork.c
    fails_with 1 "^lanec: error: undefined symbol 'fork', referenced by 'main' in fork.c$" clang "$1" fork.c
}

refuses_lost_offloading() {
    mkdir old
    cat >old/clang <<'TEXT'
#!/bin/sh
[ "$1" != '-###' ] || echo "clang: warning: argument unused during compilation: '$UNUSED'" >&2
TEXT
    chmod +x old/clang
    export PATH=$root/build/bin:$PWD/old:$PATH
    UNUSED=--offload-arch=gfx90a fails_with 1 'CPU alone.*--target=amdgcn' clang -fopenmp --offload-arch=gfx90a empty.c
    UNUSED=-pie clang -fopenmp --offload-arch=gfx90a empty.c
}

check "-march=native" native_is_the_installed_gpu -march=native
check "-mcpu=native" native_is_the_installed_gpu -mcpu=native
check "with no GPU, native is the default" native_is_else_the_default
check "-march names an AMD GPU too" compiles_for gfx1100 --target=amdgcn -march=gfx1100
check "-startfiles and -stdlib" returns_7 --target=nvptx64-nvidia-cuda -flto -nostdlib -startfiles -stdlib main.o
for target in --target=nvptx64 --target=amdgcn; do
    check "$target: -print-file-name gives files that link" takes_printed_files "$target"
    check "$target: a failed link names no other linker" has_one_error "$target"
done
check "--lto-emit-llvm" emits_bitcode
check "-s" strips
check "-u, --verbose and --pop-state" takes_members
check "--ptxas-path" finds_ptxas --ptxas-path=cuda/bin/ptxas
check "--cuda-path" finds_ptxas --cuda-path=cuda
check "--fatal-warnings" fails_with 1 'error: -Xcuda-ptxas has no effect' \
    clang --target=nvptx64 -Xcuda-ptxas -v -Wl,--fatal-warnings empty.o
check "-nostdlibinc" fails_with 1 'stdlib.h.*not found' clang --target=nvptx64 -nostdlibinc -c main.c -o x
check "what clang repeats for the linker is accepted" clang --target=nvptx64 -r -Os -ggdb -ffunction-sections \
    -fdata-sections -Rpass=none -flto=thin -flto-jobs=2 -rdynamic -z now empty.o
check "flags that could have no effect are refused" refuses -Wl,--lto-emit-asm -Wl,--lto-O3 -Wl,-z,muldefs \
    -Wl,-plugin-opt=-unknown -Wl,-Bother -t --offload-arch=sm_80 -mcode-object-version=4
check "offloading does not become a program for the CPU" refuses_lost_offloading
finish
