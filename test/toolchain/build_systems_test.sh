#!/usr/bin/env bash
# A project with a static library builds and tests unchanged, and its probes get true answers.
# shellcheck source=../tap.sh
. "$(dirname "$0")/../tap.sh"

share=$root/build/share/lanec

in_fresh_copy() {
    cp -R "$root/test/toolchain/programs/project" "$1-$2" && cd "$1-$2" && "with_$1" "$2"
}

with_make() {
    make "CC=clang --target=$1" && simulate check abc 294 && fails_with 1 '' simulate check abc 295
}

with_autoconf() {
    local answer
    autoconf && autoheader && ./configure --host=nvptx-none "CC=clang --target=$1" CFLAGS=-O2 >/dev/null || return
    for answer in func_strdup=yes func_cbrt=yes func_fork=no func_socket=no header_sys_epoll_h=no \
        lib_z_deflate=no lib_pthread_pthread_create=yes sizeof_long=8 c_bigendian=no prog_c_openmp=-fopenmp; do
        grep -qx "ac_cv_$answer" config.log || { echo "wanted $answer" && return 1; }
    done
}

with_cmake() {
    cmake -G Ninja -B out "-DCMAKE_TOOLCHAIN_FILE=$share/$1.cmake" && cmake --build out &&
        ctest --test-dir out | grep '0 tests failed out of 2'
}

with_meson() {
    meson setup out --cross-file "$share/$1.ini" >/dev/null && meson test -C out >log &&
        grep 'Ok: *1' log && grep 'Expected Fail: *1' log
}

for architecture in nvptx64 amdgcn; do
    for system in make cmake meson; do
        check "$system for $architecture" in_fresh_copy "$system" "$architecture"
    done
done
check "autoconf for nvptx64" in_fresh_copy autoconf nvptx64
finish
