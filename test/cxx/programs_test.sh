#!/usr/bin/env bash
# C++ programs, on the simulator.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
programs=$root/test/cxx/programs

# build_cxx TARGET NAME FLAGS...
build_cxx() {
    build_image "$1" "$2" "${@:3}" "$programs/$2.cpp"
}

# as_on_host TARGET NAME FLAGS...
as_on_host() {
    build_cxx "$@"
    prints "$(<"$2.expected")" simulate --seed 1 "$2"
}

runs_classes() {
    local flags
    mapfile -t flags < <(target_flags "$1")
    clang++ "${flags[@]}" "$programs/classes.cpp" -o classes
    prints $'start\n9 16 25 1.5\nend' simulate classes
}

constructs_statics_once() {
    build_cxx "$1" racing_statics
    for seed in 0 1 2 3 4 5; do
        prints $'9: 2 built, 384 right\n8: 2 built, 384 right' \
            simulate --seed "$seed" --blocks 3 --threads 128 racing_statics
    done
}

ends_with_a_message() {
    local thrown="was thrown, and nothing caught it" status=0
    build_cxx "$1" endings -O1
    fails_with 134 "std::runtime_error $thrown: 100%s sure" simulate --threads 64 endings runtime
    fails_with 134 "parser::Error $thrown" simulate endings class
    fails_with 134 "int $thrown: 7" simulate endings int
    fails_with 134 "a string $thrown: plain" simulate endings string
    fails_with 134 "std::out_of_range $thrown: vector" simulate endings vector
    fails_with 134 "std::bad_alloc $thrown" simulate endings new
    fails_with 134 "a pure virtual function was called" simulate endings pure
    fails_with 134 "std::terminate was called" simulate endings terminate
    simulate endings handler >output || status=$?
    [[ $status == 9 && $(<output) == before ]]
}

waits() {
    build_cxx "$1" waits -Os -std=c++20
    prints $'42\nthrown 3\nbroken 1\nkept\n0 3 12 0\n0 1 0\n0 1 0' simulate --seed 1 waits
}

takes_own_new() {
    build_cxx "$1" own_new
    prints "4 made, 0 live" simulate own_new
}

names_what_is_absent() {
    printf 'namespace a { int f(long); }\nint main() { return a::f(1); }\n' >absent.cpp
    fails_with 1 "undefined symbol 'a::f\(long\)'" lanec-clang++ --target=nvptx64 absent.cpp
}

mixes_with_c() {
    printf '#include <stdlib.h>\nint class(void) { return abs(-3); }\n' >part.c
    printf '#include <stdlib.h>\nextern "C" int f() asm("class");\nint main() { return f() + 2 * abs(-1.5); }\n' >whole.cpp
    build_image nvptx64 mixed part.c whole.cpp -lstdc++
    fails_with 6 "" simulate mixed
}

delete_spares_registers() {
    build_cxx gfx942 deleting -O0
    prints "a string too long for the small buffer" simulate deleting
    build_cxx gfx942 deleting -O0 -Wl,--skip-pass=exact-definitions
    fails_with 139 "memory access fault" simulate deleting
}

for name in by_value language library threads; do
    "$llvm/clang++" -w -fsigned-char -pthread "$programs/$name.cpp" -o native
    ./native >$name.expected
done
for target in "${targets[@]}"; do
    check "$target: clang++ builds classes and their statics" runs_classes "$target"
    check "$target: strings, maps and algorithms are as on the host" as_on_host "$target" library -Os
    check "$target: a grid constructs each static once" constructs_statics_once "$target"
done
for target in "${targets[@]::2}"; do
    check "$target: casts, new and destructors are as on the host" as_on_host "$target" language
    check "$target: strings and owners pass by value as on the host" as_on_host "$target" by_value -O1
    check "$target: std::thread and its locks are as on the host" as_on_host "$target" threads
    check "$target: a throw ends the run with a message" ends_with_a_message "$target"
done
check "futures, shared locks, waits and memory resources work" waits "${targets[0]}"
check "a program's own new serves every form" takes_own_new nvptx64
check "operator delete leaves its caller's registers alone" delete_spares_registers
check "what is absent is named" names_what_is_absent
check "C and C++ build in one command" mixes_with_c
finish
