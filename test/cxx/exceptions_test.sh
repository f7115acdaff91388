#!/usr/bin/env bash
# C++ exceptions, on the simulator.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"
source "$root/test/bench/costs.sh"
programs=$root/test/cxx/programs
uncaught="int was thrown, and nothing caught it"

as_on_host() {
    build_image "$1" language -w -O0 -g "$programs/exceptions.cpp"
    prints "$(<expected)" simulate language
}

in_an_ensemble() {
    build_image "$1" instances -w -Wl,--mode=ensemble "$programs/exceptions.cpp"
    prints "$(cat expected{,,})" simulate --instances 3 --blocks 1 --threads 64 instances
}

in_workers() {
    build_image "$1" workers -fopenmp -Wl,--remarks "$programs/throwing_workers.cpp" 2>remarks
    prints "$(<"$programs/throwing_workers.stdout")" simulate --seed 1 --blocks 2 workers
    [[ $(grep -c "loop is wide" remarks) == 2 && $(wc -l <remarks) == 2 ]]
}

in_a_grid() {
    local raced=$'3 failed, 189 passed\n3 failed, 189 passed'
    build_image "$1" grid "$programs/throwing_grid.cpp"
    for seed in 0 1 2 3; do
        prints "$raced"$'\n0 refused' simulate --seed "$seed" --blocks 2 --threads 96 grid
    done
    prints "$raced"$'\n192 refused' simulate --heap 1M --blocks 2 --threads 96 grid full
}

through_libc() {
    build_image "$1" callbacks "$programs/throwing_callbacks.cpp" "$programs/through_c.c"
    prints "$(<"$programs/throwing_callbacks.stdout")" simulate --blocks 1 callbacks 1
    touch {50,450}.stats
    for rounds in 50 450; do
        simulate --blocks 1 --stats callbacks "$rounds" 2>"$rounds.stats" >/dev/null
    done
    prints "$(counter heap.peak_bytes 50.stats)" counter heap.peak_bytes 450.stats
    for place in jump noexcept exit signal; do
        fails_with 134 "$uncaught" simulate --blocks 1 callbacks "$place"
    done
}

# costs TARGET TEST THROW FRAME: the most instructions for each.
costs() {
    local plain outside within thrown deep
    build_image "$1" "costs.$1" "$programs/throwing_costs.cpp"
    plain=$(cost_of "$1" outside 1 100)
    build_image "$1" "costs.$1" -DCATCHES "$programs/throwing_costs.cpp"
    outside=$(cost_of "$1" outside 1 100) within=$(cost_of "$1" within 1 100)
    thrown=$(cost_of "$1" throw 1 100) deep=$(cost_of "$1" deep 1 100)
    echo "plain $plain, outside $outside, within $within, thrown $thrown, ten frames down $deep"
    ((plain > 0 && outside <= plain + 1 && within <= outside + $2))
    ((thrown <= $3 && deep <= thrown + 10 * $4))
}

# Its thread has no state, and its destructor is called only on the way that returns.
catching_nothing_is_free() {
    local image
    cat >free.cpp <<'C'
#include <algorithm>
#include <cstdio>
#include <memory>
#include <vector>
struct Mark { [[gnu::noinline]] ~Mark() { std::puts("gone"); } };
int main(int count, char **) {
    Mark mark;
    std::vector<std::shared_ptr<int>> items;
    items.emplace_back(new int(count));
    std::stable_sort(items.begin(), items.end());
    return *items.at(count - 1) - 1;
}
C
    build_image nvptx64 free -O1 free.cpp
    image=$(<free)
    [[ $image != *__lanec_throw_on* && $image != *__cxa_begin_catch* ]]
    [[ $(grep -c 'call.*_ZN4MarkD1' free) == 1 ]]
    fails_with 134 "std::out_of_range was thrown" simulate free more
}

# libc is ready for exceptions in each of these functions. Inlining would hide what is left of that.
c_has_nothing_for_them() {
    local functions=(qsort bsearch tsearch scandir glob fopencookie pthread_once pthread_exit)
    {
        printf 'void %s(void);\n' "${functions[@]}"
        printf 'void (*volatile kept)(void);\nint main(void) {\n'
        printf 'kept = %s;\n' "${functions[@]}"
        echo '}'
    } >plain.c
    build_image nvptx64 plain -w plain.c -Wl,--skip-pass=optimise
    grep -q scandir plain
    prints 0 awk '/throw|__cxa_|__lanec_catches|unwind/ { uses++ } END { print uses + 0 }' plain
}

"$llvm/clang++" -w "$programs/exceptions.cpp" -o native
./native >expected

first=${targets[0]} last=${targets[-1]}
check "$first: the language is as on the host" as_on_host "$first"
check "$last: and so it is in an ensemble" in_an_ensemble "$last"
check "$first: threads and wide loops throw and catch" in_workers "$first"
check "$first: exceptions pass through libc and C, or end the run" through_libc "$first"
for target in "${targets[@]::2}"; do
    check "$target: lanes throw apart, race for a static, and find the heap full" in_a_grid "$target"
    read -ra limits <<<"$(limit_for "$target" "3 450 42" "25 1900 320" "25 1900 320")"
    check "$target: a test, a throw and a frame stay within their counts" costs "$target" "${limits[@]}"
done
check "a program that catches nothing has no code for it" catching_nothing_is_free
check "nor has a C program" c_has_nothing_for_them
finish
