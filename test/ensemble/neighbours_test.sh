#!/usr/bin/env bash
# An instance that fails takes no other with it, and none fails for want of what others hold.
# shellcheck source=../tap.sh
source "$(dirname "$0")/../tap.sh"

# all_succeed WAY COUNT OPTIONS...
all_succeed() {
    rm -f effects
    prints "$(seq "$2")" simulate --blocks 1 --threads 64 "${@:3}" --instances "$2" image "$1" '{#}'
}

has_each_effect_once() {
    all_succeed "$@"
    sort -n effects | diff - <(seq "$2")
}

within_few_descriptors() {
    ulimit -n 200
    "$@"
}

fail_alone() {
    local status=0 text
    rm -f log
    simulate --blocks 1 --threads 64 --stack 24K "$@" --joblog log --instances 128 image fail '{#}' \
        >out 2>errors || status=$?
    ((status == 48))
    diff out <(seq 128 | awk '$1 % 8 == 0 || $1 % 8 > 3')
    diff <(tail -n +2 log | sort -n | cut -f8) \
        <(seq 128 | awk '{ n = $1 % 8; print n == 1 ? 11 : (n > 1 && n < 4) ? 6 : 0 }')
    for text in "stack overflow in 'descend'" "double free" "large or shared local"; do
        [[ $(grep -c "$text" errors) == 16 ]]
    done
}

have_their_own_ids() {
    [[ $(simulate --blocks 1 --instances 50 image id 0 | sort -u | wc -l) == 50 ]]
}

for target in "${targets[@]}"; do
    build_image "$target" image -fopenmp -Wl,--mode=ensemble "$root/test/ensemble/programs/neighbours.c"
    check "$target: overflows and libc's errors end one instance" fail_alone --seed 3
    check "$target: leaks are freed" within_few_descriptors all_succeed leak 400 --heap 4M
    check "$target: instances make way for heap" all_succeed heap 80 --heap 8M --seed 5
    check "$target: one may need nearly all of it" all_succeed greed 100 --heap 17M
    check "$target: those that have written wait for it" has_each_effect_once effect 12 --heap 8M --blocks 12
    check "$target: even if each holds a part of what it needs" \
        has_each_effect_once hoard 40 --heap 32M --blocks 40
    check "$target: and for descriptors" within_few_descriptors has_each_effect_once files 40
    check "$target: a neighbour's command keeps no pipe open" all_succeed close 32 --blocks 16
    check "$target: a large array starts afresh" all_succeed array 70
    check "$target: OpenMP's regions run serially" all_succeed openmp 70
    check "$target: process ids differ" have_their_own_ids
    check "$target: with no jobs it is an ordinary program" prints 6 simulate image fail 6
    check "$target: which ends as one" fails_with 134 "double free" simulate image fail 2
done

printf '%s\n' '#include <pthread.h>' 'int main(void) { pthread_t t; return pthread_create(&t, 0, 0, 0); }' >threads.c
check "threads are refused" fails_with 1 "'main' uses pthread_create, and an instance has only one thread" \
    lanec-clang --target=nvptx64 -Wl,--mode=ensemble threads.c
finish
