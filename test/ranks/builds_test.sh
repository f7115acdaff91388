#!/usr/bin/env bash
# Make, CMake and Meson find lanec's MPI, though the host's is on PATH.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
# shellcheck source=launchers.sh
source "$root/test/ranks/launchers.sh"

target=${targets[0]} architecture=amdgcn
[[ $target != nvptx64 ]] || architecture=nvptx64
cp "$root/test/ranks/programs/sum.c" .
cp sum.c twin.cpp

sums_on_two_ranks() {
    prints 'sum 1' "${mpich_launcher[@]}" -n 2 "$1" </dev/null
}

with_make() {
    printf 'sum: sum.c\n\tmpicc -Werror -O1 -c sum.c\n\tmpicc sum.o -lmpi -o sum\n' >Makefile
    PATH=$root/build/lib/lanec/$architecture/bin:$PATH make -s
    sums_on_two_ranks ./sum
}

shows_its_command() {
    cp twin.cpp 'a b.cpp'
    eval "$(lanec-mpicxx --target=amdgcn -mcpu=gfx1100 -show -E -dM 'a b.cpp')" >macros
    grep -q __gfx1100__ macros
    grep -q MPI_VERSION macros
    [[ $("$root/build/lib/lanec/amdgcn/bin/mpic++" -show) == *'/lanec-clang++ --target=amdgcn '*' -lmpi' ]]
    lanec-mpicc -v 2>version
    grep -q 'Target: nvptx64' version
    prints '' find "$root/build/bin" -name 'mpi*'
}

# Even where the command line names the host's.
with_cmake() {
    cat >CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.16)
project(sum C CXX)
find_package(MPI 3.1 REQUIRED)
add_executable(twin twin.cpp)
target_link_libraries(twin MPI::MPI_C MPI::MPI_CXX)
enable_testing()
add_test(NAME twin COMMAND ${MPIEXEC_EXECUTABLE} ${LOOPBACK} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:twin>)
set_tests_properties(twin PROPERTIES PASS_REGULAR_EXPRESSION "sum 1")
TEXT
    cmake -G Ninja -B cmake -DCMAKE_{C,CXX}_COMPILER_FORCED=ON -DMPI_C_COMPILER=mpicc \
        "-DLOOPBACK=$(printf '%s;' "${mpich_launcher[@]:1}")" \
        "-DCMAKE_TOOLCHAIN_FILE=$root/build/share/lanec/$architecture.cmake"
    cmake --build cmake
    ctest --test-dir cmake --output-on-failure
}

with_meson() {
    cat >meson.build <<'TEXT'
project('sum', 'c')
executable('sum', 'sum.c', dependencies: dependency('mpi', language: 'c'))
TEXT
    meson setup meson --cross-file "$root/build/share/lanec/$architecture.ini"
    ninja -C meson
    sums_on_two_ranks meson/sum
}

check "a Makefile that names mpicc" with_make
check "the wrappers show their commands, and hide no mpicc" shows_its_command
check "CMake's find_package(MPI)" with_cmake
check "Meson's dependency('mpi')" with_meson
finish
