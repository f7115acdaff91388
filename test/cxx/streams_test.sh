#!/usr/bin/env bash
# usage: streams_test.sh [SEEDS ROUNDS]
# C++ streams on the simulator, against the host's. With arguments, every check runs on every target.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
programs=$root/test/cxx/programs
seeds=${1:-1} rounds=${2:-1000}
first=("${targets[0]}") last=("${targets[-1]}") vendors=("${targets[@]::2}")
(($# == 0)) || first=("${targets[@]}") last=("${targets[@]}") vendors=("${targets[@]}")

# ptxas is slow on megabytes as one unit, so test/run keeps no copy of these for it.
build_large_image() {
    LANEC_TEST_IMAGES='' build_image "$@"
}

# compile_once TARGET NAME: makes NAME.TARGET.o.
compile_once() {
    local flags
    mapfile -t flags < <(target_flags "$1")
    [[ -f $2.$1.o ]] || lanec-clang++ "${flags[@]}" -Os -c "$programs/$2.cpp" -o "$2.$1.o"
}

numbers_agree() {
    compile_once "$1" numbers
    build_large_image "$1" numbers "numbers.$1.o"
    for ((seed = 1; seed <= seeds; seed++)); do
        diff <(./numbers.native "$seed" "$rounds") <(simulate numbers "$seed" "$rounds")
    done
}

instances_have_their_own() {
    compile_once "$1" numbers
    build_large_image "$1" ensemble "numbers.$1.o" -Wl,--mode=ensemble
    diff <(for seed in {1..40}; do ./numbers.native "$seed" 3; done) \
        <(simulate --instances 40 ensemble '{#}' 3)
}

# run_in FOLDER COMMAND...
run_in() {
    rm -rf "$1"
    mkdir "$1"
    (cd "$1" && "${@:2}" <../input >stdout 2>stderr)
}

streams_agree() {
    build_large_image "$1" streams -Os "$programs/streams.cpp"
    run_in device simulate ../streams
    diff -r host device
}

formats_and_matches() {
    build_large_image "$1" text -Os -std=c++23 "$programs/text.cpp"
    prints "$(sed -n 's,^// > ,,p' "$programs/text.cpp")" simulate text
}

# What crowd.cpp prints for 96 numbers, sorted.
crowd_lines() {
    for n in {0..95}; do
        printf '%*s\n%*s\n' $((7 + n % 5)) text $((n % 16 ? 0 : 299)) long
    done | tr ' ' . | sort
}

grid_stays_whole() {
    build_image "$1" crowd "$programs/crowd.cpp"
    for seed in 0 1 2 3; do
        simulate --seed "$seed" --blocks 3 --threads 32 crowd >output 2>errors
        diff <(crowd_lines) <(sort output)
        diff <(for n in {100..195..2}; do printf ' %d\nxx%x\n' "$n" $((n + 1)); done | sort) \
            <(fold -w 4 errors | sort)
    done
}

threads_stay_whole() {
    build_image "$1" crowd -Os -fopenmp "$programs/crowd.cpp"
    for seed in 1 2; do
        diff <(crowd_lines) <(simulate --seed "$seed" crowd | sort)
    done
}

pays_for_what_it_uses() {
    echo 'int main() {}' >empty.cpp
    build_image nvptx64 empty empty.cpp
    build_image nvptx64 unused -include iostream empty.cpp
    cmp empty unused

    echo 'int main() { for (int i = 0; i < 200; i++) std::cout << "hello" << 42 << 1.5 << std::endl; }' >hello.cpp
    build_image nvptx64 hello -include iostream hello.cpp
    fails_with 1 "" grep -E 'facet|num_put|ctype|__cxa_|malloc|_free|callprototype' hello
    simulate --stats hello 2>stats >output
    prints "hello421.5" uniq output
    prints 0 counter rpc.round_trips stats
}

# libc++ tags many names with the flags that they were compiled under.
suits_any_flags() {
    "$llvm/llvm-nm" "$root/build/lib/lanec/nvptx64/libc++.a" | grep ' T ' >defined
    fails_with 1 "" grep -E 'B[0-9]+n[a-z]+[0-9]{6}' defined
}

notices_lost_output() {
    echo 'int main() { while (std::cout << "y" << std::endl) {} return 3; }' >yes.cpp
    build_image nvptx64 yes -fno-exceptions -fno-rtti -include iostream yes.cpp
    fails_with 3 "No space left" to_full_disk simulate yes
}

to_full_disk() {
    "$@" >/dev/full
}

printf '12 3.5f word\nrest of the line\nwide 7' >input
for name in numbers streams; do
    "$llvm/clang++" -fsigned-char "$programs/$name.cpp" -o $name.native
done
run_in host ../streams.native

for target in "${vendors[@]}"; do
    check "$target: numbers are written and read as on the host" numbers_agree "$target"
    check "$target: a grid's insertions stay whole, each in its thread's format" grid_stays_whole "$target"
done
for target in "${first[@]}"; do
    check "$target: files, buffers and facets are as on the host" streams_agree "$target"
    check "$target: each instance has its own streams" instances_have_their_own "$target"
    check "$target: format, print and regex" formats_and_matches "$target"
done
for target in "${last[@]}"; do
    check "$target: OpenMP's and std::thread's insertions stay whole" threads_stay_whole "$target"
done
check "printing links no facet and no heap, and makes no round trip" pays_for_what_it_uses
check "the library suits programs compiled with any flags" suits_any_flags
check "cout goes bad when its output is lost" notices_lost_output
finish
