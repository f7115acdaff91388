#!/usr/bin/env bash
# -fsanitize=undefined on the simulator, and the instrumentation that is refused.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
cp "$root"/test/sanitizer/programs/*.c .

overflow="overflow.c:5:28: runtime error: signed integer overflow: 2147483647 \+ 1 does not fit in 'int'"

reports_once() {
    build_image "$1" overflow -O0 -g -fsanitize=undefined overflow.c
    for seed in 0 1 2; do
        simulate --seed "$seed" --blocks 3 --threads 96 overflow >output 2>errors
        [[ $(wc -l <output) == 288 && $(wc -l <errors) == 1 ]]
        grep -Ex "$overflow \(block [0-2], thread [0-9]+\)" errors
    done
}

reports_each_kind() {
    local line pattern count=0
    build_image "$1" faults -w -fsanitize=undefined,integer,float-divide-by-zero faults.c
    simulate --seed 1 --blocks 2 --threads 64 faults 2>errors
    while IFS=: read -r line pattern; do
        grep -Eq "^faults.c:$line:[0-9]+: runtime error: ${pattern#*; // } \(" errors ||
            { echo "line $line is missing from: $(<errors)" && return 1; }
        count=$((count + 1))
    done < <(grep -n '; // ' faults.c)
    prints "$count" grep -c . errors
}

can_end_the_run() {
    build_image "$1" overflow -fsanitize=undefined -fno-sanitize-recover=all overflow.c
    fails_with 134 "$overflow" simulate --blocks 2 --threads 64 overflow
}

# is_silent FLAGS...
is_silent() {
    build_image nvptx64 overflow "$@" overflow.c
    simulate overflow 2>errors
    [[ ! -s errors ]]
}

follows_later_flags() {
    is_silent -fsanitize=undefined -fno-sanitize=signed-integer-overflow
    is_silent -fsanitize=undefined -fwrapv
    is_silent -fsanitize=address -fprofile-arcs -fno-sanitize=all -fno-profile-arcs
    echo -fsanitize=undefined >flags
    build_image nvptx64 overflow @flags overflow.c
    fails_with 0 "$overflow" simulate overflow
}

refuses_the_rest() {
    local flag flags
    mapfile -t flags < <(target_flags "$1")
    for flag in --coverage -fprofile-arcs -ftest-coverage -fprofile-generate=folder -pg \
        -fprofile-instr-generate -fcoverage-mapping -fxray-instrument -fmemory-profile \
        -fsanitize={address,thread,memory,leak,function,vptr,safe-stack,fuzzer} \
        -fsanitize-coverage=trace-pc -fsanitize-minimal-runtime; do
        fails_with 1 "error: $flag is not supported" lanec-clang "${flags[@]}" -c "$flag" overflow.c
    done
    fails_with 1 "unsupported argument 'nothing'" lanec-clang "${flags[@]}" -fsanitize=nothing overflow.c
    [[ ! -e overflow.o ]]
}

for target in "${targets[@]}"; do
    check "$target: an overflow in many threads is reported once, with its place" reports_once "$target"
done
for target in "${targets[@]::2}"; do
    check "$target: each kind of fault is reported" reports_each_kind "$target"
    check "$target: -fno-sanitize-recover ends the run" can_end_the_run "$target"
    check "$target: other instrumentation is refused" refuses_the_rest "$target"
done
check "later flags and response files count" follows_later_flags
finish
