#!/usr/bin/env bash
# What was written against a release keeps working. released/VERSION.tar.xz is never changed. It
# holds that release's include/lanec, its embedding examples, the images that it linked from them,
# and the names that its shared library exported.
# shellcheck source=desks.sh
source "$(dirname "$0")/desks.sh"

simulator=$prefix/lib/lanec/sim
cuda_include=$("$root/test/cuda_include.sh") || true

# A library with the release's names and no code. A program linked to it is as one linked then: it
# asks for no symbol version.
build_stand_in() {
    sed 's/.*/void &(void) {}/' exports |
        "$llvm/clang" -shared -Wl,-soname,liblanec-server.so.1 -x c - -o stand-in.so
}

# host_program NAME OUTPUT ARGUMENTS...
host_program() {
    "$llvm/clang" -O2 -DLITTLEENDIAN_CPU -I include "examples/host/$1.c" "${@:3}" -pthread -o "$2"
}

# runs_application NAME DRIVER TARGET LIBRARY: on the release's image, and on ones linked today.
runs_application() {
    host_program "$1" application ${cuda_include:+-isystem "$cuda_include"} "$simulator/$2" "$4"
    local image
    for image in "images/kernel.$3" "kernel.$3"{,.old-headers}; do
        serves_desks 1 ./application "$image"
    done
}

runs_plugin() {
    host_program plugin plugin.so -shared -fPIC
    local image
    for image in "images/program.$1" "program.$1"{,.old-headers}; do
        plugin_serves "$image"
    done
}

runs_nvcc_kernel() {
    nvcc -ptx -arch=sm_75 -ccbin "$(command -v g++)" -I include examples/kernel.cu -o nvcc.ptx
    host_program cuda_app application -isystem "$cuda_include" "$simulator/libcuda.so.1" stand-in.so
    prints 'desk 0 handed out 80 tickets' simulated ./application nvcc.ptx
}

# What today's shared library exports, with versions.
exported() {
    "$llvm/llvm-nm" -D --defined-only -j "$prefix/lib/liblanec-server.so" | sort
}

keeps_its_version() {
    diff <(sort exports) <(exported | sed -n "s/@@*LANEC_$1\$//p" | sort)
}

exports_the_whole_library() {
    diff <("$llvm/llvm-nm" -g --defined-only -j "$prefix/lib/liblanec-server.a" | grep ^lanec_ | sort) \
        <(exported | sed -n 's/@@LANEC_.*//p' | sort)
}

check "every function of the server has a version in exports.map" exports_the_whole_library
for archive in "$root"/test/embedding/released/*.tar.xz; do
    release=$(basename "$archive" .tar.xz)
    mkdir "$scratch/$release"
    cd "$scratch/$release"
    tar -xJf "$archive"
    build_stand_in
    for target in nvptx64 gfx942; do
        for name in kernel program; do
            build_image $target $name.$target examples/$name.c
            build_image $target $name.$target.old-headers -I include examples/$name.c
        done
        check "$release: its plugin serves $target" runs_plugin $target
    done
    check "$release: its functions keep their version" keeps_its_version "$release"
    for library in stand-in.so "$prefix/lib/liblanec-server.a"; do
        check "$release: its HSA application, linked to ${library##*/}" \
            runs_application hsa_app libhsa-runtime64.so.1 gfx942 "$library"
        [[ $cuda_include ]] || continue
        check "$release: its CUDA application, linked to ${library##*/}" \
            runs_application cuda_app libcuda.so.1 nvptx64 "$library"
    done
    if [[ $cuda_include ]]; then
        check "$release: its kernel for nvcc" runs_nvcc_kernel
    else
        skip "$release: its CUDA application" "cuda.h is not installed"
    fi
done
finish
